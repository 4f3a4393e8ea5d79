import type { Token } from "../../text/terms/tokenize.js";

/** What a sentence needs its reader to have read. */
export interface Reliance {
  /** It makes sense only right after the sentence before it, as one that opens with "He" or "But" does. */
  needsPrevious: boolean;
  /** The keys of people and things that it names in short, because its report has introduced them already. */
  assumes: string[];
}

/** Openings that point back, by language. */
const POINTING_BACK: Record<string, string> = {
  en: `he she they it his her their its him them this that these those such both neither either others another each some many most
    but and or so yet still however also too then now meanwhile instead nevertheless nonetheless moreover furthermore besides
    therefore thus hence indeed otherwise likewise similarly additionally plus later afterward afterwards again here there
    rather regardless separately finally second third next even not nor which because unlike asked
    in_addition in_response in_fact in_turn in_contrast in_other in_that in_all in_it by_contrast as_a_result at_the_same_time
    on_the_other_hand for_example for_instance of_course after_all after_that at_that at_one_point since_then the_latter the_former_is
    the_same the_other the_two the_pair one_of_them among_them`,
  de: `er sie es ihr ihre sein seine dies diese dieser dieses das_ist das_sei aber doch und auch zudem außerdem dabei damit dafür
    dagegen daher darum deshalb deswegen dennoch trotzdem jedoch allerdings denn dann danach daraufhin zuvor demnach dort so`,
  fr: `il elle ils elles son sa ses leur leurs ce cet cette ces cela ça celui celle ceux c’est c'est mais et or donc pourtant
    cependant toutefois ainsi aussi puis ensuite en_outre en_revanche en_effet de_plus par_ailleurs`,
  es: `él ella ellos ellas su sus esto eso ese esa esos esas estos estas pero y además también asimismo tampoco entonces luego
    así sin_embargo no_obstante por_eso por_ello por_su_parte`,
  it: "lui lei loro questo questa questi queste ciò ma e però tuttavia inoltre anche quindi dunque poi infatti invece",
  pt: "ele ela eles elas isso isto esse essa esses essas mas e porém contudo também assim então além_disso no_entanto",
  nl: "hij zij ze dit dat deze die maar en ook toch daarom daarna daarnaast bovendien echter dus",
  ru: "он она оно они его её ее их это этот эта эти но и а однако также поэтому затем там при_этом кроме_того",
  ko: "그는 그녀는 그들은 그러나 하지만 그리고 또 또한 한편 이에 이는 이어 따라서 다만",
};
const OPENINGS = new Map(
  Object.entries(POINTING_BACK).map(([language, list]) => [language, patternOf(list.split(/\s+/))]),
);
/** Chinese and Japanese have no space to end the opening word. */
const UNSPACED_OPENING =
  /^(?:[他她它该這这此但而却]|其[中他]|然而|不过|因此|所以|同时|另外|对此|与此|彼|これ|それ|この|その|そう|同[氏社省]|しかし|だが|ただ|また|一方|さらに|そして)/;

/** Nouns by which English news refers to what it has just told. */
const WHAT_WAS_TOLD = new RegExp(
  `^the (?:\\S+ )?(?:${`move decision announcement news comment remark statement development incident change step action measure
  episode result finding figure number revelation allegation claim exchange case issue idea effort reversal shift`
    .split(/\s+/)
    .join("|")})s?\\b(?! (?:of|to|by|that)\\b)`,
  "i",
);
const PERSONAL_PRONOUN = /^(?:he|she|they|him|his|her|their|them)$/;
const QUOTATION = /["“][^"“”]*["”]/g;

/** `earlier` has the words of the report's sentences before this one. */
export function leansOn(text: string, tokens: Token[], earlier: Token[][], language: string): Reliance {
  const opening = OPENINGS.get(language === "und" ? "en" : language);
  const pointsBack = opening?.test(text) || UNSPACED_OPENING.test(text) || WHAT_WAS_TOLD.test(text);
  return {
    needsPrevious: pointsBack || lacksItsSubject(text, tokens, language),
    assumes: [...shortNames(tokens, earlier), ...definiteSubject(tokens, earlier)],
  };
}

function patternOf(openings: string[]): RegExp {
  return new RegExp(`^(?:${openings.join("|").replaceAll("_", " ")})(?![\\p{L}-])`, "iu");
}

/** A quotation without its speaker, or a pronoun with no name before it: "We will appeal," she said. */
function lacksItsSubject(text: string, tokens: Token[], language: string): boolean {
  const quotations = [...text.matchAll(QUOTATION)].map(({ 0: { length }, index }) => [index, index + length] as const);
  const own = tokens.filter(({ start }) => !quotations.some(([from, to]) => start > from && start < to));
  if (own.length === 0) return true;
  if (language !== "en") return false;
  const pronoun = own.findIndex(({ word }) => PERSONAL_PRONOUN.test(word.written));
  const isSubject = /^(?:he|she|they)$/.test(own[pronoun]?.word.written ?? "");
  return pronoun >= 0 && own.slice(0, pronoun).filter(({ isTerm }) => isTerm).length < (isSubject ? 2 : 1);
}

/** "Johnson", where the report began with "Gary Johnson". */
function shortNames(tokens: Token[], earlier: Token[][]): string[] {
  const endsLongerName = (sentence: Token[], at: number): boolean =>
    sentence[at]?.gap === " " && isName(sentence[at - 1]) && !isName(sentence[at + 1], " ");
  return tokens.flatMap((token, at) => {
    if (!isName(token) || isName(tokens[at + 1], " ") || endsLongerName(tokens, at)) return [];
    const { key } = token.word;
    const wasIntroduced = earlier.some((sentence) =>
      sentence.some((other, place) => other.word.key === key && endsLongerName(sentence, place)),
    );
    return wasIntroduced ? key : [];
  });
}

function isName(token: Token | undefined, gap = token?.gap): boolean {
  return token?.word.letterCase === "capital" && token.isTerm && token.gap === gap;
}

/** "The bill", where the report has said which bill. */
function definiteSubject([article, ...rest]: Token[], earlier: Token[][]): string[] {
  const [noun] = rest;
  if (article?.word.written !== "The" || noun?.word.letterCase !== "lower" || earlier.length === 0) return [];
  return [noun.word.key];
}
