import type { Steps } from "../../core/steps.js";
import type { Corpus, FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import { RevisionCache } from "../../corpus/revision-cache.js";
import type { Vector } from "../vector.js";
import { type Gist, gistOf } from "./gist.js";

/** Each takes about 1.3 KB. A topic learns from about a thousand, and topics share many. */
const KEPT = 5000;

/** What learning needs of a stored revision. */
export interface Reading extends Pick<Revision, "revision" | "document" | "language"> {
  isCopy: boolean;
  gist: Vector;
}

/** The latest revisions and those that topics have learned from lately, since each new vocabulary needs most of them again. */
export class Readings {
  readonly #kept: RevisionCache<Reading>;

  constructor(private readonly corpus: Corpus) {
    this.#kept = new RevisionCache(corpus, { max: KEPT });
  }

  /** Without those that retention has removed. */
  *ofAll(numbers: number[]): Steps<Reading[]> {
    const { journal, index } = this.corpus;
    const readings: Reading[] = [];
    for (const number of numbers) {
      const known = this.#kept.get(number);
      const revision = known ? undefined : journal.get(number);
      if (known && journal.has(number)) readings.push(known);
      if (!revision) continue;
      readings.push(this.#keep(revision, gistOf(index.termsOf(number))));
      yield;
    }
    return readings;
  }

  /** Without the gist, which takes most of the time. */
  originOf(number: number): Pick<Reading, "document" | "isCopy"> | undefined {
    const known = this.#kept.peek(number);
    if (known) return known;
    const revision = this.corpus.journal.get(number);
    return revision && { document: revision.document, isCopy: revision.copyOf !== undefined };
  }

  /** Spares reading it again. */
  add(revision: FullRevision): void {
    this.#keep(revision, gistOf(revision.terms));
  }

  #keep({ revision, document, language, copyOf }: Revision, { ids, weights }: Gist): Reading {
    const reading = { revision, document, language, isCopy: copyOf !== undefined, gist: { ids, weights } };
    return this.#kept.set(revision, reading);
  }
}
