import { type Candidate, isOlder, shareOf, termsOfPassage } from "./candidates.js";
import type { Consensus } from "./consensus.js";

const MOST_WORDS = 80;
/** A shorter sentence is a flourish, or leans on its neighbours. */
const FEWEST_WORDS = { usual: 7, afterLeap: 12 };
/** An opening is judged along with what follows it: this many sentences in all. */
const PASSAGE = 3;
/** Two reports tell of the very same event if one begins with this share of the weight of the other's opening. */
const SAME_EVENT = 0.5;
/** With fewer of the opening's terms, a sentence from another report is background. */
const TERMS_IN_COMMON = 2;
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
  /** It foretells, and there is a later report. */
  isOvertaken: 0.5,
  opensFurtherDown: 0.7,
  isQuotation: 0.6,
  /** Neither it nor its headline has a word of the topic that the reader asked for. */
  isOffTopic: 0.25,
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
export function chooseSentences(all: Candidate[], consensus: Consensus, topic: Set<string>): Candidate[] {
  const candidates = all.filter(({ words }) => words <= MOST_WORDS);
  const told: Told = { sentences: [], terms: new Set(), words: 0 };
  let next = bestOf(
    candidates,
    (one) => worthAsOpening(one, consensus, candidates) * factor("isOffTopic", !isOn(topic, one)),
  );
  while (next) {
    told.sentences.push(next);
    told.words += next.words;
    for (const term of next.terms) told.terms.add(term);
    next = bestOf(candidates, (one) => (mayFollow(one, told, consensus) ? worthAsNext(one, told, consensus) : 0));
  }
  return told.sentences;
}

function isOn(topic: Set<string>, { terms, report }: Candidate): boolean {
  return [...topic].some((key) => terms.has(key) || report.points.has(key));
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

/** The sentence that breaks the news names its day, and says its headline again. Its report goes on with what others have too. */
function worthAsOpening(one: Candidate, consensus: Consensus, all: Candidate[]): number {
  const standsAlone = !one.needsPrevious && !one.isPersonal && one.words >= FEWEST_WORDS.usual;
  return (
    newsIn(one, consensus) *
    consensus.of(termsOfPassage(one.report, one.position, PASSAGE)) *
    (1 + one.restates) *
    factor("opensFurtherDown", one.position > 0) *
    factor("isOvertaken", one.foretells && all.some(({ report }) => isOlder(one.report, report))) *
    factor("namesDay", one.namesDay) *
    factor("foretells", one.foretells) *
    factor("assumesAsOpening", one.assumes.length + one.recalls) *
    factor("cannotStandAlone", !standsAlone)
  );
}

function mayFollow(one: Candidate, { sentences, terms, words }: Told, consensus: Consensus): boolean {
  if (one.isPersonal || one.words < FEWEST_WORDS.usual || words + one.words > MOST_WORDS) return false;
  if (one.previous !== sentences.at(-1) && (one.needsPrevious || one.words < FEWEST_WORDS.afterLeap)) return false;
  const [opening = one] = sentences;
  if (one.report !== opening.report && !addsToOpening(one, opening, consensus)) return false;
  // A report's sentences keep their order.
  if (sentences.some(({ report, position }) => report === one.report && position >= one.position)) return false;
  const newWeight = consensus.of(one.terms, terms) / consensus.of(one.terms);
  return shareOf(one.terms, terms) < REPEAT.terms && 1 - newWeight < REPEAT.weight;
}

/**
 * Whether another report may be drawn on. Its first sentence tells the same news in other words, an older report tells
 * how things stood before, and one that begins otherwise is about a neighbouring event.
 */
function addsToOpening({ position, report, terms }: Candidate, opening: Candidate, consensus: Consensus): boolean {
  if (position === 0 || isOlder(report, opening.report)) return false;
  if ([...terms].filter((key) => opening.terms.has(key)).length < TERMS_IN_COMMON) return false;
  const beginning = new Set([...report.points, ...termsOfPassage(report, 0, 2)]);
  return consensus.of(opening.terms, beginning) <= (1 - SAME_EVENT) * consensus.of(opening.terms);
}

function worthAsNext(one: Candidate, told: Told, consensus: Consensus): number {
  const fit = one.previous === told.sentences.at(-1) ? FACTORS.followsOn : fitAfterLeap(one, told);
  const worth = newsIn(one, consensus, told.terms) * fit;
  const price = (told.words < ENOUGH_WORDS ? PRICE.early : PRICE.usual) * (consensus.of(told.terms) / told.words);
  return worth > one.words * price ? worth : 0;
}

/** What says another report's headline again tends to be a repeat, and what it foretells may have happened. */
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
