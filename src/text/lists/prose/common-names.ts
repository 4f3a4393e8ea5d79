import { LRUCache } from "lru-cache";
import { wordClassOf } from "../../terms/word-class.js";
import { NOUN, sensesOf } from "../../terms/wordnet.js";
import { hasCapital, type Name, nameAt } from "./names.js";
import { lowered, type Prose } from "./prose.js";
import { conjunctionsOf, isEnglish } from "./vocabulary.js";

const MAX_WORDS = 3;
/** WordNet's files of animals, foods, plants, states of health and substances. */
const THINGS = new Set([5, 13, 20, 26, 27]);
const JOINED = /^[ -]?$/;
const COMMA = /[,，、،]/;
/** "And so on", which closes an enumeration in Chinese and Japanese. */
const ET_CETERA = /^(?:等|など)/;

/**
 * What may be items where no capitals mark them, as in "wheat, palm oil and corn" or in Chinese: the runs of words
 * between separators. The two outer items run on into the sentence, so they are cut to a known name or to one word.
 */
export function commonNames(prose: Prose, known: ReadonlySet<string>): Name[] {
  const { tokens } = prose;
  const conjunctions = conjunctionsOf(prose.language);
  const isConjunction = (at: number): boolean => conjunctions.has(lowered(tokens[at]));
  const isWord = (at: number): boolean => {
    const token = tokens[at];
    if (!token?.isTerm || isConjunction(at) || /^\d/.test(token.word.written) || ET_CETERA.test(token.word.written))
      return false;
    return token.gap === "sentence" || !hasCapital(token);
  };
  const names: Name[] = [];
  for (let from = 0; from < tokens.length; from++) {
    if (!isWord(from)) continue;
    let to = from;
    while (isWord(to + 1) && JOINED.test(prose.before(to + 1))) to += 1;
    const follows = COMMA.test(prose.before(from)) || isConjunction(from - 1);
    const precedes = COMMA.test(prose.before(to + 1)) || isConjunction(to + 1);
    const isInner = follows && precedes && (to - from < 2 || prose.before(to) === "") && !isConjunction(from - 1);
    if (isInner) names.push(nameAt(prose, from, to));
    else {
      if (follows) names.push(...outerName(prose, known, from, to, "opening"));
      if (precedes && (!follows || to > from)) names.push(...outerName(prose, known, from, to, "ending"));
    }
    from = to;
  }
  return names.filter(({ key, last }) => known.has(key) || mayBeANoun(prose, last));
}

function outerName(
  prose: Prose,
  known: ReadonlySet<string>,
  from: number,
  to: number,
  side: "opening" | "ending",
): Name[] {
  const cuts = Array.from({ length: Math.min(MAX_WORDS, to - from + 1) }, (_, more) =>
    side === "opening" ? nameAt(prose, from, from + more) : nameAt(prose, to - more, to),
  );
  const name =
    cuts.findLast(({ key }) => known.has(key)) ?? cuts.slice(0, 2).find(({ last }) => mayBeANoun(prose, last));
  return name ? [name] : [];
}

const nouns = new LRUCache<string, boolean>({
  max: 10_000,
  memoMethod: (word): boolean => {
    const wordClass = wordClassOf(word);
    if (wordClass !== "verb" && wordClass !== "adjective") return wordClass !== "vague";
    // Lead and silver are mostly something else.
    return sensesOf(word).some(({ part, file }) => part === NOUN && THINGS.has(file));
  },
});

function mayBeANoun({ tokens, language }: Prose, at: number): boolean {
  return !isEnglish(language) || nouns.memo(lowered(tokens[at]));
}
