import { Packr } from "msgpackr";
import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Transaction } from "../../store/transaction.js";
import type { ValueLog } from "../../store/value-log.js";
import { compress, decompress } from "../../text/compress.js";
import {
  columnsOf,
  FLAG_RANGE,
  IN_TITLE,
  IS_NAME,
  MAY_BE_SUBJECT,
  type PackedTerms,
  type TermColumns,
  unpackTerms,
} from "../../text/terms/packed-terms.js";
import type { WeightedTerm } from "../../text/terms/term.js";
import { inverseFrequency, passesGamma, termFrequency, weightOf } from "../../text/terms/weights.js";
import { Texts } from "../contents/texts.js";
import { type FirstTermList, termsOfFirstList } from "./first-term-list.js";

const packr = new Packr({ useRecords: false });

/** What a revision's weights follow from. That takes half the room of the weights. */
export interface Weighing {
  gamma: number;
  /** How many documents came before it, and how many of those had each of its terms. */
  documents: number;
  frequencies: number[];
}

type StoredList = [language: string, terms: Uint8Array, gamma: number, documents: number, frequencies: Uint8Array];

/** The terms of each revision, in the bytes that a thread has packed. */
export class TermLists {
  readonly #lists: ValueLog;
  readonly #firstLists: LongValues<number, FirstTermList>;
  readonly #texts: Texts;

  constructor(database: Database) {
    this.#lists = database.valueLog("contents.terms");
    this.#firstLists = database.longValues("terms.lists");
    this.#texts = new Texts(database);
  }

  /** The highest revision, or 0. */
  get last(): number {
    return this.#lists.lastKey() ?? this.#firstLists.lastKey() ?? 0;
  }

  /** Gives the terms that `get` will. */
  add(tx: Transaction, revision: number, language: string, terms: PackedTerms, weighing: Weighing): WeightedTerm[] {
    const { gamma, documents, frequencies } = weighing;
    const list: StoredList = [language, terms.bytes, gamma, documents, compress(packr.pack(frequencies))];
    this.#lists.append(tx, revision, packr.pack(list));
    return weigh(columnsOf(terms), weighing);
  }

  get(revision: number): { language: string; terms: WeightedTerm[] } | undefined {
    const stored = this.#lists.get(revision);
    if (!stored) {
      const list = this.#firstLists.get(revision);
      return list && { language: list[0], terms: termsOfFirstList(list) };
    }
    const [language, bytes, gamma, documents, frequencies]: StoredList = packr.unpack(stored);
    const columns = unpackTerms(bytes, this.#texts.get(revision));
    return {
      language,
      terms: weigh(columns, { gamma, documents, frequencies: packr.unpack(decompress(frequencies)) }),
    };
  }

  remove(tx: Transaction, revision: number): void {
    if (!this.#lists.remove(tx, revision)) this.#firstLists.remove(tx, revision);
  }

  revisions(): number[] {
    return [...this.#firstLists.keys(), ...this.#lists.keys()];
  }

  *verify(): Generator<string> {
    if (this.#lists.surplusPages() !== 0) yield "The lists of terms do not fill the pages that are kept for them.";
  }
}

function weigh(columns: TermColumns, { gamma, documents, frequencies }: Weighing): WeightedTerm[] {
  const { words, keys, spellings, countsAndFlags, steps } = columns;
  let position = 0;
  return frequencies.map((documentsWithTerm, at) => {
    const flags = countsAndFlags[at] as number;
    position += steps[at] as number;
    const counted = { count: Math.floor(flags / FLAG_RANGE), inTitle: (flags & IN_TITLE) !== 0 };
    const frequency = termFrequency(counted, words);
    const idf = inverseFrequency(documentsWithTerm + 1, documents + 1);
    return {
      key: keys[at] as string,
      written: spellings[at] as string,
      count: counted.count,
      inTitle: counted.inTitle,
      isName: (flags & IS_NAME) !== 0,
      position,
      weight: weightOf(frequency, idf),
      selected: (flags & MAY_BE_SUBJECT) !== 0 && passesGamma(counted, frequency, idf, gamma),
    };
  });
}
