import { fold, type Lexicon, type Word } from "../terms/lexicon.js";
import type { Token } from "../terms/tokenize.js";

/** The forms of one typed word. The index knows words by their keys, so the keys tell which texts are worth reading. */
export interface WordForms {
  keys: string[];
  /** Any key that holds this may be one of its forms too. */
  fragment?: string;
  /** Unset if every word with one of the keys is a form of it. */
  accepts?(token: Token): boolean;
  /** Its key may be that of an acronym, which is no form of it. */
  mayShareKey?: boolean;
}

const KOREAN_PARTICLES =
  `이 가 은 는 을 를 의 에 에서 에게 께 로 으로 와 과 도 만 부터 까지 보다 처럼 이나 나 이다 이며 라는 이라는
  에는 에도 에서는 에서도 에게는 로는 으로는 로서 으로서 로부터 으로부터 와의 과의 와는 과는 에서의`.split(/\s+/);
/** Conjunctions and prepositions are written on to a noun, before its article. */
const ARABIC_PREFIXES = "و ف ب ك ل وب ول ال وال فال بال كال لل وبال ولل".split(" ");
/** A shorter word is found inside too many others by chance. */
const COMPOUND_PART = 5;
const PARTICIPLE = /(?:ing|ed)s?$/i;
const UMLAUTS: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue" };

/** A word in any letter case and inflection, and in the forms that its language builds around it. */
export function formsOf({ key, written }: Word, lexicon: Lexicon): WordForms {
  const lower = written.normalize().toLowerCase();
  const keyOf = (form: string): string => lexicon.lookUp(form).key;
  const keys = [...new Set([key, keyOf(spelledOut(lower)), ...attachedForms(lower, lexicon.language).map(keyOf)])];

  // An acronym is no verb's stem: "Boeing" is not the BOE, nor "icing" ICE.
  if (lexicon.language === "en" && PARTICIPLE.test(lower) && !PARTICIPLE.test(key)) {
    const isAcronym = ({ word, caseTells }: Token): boolean =>
      caseTells && word.letterCase === "upper" && !PARTICIPLE.test(word.written.replace(/['’]s$/i, ""));
    return { keys, mayShareKey: true, accepts: (token) => keys.includes(token.word.key) && !isAcronym(token) };
  }

  // "Muenchen" is München, but "duel" is not "dul".
  const withUmlauts = lower.replace(/ae|oe|(?<![aeq])ue/g, (pair) => `${pair[0]}\u0308`).normalize();
  const umlautKey = withUmlauts === lower ? undefined : keyOf(withUmlauts);
  const isPart = lexicon.language === "de" && written.length >= COMPOUND_PART && /^\p{L}+$/u.test(lower);
  if (!umlautKey && !isPart) return { keys };

  const part = `(?:${fold(lower)}|${fold(withUmlauts)})`;
  const compound = isPart ? new RegExp(`^${part}.{3}|.{3}${part}(?:e|en|er|es|n|s)?$`) : undefined;
  return {
    keys: umlautKey ? [...keys, umlautKey] : keys,
    // The stemmer takes more from the end of a long word than from a short one.
    fragment: isPart ? keyOf(`ober${withUmlauts}`).slice("ober".length) : undefined,
    accepts: ({ word }) =>
      keys.includes(word.key) ||
      (word.key === umlautKey && /[äöü]/i.test(word.written.normalize())) ||
      (compound?.test(fold(word.written.toLowerCase())) ?? false),
  };
}

/** A word with these capitals, its ending aside. Capitals say nothing where a whole headline has them. */
export function formsAsWritten(typed: Word, lexicon: Lexicon): WordForms {
  const bare = ({ written }: Word): string => written.normalize("NFD").replace(/[\p{M}.'’]/gu, "");
  const name = bare(typed);
  const hasCapitals = (word: string): boolean =>
    lexicon.language === "en"
      ? [name, `${name}s`, `${name}es`].includes(word)
      : word.startsWith(name.slice(0, Math.max(2, name.length - 2)));
  const keys = [typed.key, ...attachedForms(typed.written, lexicon.language).map((form) => lexicon.lookUp(form).key)];
  return {
    keys,
    accepts: ({ word, caseTells }) =>
      keys.includes(word.key) && (hasCapitals(bare(word)) || (word.letterCase === "upper" && !caseTells)),
  };
}

/** The words that begin so. A key may be shorter than that beginning, as "run" is for `running*`. */
export function formsWithAnyEnding(typed: Word, isAsWritten: boolean): WordForms {
  const start = fold(typed.written.toLowerCase());
  const stems = Array.from({ length: start.length - 1 }, (_, cut) => start.slice(0, cut + 2));
  return {
    keys: [...new Set([typed.key, ...stems.flatMap((stem) => [stem, `${stem}e`, `${stem}y`])])],
    fragment: start,
    accepts: ({ word, isTerm }) =>
      isTerm &&
      (isAsWritten ? word.written.startsWith(typed.written) : fold(word.written.toLowerCase()).startsWith(start)),
  };
}

function spelledOut(lower: string): string {
  return lower.replace(/[äöü]/g, (umlaut) => UMLAUTS[umlaut] ?? umlaut);
}

/** Told by its script where that is possible, since a short text has no language. */
function attachedForms(word: string, language: string): string[] {
  if (word.length > 1 && (language === "ko" || /\p{sc=Hangul}$/u.test(word)))
    return ["", ...KOREAN_PARTICLES].flatMap((particle) => [word + particle, `${word}들${particle}`]);
  const noun = word.replace(/^ال(?=...)/u, "");
  return /^\p{sc=Arabic}{3,}$/u.test(noun) ? [noun, ...ARABIC_PREFIXES.map((prefix) => prefix + noun)] : [];
}
