import type { Corpus } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { TermVector } from "../../text/terms/term.js";
import { fit, type Regression } from "./regression.js";
import { oddsByMentions, oddsByWords, type Vocabulary } from "./subject.js";
import type { Sample } from "./vocabularies.js";

/** From this prominence on, a document is a clear match. */
export const CLEAR = 3.5;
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
/** A text about Iran says "Iran". So where this share of the mentions are names, no text matches without them. */
const NAMES = 0.8;
/** The bar is tried on this many stored documents, which this many of the best words find. */
const TRIAL = { documents: 200, words: 30 };

export interface Schooling {
  corpus: Corpus;
  /** By document. All that mention the topic from revision `since` up to `through` are among them. */
  samples: Map<number, Sample>;
  since: number;
  through: number;
  gistAt(revision: number): TermVector;
}

/** Learns the words that tell a topic's clear matches from other documents of their time and language. */
export function learnVocabulary(schooling: Schooling): Vocabulary | undefined {
  const { corpus, gistAt } = schooling;
  const all = [...schooling.samples.values()];
  const languageOf = ({ revision }: Sample): string | undefined => corpus.journal.get(revision)?.language;
  const language = commonest(all.filter(isClear).flatMap((sample) => languageOf(sample) ?? []));
  const samples = all.filter((sample) => languageOf(sample) === language);
  const clear = samples.filter(isClear);
  if (!language || clear.length < LEAST_EXAMPLES) return undefined;

  const repetition = repetitionIn(clear);
  const wanted = samples.filter((sample) => oddsByMentions(sample, repetition) >= 0);
  const isOther = otherThan(schooling, language);
  const against = [
    ...samples
      .filter((one) => oddsByMentions(one, repetition) < PASSING_ODDS)
      .map(({ revision }) => ({ revision, weight: PASSING_WEIGHT })),
    ...spreadOver(schooling).flatMap((revision) => (isOther(revision) ? { revision, weight: 1 } : [])),
  ];
  if (wanted.length < LEAST_EXAMPLES || against.length < LEAST_AGAINST) return undefined;

  const weight = Math.min(MOST_WEIGHT, against.length / wanted.length);
  const examples = [
    ...wanted.map(({ revision }) => ({ revision, weight, isWanted: true })),
    ...against.map((one) => ({ ...one, isWanted: false })),
  ].sort((a, b) => a.revision - b.revision);
  const model = fit(
    examples.map(({ revision, weight, isWanted }) => ({
      gist: gistAt(revision),
      isWanted,
      weight,
      offset: 0,
      pull: PULL,
    })),
    WORDS_KEPT,
  );

  const areNames = clear.filter(({ isName }) => isName).length >= NAMES * clear.length;
  const bar = areNames ? undefined : barOf(model, wanted.length, schooling, isOther);
  return { ...model, language, examples: wanted.length, repetition, bar };
}

function isClear({ prominence }: Sample): boolean {
  return prominence >= CLEAR;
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
function otherThan({ corpus, samples, since, through }: Schooling, language: string): (revision: number) => boolean {
  const isOwn = ({ document, copyOf }: Revision): boolean => copyOf === undefined && !samples.has(document);
  const isCurrent = corpus.index.isIn(language);
  return (number) => {
    const revision = number >= since && number <= through && isCurrent(number) && corpus.journal.get(number);
    return revision ? isOwn(revision) : false;
  };
}

/** Multiples of a power of two, so that all topics and most editions ask for the same revisions. */
function spreadOver({ since, through }: Schooling): number[] {
  const step = 2 ** Math.max(0, Math.round(Math.log2((through - since + 1) / BACKGROUND)));
  const first = Math.ceil(since / step) * step;
  return Array.from({ length: Math.floor((through - first) / step) + 1 }, (_, at) => first + at * step);
}

/** A sample shows few of the texts that are nearly on a rare topic. So the index is asked for those. */
function barOf(
  model: Regression,
  examples: number,
  schooling: Schooling,
  isOther: (revision: number) => boolean,
): number {
  const least = BAR.least + BAR.doubt / Math.sqrt(examples);
  const best = new Map([...model.weights].filter(([, weight]) => weight > 0).slice(0, TRIAL.words));
  const nearest = schooling.corpus.index.rank(best, { limit: TRIAL.documents, accept: isOther });
  const odds = nearest.map(({ revision }) => oddsByWords(model, schooling.gistAt(revision))).sort((a, b) => b - a);
  // If more of them would pass than there are matches, they are a neighbouring subject.
  return Math.max(least, odds[examples] ?? least);
}
