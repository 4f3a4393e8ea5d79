import { type Candidate, shareOf } from "./candidates.js";
import type { Consensus } from "./consensus.js";

const MOST_WORDS = 80;
/** A shorter sentence is a flourish, or leans on its neighbours. */
const FEWEST_WORDS = 7;
/** What a further sentence must add for each of its words, as a share of what the summary says for each of its own. */
const PRICE = { usual: 0.22, early: 0.03 };
/** Until the summary has this many words, the price is the early one. */
const ENOUGH_WORDS = 30;
/** A sentence is a repeat if this share of its terms has been said, by their number or by their weight. */
const REPEAT = { terms: 0.5, weight: 0.7 };

/** What multiplies a sentence's worth. */
const FACTORS = {
  namesDay: 1.15,
  followsOn: 1.3,
  foretells: 0.8,
  isQuotation: 0.6,
  /** For each person or thing that it takes as known, and the summary has not named. */
  assumesAsOpening: 0.5,
  assumesLater: 0.25,
  /** It has no term in common with what was said. */
  changesSubject: 0.4,
  /** It may open a summary only if nothing else can. */
  cannotStandAlone: 0.01,
};

/** The summary so far. */
interface Told {
  sentences: Candidate[];
  terms: Set<string>;
  words: number;
}

/** First the sentence that best says what happened. Then whichever adds most, for as long as one is worth its words. */
export function chooseSentences(all: Candidate[], consensus: Consensus): Candidate[] {
  const candidates = all.filter(({ words }) => words <= MOST_WORDS);
  const told: Told = { sentences: [], terms: new Set(), words: 0 };
  let next = bestOf(candidates, (one) => worthAsOpening(one, consensus));
  while (next) {
    told.sentences.push(next);
    told.words += next.words;
    for (const term of next.terms) told.terms.add(term);
    next = bestOf(candidates, (one) => (mayFollow(one, told, consensus) ? worthAsNext(one, told, consensus) : 0));
  }
  return told.sentences;
}

/** By the root of their length, since by length itself the shortest would always win. */
function bestOf(candidates: Candidate[], worthOf: (candidate: Candidate) => number): Candidate | undefined {
  let best: Candidate | undefined;
  let most = 0;
  for (const candidate of candidates) {
    const rate = worthOf(candidate) / Math.sqrt(candidate.words);
    if (rate > most) [best, most] = [candidate, rate];
  }
  return best;
}

/** The sentence that breaks the news names its day, and says its headline again. */
function worthAsOpening(one: Candidate, consensus: Consensus): number {
  const standsAlone = !one.needsPrevious && !one.isPersonal && one.words >= FEWEST_WORDS;
  return (
    newsIn(one, consensus) *
    (1 + one.restates) *
    factor("namesDay", one.namesDay) *
    factor("foretells", one.foretells) *
    factor("assumesAsOpening", one.assumes.length) *
    factor("cannotStandAlone", !standsAlone)
  );
}

function mayFollow(one: Candidate, { sentences, terms, words }: Told, consensus: Consensus): boolean {
  if (one.isPersonal || one.words < FEWEST_WORDS || words + one.words > MOST_WORDS) return false;
  if (one.needsPrevious && one.previous !== sentences.at(-1)) return false;
  // A report's sentences keep their order.
  if (sentences.some(({ report, position }) => report === one.report && position >= one.position)) return false;
  const newWeight = consensus.of(one.terms, terms) / consensus.of(one.terms);
  return shareOf(one.terms, terms) < REPEAT.terms && 1 - newWeight < REPEAT.weight;
}

function worthAsNext(one: Candidate, told: Told, consensus: Consensus): number {
  const fit = one.previous === told.sentences.at(-1) ? FACTORS.followsOn : fitAfterLeap(one, told);
  const worth = newsIn(one, consensus, told.terms) * fit;
  const price = (told.words < ENOUGH_WORDS ? PRICE.early : PRICE.usual) * (consensus.of(told.terms) / told.words);
  return worth > one.words * price ? worth : 0;
}

/** Another report's opening tends to tell the same in other words, and what it foretells may have happened. */
function fitAfterLeap(one: Candidate, { sentences, terms }: Told): number {
  const isOtherReport = sentences.every(({ report }) => report !== one.report);
  return (
    (isOtherReport ? 1 - one.restates / 2 : 1) *
    factor("foretells", isOtherReport && one.foretells) *
    factor("assumesLater", one.assumes.filter((key) => !terms.has(key)).length) *
    factor("changesSubject", shareOf(one.terms, terms) === 0)
  );
}

/** The weight of its terms. It counts for less further down a report, and in one that is mostly comment. */
function newsIn(one: Candidate, consensus: Consensus, said?: Set<string>): number {
  const weight = consensus.of(one.terms, said) * factor("isQuotation", one.isQuotation);
  return weight / (1 + one.position / 4) / (1 + 2 * one.report.comment);
}

function factor(name: keyof typeof FACTORS, times: boolean | number): number {
  return FACTORS[name] ** Number(times);
}
