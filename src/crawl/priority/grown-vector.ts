import type { IdVector } from "./id-vector.js";
import { type SavedSums, Sums } from "./sums.js";

const TERMS_COUNTED = 2000;
const TERMS_USED = 200;
/** The vector is drawn anew from the sums once the weight of the pages behind them has grown by this factor. */
const GROWTH_BEFORE_REDRAW = 1.15;
/** At this weight of pages the older ones are halved, so that the vector follows a topic whose words change. */
const MAX_WEIGHT = 200;

export interface SavedGrownVector {
  sums: SavedSums;
  weight: number;
}

/**
 * The topic's own vocabulary: the centroid of the pages that suit it. It cannot drift, since it has no say in which
 * pages it grows from: the user's query and examples alone decide that.
 */
export class GrownVector {
  readonly #sums: Sums;
  #weight: number;
  #weightWhenDrawn = 0;
  #vector = new Sums(TERMS_USED);
  #strongest = 1;

  constructor(saved?: SavedGrownVector) {
    this.#sums = new Sums(TERMS_COUNTED, saved?.sums);
    this.#weight = saved?.weight ?? 0;
    this.#draw();
  }

  /** A page that only just matches counts for little. */
  grow({ ids, weights }: IdVector, score: number): void {
    const weight = score ** 2;
    for (const [at, id] of ids.entries()) this.#sums.add(id, weight * (weights[at] ?? 0));
    this.#weight += weight;
    if (this.#weight > MAX_WEIGHT) {
      this.#sums.scale(0.5);
      this.#weight /= 2;
    } else if (this.#weight < this.#weightWhenDrawn * GROWTH_BEFORE_REDRAW) return;
    this.#draw();
  }

  /** What a few words weigh together, where the topic's strongest term weighs 1. */
  weightOf(terms: number[]): number {
    let sum = 0;
    for (const term of terms) sum += this.#vector.of(term);
    return sum / this.#strongest;
  }

  save(): SavedGrownVector {
    return { sums: this.#sums.save(), weight: this.#weight };
  }

  #draw(): void {
    const largest = this.#sums.save().sort((a, b) => b[1] - a[1]);
    this.#vector = new Sums(TERMS_USED, largest.slice(0, TERMS_USED));
    this.#strongest = largest[0]?.[1] ?? 1;
    this.#weightWhenDrawn = this.#weight;
  }
}
