import { lexiconOf } from "../terms/lexicon.js";

/** In plain text that is wrapped at a margin, a paragraph goes on in the next line unless this one ends with a stop. */
const PARAGRAPH_BREAK = /\n\s*\n|(?<=[.!?…؟।。！？]["”’»)」]?)[ \t\r]*\n(?!\p{Ll})|\n(?=[-*•] )/u;
const STOP = /[.!?…؟।։።]{1,4}["”“’'»«)\]]{0,3}(?: »)? |[。！？]{1,3}[」』”’）]{0,2} ?/gu;
const LAST_WORD = /(?<![\p{L}\d.])[\p{L}\d.]*$/u;
const FIRST_WORD = /^["“„‘'«(¿¡]?([\p{L}\d]*)(\.?)/u;
/** As in: "Is it safe?" Gov. Ames asked. */
const SPEAKER =
  /^(?:[\p{L}.'’-]+ ){1,7}(?:said|asked|added|wrote|tweeted|shouted|replied)(?:[.,]| (?:in|on|at|during)\b)/u;
/** How many characters on each side of a stop decide whether it ends a sentence. */
const LOOK_AROUND = 80;

const wordsOf = (list: string): Set<string> => new Set(list.split(/\s+/));
/** A name follows these, so they never end a sentence. */
const TITLES =
  wordsOf(`Mr Mrs Ms Mx Messrs Dr Drs Prof Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt Sgt Cpl Adm Cmdr Rev
  Fr Hon Pres Sec Amb Atty Det Supt Mt Ft v vs e.g i.e cf Hr bzw ca z.B Mme Mlle MM Sra Srta Dra Dña Sig Dott dhr mevr`);
/** These end a sentence only if a word such as "The" or "She" follows. */
const ABBREVIATIONS =
  wordsOf(`Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Inc Corp Co Cos Ltd Bros Jr Sr St Ave Blvd Rd
  No Nos Fig Vol Art Dept Univ etc al approx est pp Ph.D Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich
  Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Va Vt Wash Wis Wyo Nr Mio Mrd Abs usw EE UU EE.UU тыс млн млрд руб ул им`);
const INITIALS = /^(?:\p{L}{1,2}\.)*\p{L}$/u;
/** These write "3. Oktober" for the third of October. */
const ORDINALS_WITH_STOP = wordsOf("de da no nb fi et lv cs sk sl hr sr pl hu tr is");

/** Past this many characters, the mark that opened a quotation is taken for a stray one. */
const LONGEST_QUOTATION = 800;
const PAIRS = ["()", "[]", "（）", "「」", "『』", "《》"];

/** A text's paragraphs, each on one line. */
export function splitParagraphs(text: string): string[] {
  return text.split(PARAGRAPH_BREAK).flatMap((paragraph) => paragraph.replace(/\s+/g, " ").trim() || []);
}

/** The sentences of one paragraph. Those within one quotation or bracket stay together, if it is closed. */
export function splitSentences(paragraph: string, language: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: stop, index } of paragraph.matchAll(STOP)) {
    const end = index + stop.length;
    const before = paragraph.slice(Math.max(start, index - LOOK_AROUND), index);
    if (!endsSentence(before, stop, paragraph.slice(end, end + LOOK_AROUND), language)) continue;
    const sentence = paragraph.slice(start, end);
    if (sentence.length < LONGEST_QUOTATION && !isBalanced(sentence)) continue;
    sentences.push(sentence.trim());
    start = end;
  }
  return start < paragraph.length ? [...sentences, paragraph.slice(start)] : sentences;
}

/** Whether each quotation and bracket that it opens is closed. Languages differ on which mark opens, so those are counted. */
export function isBalanced(text: string): boolean {
  const marks = text.match(/["“”„«»()[\]（）「」『』《》]/g) ?? [];
  const count = (some: string): number => marks.filter((mark) => some.includes(mark)).length;
  return count('"“”„«»') % 2 === 0 && PAIRS.every((pair) => count(pair.charAt(0)) === count(pair.charAt(1)));
}

function endsSentence(before: string, stop: string, after: string, language: string): boolean {
  const [, next = "", nextStop] = FIRST_WORD.exec(after) ?? [];
  if (/^[。！？]/.test(stop)) return !/^[」』”’]/.test(stop.slice(1)) || !/^[とっ，、]/.test(after);
  if (/^\p{Ll}[^\p{Lu}]*$/u.test(next) || /^[,;:.–—]/.test(after)) return false;
  if (stop !== ". ") return !(/^[!?]["”]/.test(stop) && SPEAKER.test(after));
  const word = LAST_WORD.exec(before)?.[0] ?? "";
  if (TITLES.has(word)) return false;
  const isOrdinal = /^\d{1,2}$/.test(word) && ORDINALS_WITH_STOP.has(language);
  const isInitial = INITIALS.test(word) && /^[\p{Lu}\p{Ll}.]+$/u.test(word);
  if (!isOrdinal && !isInitial && !ABBREVIATIONS.has(word)) return true;
  if (next.length === 1 && nextStop) return false;
  return /^\p{Lu}\p{Ll}*$/u.test(next) && next !== "May" && lexiconOf(language).lookUp(next).isStopWord;
}
