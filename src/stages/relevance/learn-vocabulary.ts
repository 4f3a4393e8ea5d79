import type { Steps } from "../../core/steps.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { TermVector } from "../../text/terms/term.js";
import { heaviest, weightIn } from "../vector.js";
import { gistOf } from "./gist.js";
import type { Reading, Readings } from "./readings.js";
import { fit, type Regression } from "./regression.js";
import { isClear, type Sample, type Samples } from "./samples.js";
import { oddsByMentions, oddsByWords, type Vocabulary } from "./subject.js";

export const LEAST_EXAMPLES = 4;

/** About how many documents that do not mention the topic stand against those that do. */
const BACKGROUND = 600;
const LEAST_AGAINST = 20;
const PULL = { words: 2.4, bias: 0.06 };
/** The clear matches together weigh as much as the rest, but none more than this many. */
const MOST_WEIGHT = 50;
/** A passing mention is on the topic more often than a text without any. */
const PASSING_WEIGHT = 0.6;
/** A mention with better odds than these may go either way, and teaches nothing. */
const PASSING_ODDS = -0.4;
const WORDS_KEPT = 1500;

/** How often a text on a subject usually names it, and for how many texts that counts beside the topic's own. */
const USUAL = { count: 3.7, texts: 5 };
const REPETITION = { share: 0.85, least: -0.9, most: 0.8 };

/** The bar for a text without the query's words falls towards `least` as the examples grow in number. */
const BAR = { least: -0.5, doubt: 7.5 };
/** The query is a name if this share of the clear matches write it so. */
const NAMES = 0.8;
/** The bar is tried on this many stored documents, which this many of the best words find, until `patience` in a row miss it. */
const TRIAL = { documents: 200, words: 30, patience: 25 };

export interface Schooling extends Samples {
  corpus: Corpus;
  readings: Readings;
}

/** Learns the words that tell a topic's clear matches from other documents of their time and language. */
export function* learnVocabulary(schooling: Schooling): Steps<Vocabulary | undefined> {
  const { readings, since, through } = schooling;
  if ([...schooling.samples.values()].filter(isClear).length < LEAST_EXAMPLES) return undefined;
  const all = (yield* readings.ofAll(Array.from(schooling.samples.values(), ({ revision }) => revision))).map(
    (reading) => ({ ...(schooling.samples.get(reading.document) as Sample), reading }),
  );
  const language = commonest(all.filter(isClear).map(({ reading }) => reading.language));
  const samples = all.filter(({ reading }) => reading.language === language);
  const clear = samples.filter(isClear);
  if (!language || clear.length < LEAST_EXAMPLES) return undefined;

  const repetition = repetitionIn(clear);
  const wanted = samples.filter((sample) => oddsByMentions(sample, repetition) >= 0).map(({ reading }) => reading);
  const isOther = otherThan(schooling, language);
  const background = yield* readings.ofAll(backgroundOf(since, through).filter(isOther));
  const against = [
    ...samples
      .filter((one) => oddsByMentions(one, repetition) < PASSING_ODDS)
      .map(({ reading }) => ({ reading, weight: PASSING_WEIGHT })),
    ...background.map((reading) => ({ reading, weight: 1 })),
  ];
  if (wanted.length < LEAST_EXAMPLES || against.length < LEAST_AGAINST) return undefined;

  const weight = Math.min(MOST_WEIGHT, against.length / wanted.length);
  const examples = [
    ...wanted.map((reading) => ({ reading, weight, isWanted: true })),
    ...against.map(({ reading, weight }) => ({ reading, weight, isWanted: false })),
  ].sort((a, b) => a.reading.revision - b.reading.revision);
  const model = fit(
    examples.map(({ reading, weight, isWanted }) => ({ gist: reading.gist, isWanted, weight, offset: 0, pull: PULL })),
    WORDS_KEPT,
  );

  const isName = clear.filter((sample) => sample.isName).length >= NAMES * clear.length;
  const bar = isName ? Number.POSITIVE_INFINITY : yield* barOf(model, wanted, schooling, isOther);
  return { ...model, language, examples: wanted.length, repetition, isName, bar };
}

function commonest(values: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function repetitionIn(clear: Sample[]): number {
  const excess = clear.reduce((sum, { count }) => sum + Math.log(Math.max(1, count) / USUAL.count), 0);
  const repetition = (REPETITION.share * excess) / (clear.length + USUAL.texts);
  return Math.min(REPETITION.most, Math.max(REPETITION.least, repetition));
}

/** Tells whether a revision is of the samples' time and language, and does not mention the topic. */
function otherThan(schooling: Schooling, language: string): (revision: number) => boolean {
  const { corpus, readings, samples, since, through } = schooling;
  const isCurrent = corpus.index.isIn(language);
  return (number) => {
    const origin = number >= since && number <= through && isCurrent(number) && readings.originOf(number);
    return origin ? !origin.isCopy && !samples.has(origin.document) : false;
  };
}

/** Multiples of a power of two, so that all topics and most editions ask for the same revisions. */
function backgroundOf(since: number, through: number): number[] {
  const step = 2 ** Math.max(0, Math.round(Math.log2((through - since + 1) / BACKGROUND)));
  const first = Math.ceil(since / step) * step;
  return Array.from({ length: Math.floor((through - first) / step) + 1 }, (_, at) => first + at * step);
}

/** A sample shows few of the texts that are nearly on a rare topic. So the index is asked for those. */
function* barOf(
  model: Regression,
  wanted: Reading[],
  schooling: Schooling,
  isOther: (revision: number) => boolean,
): Steps<number> {
  const { corpus, readings } = schooling;
  const least = BAR.least + BAR.doubt / Math.sqrt(wanted.length);
  if (wanted.length >= TRIAL.documents) return least;
  const nearest = corpus.index.rank(bestWords(model, wanted, corpus), { limit: TRIAL.documents, accept: isOther });
  const passing: number[] = [];
  let missed = 0;
  for (const { revision } of nearest) {
    const [reading] = yield* readings.ofAll([revision]);
    const odds = reading ? oddsByWords(model, reading.gist) : least;
    missed = odds > least ? 0 : missed + 1;
    if (missed === 0) passing.push(odds);
    else if (missed === TRIAL.patience) break;
  }
  // If more of them would pass than there are matches, they are a neighbouring subject.
  return passing.sort((a, b) => b - a)[wanted.length] ?? least;
}

/** The model knows words by their ids. A word that speaks for the topic is in a wanted text, which gives its key. */
function bestWords({ weights: { ids, weights } }: Regression, wanted: Reading[], { index }: Corpus): TermVector {
  const keys = new Map<number, string>();
  const words: TermVector = new Map();
  for (const at of heaviest([...weights], TRIAL.words)) {
    const id = ids[at] as number;
    const holder = keys.has(id) ? undefined : wanted.find(({ gist }) => weightIn(gist, id) > 0);
    const gist = holder && gistOf(index.termsOf(holder.revision));
    for (const [place, { key }] of gist?.terms.entries() ?? []) keys.set(gist?.ids[place] as number, key);
    words.set(keys.get(id) ?? "", weights[at] as number);
  }
  return words;
}
