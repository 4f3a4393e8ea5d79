import { IdTable } from "../../core/id-table.js";
import { idOfSaved } from "./id-vector.js";

/** At this many pages a tally is halved, so that what held last year can be unlearned. */
const MAX_PAGES = 2000;
const [RELEVANCE, PAGES] = [0, 1];
const USUAL = { least: 0, patience: 1 };

export interface SavedYields {
  all: { relevance: number; pages: number };
  /** The traits' ids, or the traits themselves. */
  keys: Float64Array | string[];
  relevance: Float32Array;
  pages: Float32Array;
}

/** How relevant the pages have been that had some trait, such as a word in their anchor, beside all pages. */
export class Yields {
  readonly #all: SavedYields["all"];
  readonly #tallies = new IdTable(2);

  constructor(
    private readonly capacity: number,
    saved?: SavedYields,
  ) {
    this.#all = saved?.all ?? { relevance: 0, pages: 0 };
    saved?.keys.forEach((key, at) => {
      const row = this.#tallies.open(idOfSaved(key));
      this.#tallies.set(row, RELEVANCE, saved.relevance[at] ?? 0);
      this.#tallies.set(row, PAGES, saved.pages[at] ?? 0);
    });
  }

  /** Counts one page with all of its traits. */
  record(traits: number[], relevance: number): void {
    const kept = shareKeptOf(this.#all.pages);
    this.#all.relevance = this.#all.relevance * kept + relevance;
    this.#all.pages = this.#all.pages * kept + 1;
    for (const trait of traits) this.count(trait, relevance, 1);
    if (this.#tallies.size > this.capacity) this.#tallies.keepLargest(Math.ceil(this.capacity / 2), PAGES);
  }

  /** Counts a trait that the page about to be recorded has only to some degree. */
  count(trait: number, relevance: number, degree: number): void {
    const tallies = this.#tallies;
    const row = tallies.open(trait);
    const kept = shareKeptOf(tallies.get(row, PAGES));
    tallies.set(row, RELEVANCE, tallies.get(row, RELEVANCE) * kept + relevance * degree);
    tallies.set(row, PAGES, tallies.get(row, PAGES) * kept + degree);
  }

  /**
   * By how much the traits' pages beat the mean, or `least` if that is more: from -1 to 1. A new trait gives 0, and one
   * of `patience` pages counts half.
   */
  surplusOf(traits: number[], { least, patience } = USUAL): number {
    const mean = Math.max(least, this.#all.relevance / (this.#all.pages || 1));
    const tallies = this.#tallies;
    let sum = 0;
    for (const trait of traits) {
      const row = tallies.find(trait);
      if (row < 0) continue;
      const pages = tallies.get(row, PAGES);
      sum += (tallies.get(row, RELEVANCE) - mean * pages) / (pages + patience);
    }
    return sum / (traits.length || 1);
  }

  save(): SavedYields {
    return {
      all: this.#all,
      keys: this.#tallies.ids(),
      relevance: new Float32Array(this.#tallies.column(RELEVANCE)),
      pages: new Float32Array(this.#tallies.column(PAGES)),
    };
  }
}

function shareKeptOf(pages: number): number {
  return pages >= MAX_PAGES ? 0.5 : 1;
}
