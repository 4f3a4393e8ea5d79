import { DAY } from "../../../core/time.js";
import type { Transaction } from "../../../store/transaction.js";
import { isCommonWord } from "../../../text/terms/word-class.js";
import { foldName } from "../label.js";
import type { Burst, Notices } from "../notices.js";
import { IN_TEXT, IN_TITLE } from "./lesson.js";
import { subjectNameOf, type TextOf } from "./naming.js";
import type { Sample, SampledDocument, Term } from "./sample.js";
import { isBoilerplate, overlaps, usageOf } from "./usage.js";

/** The latest documents are those of the last two days or, for a slower rise, seven. At most a fifth of the sample are. */
// `extra` is added to the least numbers below.
const WINDOWS = [
  { length: 2 * DAY, extra: 0 },
  { length: 7 * DAY, extra: 1 },
];
const WINDOW_SHARE = 0.2;
const LEAST_EARLIER = 50;
/** How many of the latest documents must stress a term, and have it in their titles. Fewer do for a new name. */
const LEAST = { documents: 4, titles: 3 };
const LEAST_FOR_NEW = { documents: 3, titles: 2 };
/** In a busy stream, a few documents share a name every hour. It takes this share of the latest ones too. */
const LEAST_SHARE = 0.01;
/** A name is new if one earlier document at most stresses it, or its earlier rate promises less than this many. */
const NEW_BELOW = 0.06;
/** How many times its earlier rate a term must reach, and by how many standard deviations it must pass it. */
const LEAST_RISE = 5;
const LEAST_DEVIATIONS = 4;
/** Added to the variance, as in SigniTrend, so that a few uses of a new word are no surprise. */
const NOISE = 1;
/** Of all its mentions. It keeps out everyday words such as "plan". */
const LEAST_HEADLINE_SHARE = 0.08;
const LASTS = 21 * DAY;
/** A term is part of a burst that was announced if this share of its latest documents have that burst's term. */
const SAME_NEWS = 0.5;

interface Rise {
  term: Term;
  latest: SampledDocument[];
  expected: number;
  deviations: number;
}

/** Finds the terms that rise sharply, and knows those that were announced lately. */
export class Bursts {
  readonly #announced = new Map<string, Burst>();

  constructor(
    private readonly sample: Sample,
    private readonly notices: Notices,
    private readonly textOf: TextOf,
  ) {
    this.#recall();
  }

  /** What a term was announced as, while its burst lasts. */
  nameOf(key: string): string | undefined {
    const burst = this.#announced.get(key);
    return burst && this.#lasts(burst) ? burst.term : undefined;
  }

  add(tx: Transaction, burst: Burst): void {
    this.notices.add(tx, "trending", burst);
    this.#recall();
  }

  /** The term in the newest item's title that has risen most sharply, unless its news was announced. */
  find(member: SampledDocument): Omit<Burst, "time"> | undefined {
    const { sample } = this;
    const headlined = member.terms.filter(
      (term, at) => isHeadline(member.item.marks[at]) && this.nameOf(term.key) === undefined,
    );
    const rises = WINDOWS.flatMap(({ length, extra }) => risesOf(headlined, sample, member.item.age - length, extra));
    if (rises.length === 0) return undefined;

    const known = [...this.#announced.values()].filter((burst) => this.#lasts(burst));
    for (const { term, latest, expected } of rises.sort((a, b) => b.deviations - a.deviations)) {
      if (known.some(({ key }) => overlaps(key, term.key)) || isBoilerplate(term, sample)) continue;
      const row = sample.rowOf({ ...term, members: latest });
      const weight = latest.reduce((sum, one) => sum + one.weight, 0);
      const companions = row.filter(({ both }) => both >= SAME_NEWS * weight);
      // A name is news of its own, even in a story that is known.
      if (!isUncommon(term) && companions.some((pair) => this.nameOf(pair.term.key) !== undefined)) continue;
      const name = subjectNameOf({ term, row, weight }, sample, this.textOf);
      if (name === undefined || known.some((burst) => overlaps(foldName(burst.term), foldName(name)))) continue;
      return {
        key: term.key,
        term: name,
        age: member.item.age,
        documents: latest.length,
        expected: Number(expected.toFixed(1)),
      };
    }
    return undefined;
  }

  #lasts({ age }: Burst): boolean {
    return (this.sample.members.at(-1)?.item.age ?? age) - age < LASTS;
  }

  #recall(): void {
    this.#announced.clear();
    for (const burst of this.notices.latest("trending").reverse()) this.#announced.set(burst.key, burst);
  }
}

/** Those of the terms that the items since an age stress far more often than the earlier ones did. */
function risesOf(terms: Term[], sample: Sample, since: number, extra: number): Rise[] {
  const earlier = Math.max(Math.ceil(sample.size * (1 - WINDOW_SHARE)), firstSince(sample.members, since));
  const start = sample.members[earlier]?.item.revision;
  if (earlier < LEAST_EARLIER || start === undefined) return [];
  const fewest = Math.max(LEAST_FOR_NEW.documents, LEAST_SHARE * (sample.size - earlier));
  return terms.flatMap((term) => {
    if (term.stressing.length < fewest || sample.headlineShareOf(term) < LEAST_HEADLINE_SHARE) return [];
    const before = term.stressing.findLastIndex((one) => one.item.revision < start) + 1;
    const documents = term.stressing.length - before;
    const expected = (before / earlier) * (sample.size - earlier);
    if (documents < Math.max(fewest, LEAST_RISE * expected)) return [];
    const deviations = (documents - expected) / Math.sqrt(expected + NOISE);
    const isNew = (before <= 1 || expected < NEW_BELOW) && isUncommon(term);
    const least = isNew ? LEAST_FOR_NEW : LEAST;
    const latest = term.stressing.slice(before);
    const isSharp = documents >= least.documents + extra && (isNew || deviations >= LEAST_DEVIATIONS);
    const isHeadlined = isSharp && latest.filter((one) => hasInTitle(one, term)).length >= least.titles + extra;
    return isHeadlined ? { term, latest, expected, deviations } : [];
  });
}

/** A name, or a word as rare as one. */
function isUncommon(term: Term): boolean {
  const { written, isName } = usageOf(term);
  return isName || !written.split(" ").some(isCommonWord);
}

function hasInTitle({ item, terms }: SampledDocument, term: Term): boolean {
  return isHeadline(item.marks[terms.indexOf(term)]);
}

/** In the title, and in the text too: what only titles have is how headlines put things. */
function isHeadline(marks = 0): boolean {
  return (marks & IN_TITLE) !== 0 && (marks & IN_TEXT) !== 0;
}

/** The place of the first member of at least this age. */
function firstSince(members: SampledDocument[], age: number): number {
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((members[middle] as SampledDocument).item.age < age) low = middle + 1;
    else high = middle;
  }
  return low;
}
