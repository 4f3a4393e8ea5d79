import { LRUCache } from "lru-cache";
import { NOUN, type Sense, sensesOf, VERB } from "./wordnet.js";

/** A word that is also a verb is a noun if this share of its uses are. */
const NOUN_SHARE = 0.25;
/** WordNet's files of nouns that name no subject: its top classes, quantities, relations and times. */
const VAGUE_FILES = new Set([3, 23, 24, 28]);
/** Its files of places and of people, which hold the proper names. */
const NAMED_FILES = new Set([15, 18]);
const MANY_SENSES = 13;
const RELATIONAL_ADJECTIVES = 1;
/** WordNet files these with the units of measure. */
const CURRENCIES = /^(dollar|euro|yen|yuan|sterling|rupee|rouble|ruble|peso|lira)$/;
export const INFLECTIONS: [ending: RegExp, base: string][] = [
  [/ies$/, "y"],
  [/es$/, ""],
  [/s$/, ""],
];
const VERB_ENDINGS: [ending: RegExp, base: string][] = [
  [/ied$/, "y"],
  [/(ed|ing)$/, ""],
  [/(ed|ing)$/, "e"],
  [/(.)\1(ed|ing)$/, "$1"],
];

/** Common verb forms that no ending gives away. */
const IRREGULAR_VERBS = new Set(
  `began begun bought broke brought built caught chose drew driven drove fell felt flew fought found gave given grew grown
  held kept knew known led left lost meant met paid ran risen rose saw seen sent shot shown sold sought spent spoke stood
  struck taken thought took won written wrote`.split(/\s+/),
);

/** "vague" is a noun such as "week", "billion" or "thing", and "ambiguous" one such as "line". Adverbs count as adjectives. */
type WordClass = "noun" | "vague" | "ambiguous" | "verb" | "adjective" | "unknown";

const classes = new LRUCache<string, WordClass>({ max: 10_000, memoMethod: classify });

/** What an English word most often is, by WordNet's counts of its senses. */
export function wordClassOf(word: string): WordClass {
  return classes.memo(word.toLowerCase());
}

/** Whether WordNet's tagged texts use it at least a few times: true of "union" and "steel", but not of "Biden". */
export function isCommonWord(word: string): boolean {
  const base = word.toLowerCase();
  return [...sensesOf(base), ...sensesOf(base.replace(/s$/, ""))].some(
    ({ file, uses }) => uses >= 3 && !NAMED_FILES.has(file),
  );
}

function classify(word: string): WordClass {
  if (IRREGULAR_VERBS.has(word)) return "verb";
  if (CURRENCIES.test(word)) return "noun";
  const basesBy = (rules: typeof INFLECTIONS): string[] =>
    rules.flatMap(([ending, base]) => (ending.test(word) ? word.replace(ending, base) : []));
  const senses = [
    ...sensesOf(word),
    ...basesBy(INFLECTIONS).flatMap((base) => sensesOf(base).filter(({ part }) => part <= VERB)),
    ...basesBy(VERB_ENDINGS).flatMap((base) => sensesOf(base).filter(({ part }) => part === VERB)),
  ];
  if (senses.length === 0) return "unknown";
  const usesOf = (some: Sense[]): number => some.reduce((sum, { uses }) => sum + uses + 0.5, 0);
  const nouns = senses.filter(({ part }) => part === NOUN);
  const verbs = senses.filter(({ part }) => part === VERB);
  const others = usesOf(senses) - usesOf(nouns) - usesOf(verbs);
  // "Australian" is a person too, but means the country.
  if (senses.some(({ file }) => file === RELATIONAL_ADJECTIVES) && others > 0.25 * usesOf(senses)) return "adjective";
  if (others > usesOf(nouns) && others > usesOf(verbs)) return "adjective";
  if (usesOf(nouns) < NOUN_SHARE * usesOf(senses)) return "verb";
  if (nouns.length >= MANY_SENSES) return "ambiguous";
  return usesOf(nouns.filter(({ file }) => VAGUE_FILES.has(file))) > 0.65 * usesOf(nouns) ? "vague" : "noun";
}
