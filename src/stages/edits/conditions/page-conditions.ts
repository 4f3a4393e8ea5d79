import type { Database } from "../../../store/database.js";
import type { LongValues } from "../../../store/long-values.js";
import type { Transaction } from "../../../store/transaction.js";
import {
  evaluate,
  type Marks,
  type MetCondition,
  type Standing,
  standingOf,
} from "../../../text/conditions/evaluate.js";
import type { Seen } from "../../../text/conditions/sightings.js";

interface Remembered {
  conditions: { when: string; marks: Marks[]; isUnchecked: boolean }[];
  /** How many edits met no condition. */
  unmet: number;
}

/** What a page's conditions make of an edit. It is reported if there is a reason. */
export interface Ruling {
  reasons: string[];
  met: MetCondition[];
}

/** For each page with conditions, what they are measured from and how many edits they have held back. */
export class PageConditions {
  readonly #pages: LongValues<number, Remembered>;

  constructor(database: Database) {
    this.#pages = database.longValues("page-conditions");
  }

  /** A condition that cannot be checked holds back all that it waits for, so that is a reason too, once. */
  rule(tx: Transaction, document: number, conditions: string[], before: Seen, after: Seen): Ruling {
    const known = this.#pages.get(document);
    const results = conditions.map((when) => {
      const earlier = known?.conditions.find((condition) => condition.when === when);
      return { when, wasUnchecked: earlier?.isUnchecked, ...evaluate(when, before, after, earlier?.marks) };
    });
    this.#pages.put(tx, document, {
      conditions: results.map(({ when, marks, lack }) => ({ when, marks, isUnchecked: lack !== undefined })),
      unmet: known?.unmet ?? 0,
    });
    return {
      reasons: [
        ...results.flatMap(({ met }) => met?.reason ?? []),
        ...results.flatMap(({ when, lack, wasUnchecked }) =>
          lack && !wasUnchecked ? `“${when}” cannot be checked: ${lack}.` : [],
        ),
      ],
      met: results.flatMap(({ when, met }) => (met ? { when, values: met.values } : [])),
    };
  }

  countUnmet(tx: Transaction, document: number): void {
    const known = this.#pages.get(document);
    if (known) this.#pages.put(tx, document, { ...known, unmet: known.unmet + 1 });
  }

  unmetOf(document: number): number {
    return this.#pages.get(document)?.unmet ?? 0;
  }

  standingsOf(document: number, conditions: string[], seen: Seen): Standing[] {
    const known = this.#pages.get(document)?.conditions ?? [];
    return conditions.map((when) => standingOf(when, seen, known.find((condition) => condition.when === when)?.marks));
  }

  documents(): Iterable<number> {
    return this.#pages.keys();
  }

  forget(tx: Transaction, document: number): void {
    this.#pages.remove(tx, document);
  }
}
