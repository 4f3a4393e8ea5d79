import { DAY } from "../../../core/time.js";
import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";

/** A pause counts for this share of a half-life at most. Rows that are dated by the day still get their whole day. */
const LONGEST_PAUSE = 0.1;

interface State {
  /** The age of the store's clock. */
  age: number;
  /** How much of that was spent in pauses, and does not count. */
  paused: number;
}

/**
 * The clock that the counts fade by. It is the store's, but stops in a long pause: time in which nothing was read says
 * nothing of what documents are about.
 */
export class FadingClock {
  readonly #meta: Table<"ontology-clock", State>;
  #state: State | undefined;

  /** `latestAge` is that of the newest item remembered, for a store that has no state of this clock. */
  constructor(
    database: Database,
    private readonly halfLife: number,
    latestAge: number | undefined,
  ) {
    this.#meta = database.table("meta");
    this.#state =
      this.#meta.get("ontology-clock") ?? (latestAge === undefined ? undefined : { age: latestAge, paused: 0 });
  }

  get paused(): number {
    return this.#state?.paused ?? 0;
  }

  get age(): number {
    return (this.#state?.age ?? 0) - this.paused;
  }

  advanceTo(tx: Transaction, age: number): void {
    const step = age - (this.#state?.age ?? age);
    if (this.#state && step <= 0) return;
    const longest = Math.max(LONGEST_PAUSE * this.halfLife, Math.min(DAY, this.halfLife / 2));
    this.#state = { age, paused: this.paused + Math.max(0, step - longest) };
    this.#meta.put(tx, "ontology-clock", this.#state);
  }
}
