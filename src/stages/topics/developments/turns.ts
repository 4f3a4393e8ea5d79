/**
 * The turns that a matter can take, and the verbs of English news for each. Outlets choose among those of one turn at
 * will, so another verb for a turn that was told is no news. An irregular verb has its past forms after slashes.
 */
const VERBS = {
  "a vote or an approval":
    "pass, approve, adopt, ratify, vote, impeach, uphold/upheld, allow, grant, authorize, authorise",
  "a refusal or a ban":
    "reject, block, overturn, veto, dismiss, halt, ban, bar, strike/struck down, throw/threw/thrown out",
  "a ruling": "rule, decide, side with",
  "a signing or an order": "sign, enact, declare emergency, declare war, impose, take/took/taken effect",
  "an agreement": "agree, settle, clinch, reach deal, reach agreement, strike/struck deal, strike/struck agreement",
  "a charge or a lawsuit": "sue, indict, charge",
  "an arrest": "arrest, detain, capture",
  "a verdict": "convict, acquit, find/found guilty, plead guilty",
  "a penalty or a pardon": "sentence, jail, fine, pardon",
  "a departure or a withdrawal":
    "resign, quit/quit, step down, fire, sack, oust, drop out, withdraw/withdrew/withdrawn, pull out",
  "an appointment or a win": "appoint, nominate, elect, win/won",
  "a death": "die, kill, find/found dead, dead/dead",
  "a rescue": "free, rescue, evacuate",
  "a restart": "reopen, resume, lift, restore",
  "a stop or a recall": "cancel, postpone, suspend, recall, call off, shut/shut down",
  "a collapse": "collapse, sink/sank/sunk, explode, file bankruptcy, go/went/gone bankrupt",
  "a takeover": "buy/bought, acquire, merge",
};

export type Turn = keyof typeof VERBS;

/** One report's ruling is another's yes or no. */
const RULINGS: Turn[] = ["a vote or an approval", "a refusal or a ban"];

/** In a headline these are as often nouns, or mean something else. */
const AMBIGUOUS = new Set(
  "vote grant block ban bar rule sign charge arrest sentence jail fine pardon fire sack win won rescue recall collapse free kill dead"
    .split(" ")
    .flatMap((word) => [word, `${word}s`]),
);

export interface Statement {
  turn: Turn;
  verb: string;
  /** The verb may be no verb, or another. */
  isAmbiguous: boolean;
  /** The words before the verb, which say who did it or to whom it happened. */
  actor: string;
  sentence: string;
}

const MODALS = "will|would|could|may|might|should|must|can";
/** A verb within three words of one of these tells of what has not happened. */
const UNREAL = String.raw`(?:\b(?:${MODALS}|if|not|never|whether|until|unless|when)|n['’]t|['’]ll) (?:\S+ ){0,2}`;
/** Straight after one of these, it is an infinitive, a noun or an adjective. */
const NO_VERB = String.raw`\b(?:to|to be|the|an?|of|for) |-`;
const LOOKS_AHEAD = new RegExp(
  String.raw`\b(?:${MODALS}|poised|expected|ahead of|(?:set|about|plans?|likely) to|ready|live updates)\b|` +
    String.raw`\b(?:prepare|near|brace|await|weigh|consider|mull|begin|debate)s\b`,
  "i",
);
const QUOTATION = /(?<!\S)['‘"“].*?['’"”](?![\p{L}\p{N}])/gu;

const PATTERNS = Object.entries(VERBS).map(([turn, list]) => {
  const verbs = list.split(", ").map(formsOf);
  return {
    turn: turn as Turn,
    headline: anyOf(verbs.flatMap(({ past, present }) => [past, present])),
    text: anyOf(
      verbs.flatMap(({ past, plain }) => [past, String.raw`(?:voted|agreed|moved) (?:\S+ ){0,3}to ${plain}`]),
    ),
  };
});

/** A headline tells of the past in the present tense, whose plain form follows a plural: "Senators reject". */
function formsOf(entry: string): { plain: string; past: string; present: string } {
  const [verb = "", particle] = entry.split(" ");
  const [base = "", ...irregular] = verb.split("/");
  const stem = base.replace(/y$/, "[yi]");
  const past = irregular.length > 0 ? irregular.join("|") : `${stem.replace(/e$/, "")}${base.at(-1)}?ed`;
  const rest = particle ? String.raw` (?:\S+ ){0,3}${particle}` : "";
  return {
    plain: base + rest,
    past: `(?:${past})${rest}`,
    present: String.raw`(?:${stem}e?s|(?<=(?:\ws|police|people) )${base})${rest}`,
  };
}

function anyOf(forms: string[]): RegExp {
  return new RegExp(String.raw`\b(?=(${forms.join("|")})(?![\w'’-]))(?<!${UNREAL}|${NO_VERB})`, "i");
}

/** The turns that a sentence gives as facts. What it quotes is only somebody's word. */
export function statementsIn(sentence: string, style: "headline" | "text"): Statement[] {
  const own = withoutQuotations(sentence);
  return PATTERNS.flatMap((patterns) => {
    const found = patterns[style].exec(own);
    if (!found) return [];
    const [, verb = ""] = found;
    return {
      turn: patterns.turn,
      verb,
      isAmbiguous: AMBIGUOUS.has(verb.toLowerCase()),
      actor: own.slice(0, found.index),
      sentence,
    };
  });
}

export function withoutQuotations(sentence: string): string {
  return sentence.replace(QUOTATION, "…");
}

export function isSameTurn({ turn: a }: Statement, { turn: b }: Statement): boolean {
  return a === b || (a === "a ruling" && RULINGS.includes(b)) || (b === "a ruling" && RULINGS.includes(a));
}

/** Whether a headline tells of what is to come or under way. */
export function looksAhead(headline: string): boolean {
  return LOOKS_AHEAD.test(headline);
}
