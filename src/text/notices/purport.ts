// What a short notice says of itself. It decides only where a page's shape and its site's other answers cannot.
import { UNSPACED_WORDINGS, WORDINGS, type Wording } from "./wordings.js";

const OTHER_ERRORS = "kļūda|klaida|napak[ae]|pogreška|greška";
/** What a program leaves in any language: its trace, or the status that it met. */
const TRACE =
  /\wException\b|SQLSTATE|Traceback \(|\.php(?::| on line )\d|\bE(?:CONN\w+|TIMEDOUT)\b|(?:HTTP |\()(?:50[0-4]|429)\b/;

const WAITING_ROOM = anyOf(
  "queue|waiting room|(?:are|re|now|place|position) in line|warteschlange|warteraum|(?:file|salle) d.attente|" +
    "(?:en (?:la )?|na )(?:cola|fila)|sala de espera|in coda|wachtrij|i kö|i kø|jonossa|kolejce|ve frontě|очеред|черзі",
  "順番|待合室|排[队隊]|대기열",
);
/** A page's own matter, as a notice points at it. "The job search" is a part of the site. */
const THIS_MATTER = anyOf(
  "th(?:is|e) (?:item|product|job|position|role|vacancy|listing|offer|event|tender|property)(?!s| (?:search|board|list|cat|data|feed))|" +
    "diese[rs]? (?:artikel|produkt|stelle|angebot|veranstaltung|ausschreibung)|ce(?:t|tte)? (?:article|produit|poste|offre|annonce)|" +
    "est[ae] (?:artículo|artigo|produc?to|oferta|vacante|vaga|evento)|quest[oa'’] ?(?:articolo|prodotto|offerta|posizione)|" +
    "d(?:it|eze) (?:artikel|product|vacature)|t(?:en|a) (?:produkt|oferta)|(?:этот|цей) товар|эта вакансия",
  "この(?:商品|求人)|[该該此](?:商品|[职職]位)|(?:이|해당) 상품",
);
const UNAVAILABLE = anyOf(
  "unavailable|(?:not|no longer|n.t) (?:\\S+ )?available|nicht (?:mehr )?(?:verfügbar|erhältlich)|indispon|" +
    "(?:plus|pas|no|non|não)(?: \\S+){0,2} dispon|niet (?:meer )?(?:beschikbaar|leverbaar)|niedostępn|недоступ",
  "取り扱|不可用",
);
const SENTENCE_END = /[.!?。！？\n]/;

function anyOf(wordBeginnings: string, unspaced: string): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${wordBeginnings})|${unspaced}`, "iu");
}

function patternOf(kind: keyof Wording): RegExp {
  const all = (wordings: Record<string, Wording>): string =>
    Object.values(wordings)
      .map((wording) => wording[kind])
      .join("|");
  const spaced = kind === "error" ? `(?:${all(WORDINGS)}|${OTHER_ERRORS})(?!\\p{L})` : all(WORDINGS);
  return anyOf(spaced, all(UNSPACED_WORDINGS));
}

const PATTERNS: Record<keyof Wording, RegExp> = {
  error: patternOf("error"),
  trouble: patternOf("trouble"),
  apology: patternOf("apology"),
  end: patternOf("end"),
};

export function speaksOf(kind: keyof Wording, text: string): boolean {
  return PATTERNS[kind].test(text) || (kind === "error" && TRACE.test(text));
}

export function isWaitingRoom(text: string): boolean {
  return WAITING_ROOM.test(text);
}

/** "This item is unavailable" is news of the item, however much it looks like an error. */
export function saysMatterIsOver(text: string): boolean {
  const saysSo = (sentence: string): boolean =>
    THIS_MATTER.test(sentence) && (speaksOf("end", sentence) || UNAVAILABLE.test(sentence));
  return !TRACE.test(text) && text.split(SENTENCE_END).some(saysSo);
}
