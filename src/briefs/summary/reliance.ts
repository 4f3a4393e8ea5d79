import type { Token } from "../../text/terms/tokenize.js";

/** What a sentence needs its reader to have read. */
export interface Reliance {
  /** It makes sense only right after the sentence before it, as one that opens with "He" or "But" does. */
  needsPrevious: boolean;
  /** The keys of people and things that it names in short, because its report has introduced them already. */
  assumes: string[];
  /** How many things it calls "the …" that its report has told of before. That is no fault once a summary is under way. */
  recalls: number;
}

/** Openings that point back, by language. */
const POINTING_BACK: Record<string, string> = {
  en: `he she they it his her their its him them this that these those such both neither either other others another each some many most
    but and or so yet still however also too then now meanwhile instead nevertheless nonetheless moreover furthermore besides
    therefore thus hence indeed otherwise likewise similarly additionally plus later afterward afterwards again here there
    rather regardless separately finally second third next even not nor which because unlike asked similar
    once_again first_of_all earlier previously
    in_addition in_response in_fact in_particular on_the_same in_turn in_contrast in_other in_that
    in_all in_it by_contrast as_a_result at_the_same_time
    on_the_other_hand for_example for_instance of_course after_all after_that at_that at_one_point since_then the_latter
    in_the_other in_another in_a_separate in_one the_same the_other the_two the_pair one_of_them among_them`,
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
/** "This weekend" points at the calendar, and not back. */
const THIS_TIME =
  /^This(?= (?:week|weekend|month|year|morning|afternoon|evening|spring|summer|autumn|fall|winter|\w+day)\b)/;
/** As in "On Friday, it reported". */
const IT_AFTER_A_PHRASE = /^(?:On|In|At|By|Last|Since) [^,]{1,50}, (?:it|its|this|that)\b/;
/** In words. */
const LONGEST_SUBJECT = 5;
const PERSONAL_PRONOUN = /^(?:he|she|they|him|his|her|their|them)$/;
const INTRODUCTORY = /^(?:On|In|At|By|For|From|With|During|After|Before|As|Last|Earlier|Since|Despite|\p{L}+ing)$/u;

/** `own` are its words outside quotations, and `earlier` those of the report's sentences before it. */
export function leansOn(text: string, own: Token[], earlier: Token[][], language: string): Reliance {
  const opening = OPENINGS.get(language);
  const pointsBack = [opening, UNSPACED_OPENING, WHAT_WAS_TOLD, IT_AFTER_A_PHRASE].some((pattern) =>
    pattern?.test(text.replace(THIS_TIME, "")),
  );
  return {
    needsPrevious: pointsBack || lacksItsSubject(own, language) || (addsToEarlier(own) && earlier.length > 0),
    assumes: [...shortNames(own, earlier), ...definiteSubject(own, earlier)],
    // A report's first sentence can lean only on its headline, which a brief shows.
    recalls: knownThings(own, earlier) + (addsToEarlier(own) ? 2 : 0),
  };
}

function patternOf(openings: string[]): RegExp {
  return new RegExp(`^(?:${openings.join("|").replaceAll("_", " ")})(?![\\p{L}-])`, "iu");
}

/** A pronoun that stands for nobody in the sentence: "We will appeal," she said. */
function lacksItsSubject(own: Token[], language: string): boolean {
  const at = language === "en" ? own.findIndex(({ word }) => PERSONAL_PRONOUN.test(word.written)) : -1;
  const pronoun = own[at];
  if (!pronoun) return false;
  const before = own.slice(0, at);
  if (!/^(?:he|she|they)$/.test(pronoun.word.written)) return !before.some(({ isTerm }) => isTerm);
  // As in "On a podcast on Monday, he said": only an introductory phrase comes first.
  const isMainSubject = pronoun.gap !== " " && INTRODUCTORY.test(before[0]?.word.written ?? "");
  return isMainSubject || before.filter(({ isTerm }) => isTerm).length < 2;
}

/** As in "The mayor also announced". */
function addsToEarlier(own: Token[]): boolean {
  const at = own.slice(0, LONGEST_SUBJECT + 1).findIndex(({ word }) => word.written === "also");
  return at > 0 && own.slice(1, at + 1).every(({ gap }) => gap !== "pause");
}

/** "The tally", within a sentence. */
function knownThings(own: Token[], earlier: Token[][]): number {
  const isKnown = ({ word, isTerm }: Token): boolean =>
    isTerm && word.letterCase === "lower" && earlier.flat().some((other) => other.word.key === word.key);
  return own.filter(
    (noun, at) => own[at - 1]?.word.written === "the" && own[at + 1]?.word.written !== "of" && isKnown(noun),
  ).length;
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
  const [noun, next] = rest;
  if (article?.word.written !== "The" || noun?.word.letterCase !== "lower" || earlier.length === 0) return [];
  return next?.word.written === "of" ? [] : [noun.word.key];
}
