import { isBareDate } from "../../core/days.js";
import { DAY, isoTime } from "../../core/time.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Corpus } from "../corpus.js";
import type { Part } from "./part.js";

/** In any time zone, each of the documents is on the day of the first or on that of the last. */
type Removed = [documents: number, first: number, last: number];

/** Which days have lost documents to retention, so that a count can tell them from quiet days. At most two rows a day. */
export class RemovedDays implements Part {
  /** By UTC day. Bare dates are apart, since no zone shifts them. */
  readonly #days: Table<[day: number, isBare: number], Removed>;

  constructor(private readonly corpus: Pick<Corpus, "database" | "documents" | "journal" | "counters">) {
    this.#days = corpus.database.table("removed-days");
  }

  /** A date on each of those days. */
  dates(): number[] {
    return this.#days.values().flatMap(([, first, last]) => [first, last]);
  }

  /** Removals from before this table existed have no dates. If there were any, this is when the unbroken record begins. */
  get undatedUntil(): number | undefined {
    const { counters, journal } = this.corpus;
    const dated = this.#days.values().reduce((sum, [documents]) => sum + documents, 0);
    if (dated >= counters.get("removed", "documents")) return undefined;
    let revision = journal.head;
    while (journal.has(revision - 1)) revision--;
    return journal.get(revision)?.time ?? Number.POSITIVE_INFINITY;
  }

  forget(tx: Transaction, document: number): void {
    const { documents, journal } = this.corpus;
    const revision = journal.get(documents.get(document)?.revision ?? 0);
    if (!revision) return;
    const date = revision.published ?? revision.time;
    const key: [number, number] = [Math.floor(date / DAY), Number(isBareDate(date))];
    const [count, first, last] = this.#days.get(key) ?? [0, date, date];
    this.#days.put(tx, key, [count + 1, Math.min(first, date), Math.max(last, date)]);
  }

  *verify(): Generator<string> {
    for (const { key, value } of this.#days.scan()) {
      if (value.slice(1).some((date) => Math.floor(date / DAY) !== key[0]))
        yield `What was removed of ${isoTime(key[0] * DAY).slice(0, 10)} has the dates of another day.`;
    }
  }
}
