import { DAY, HOUR, MINUTE, SECOND } from "../../core/time.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { isSameReceiver, type Receiver } from "./receiver.js";
import type { Span } from "./span.js";

/** The waits of a deferred message. They add up to the four days for which a mail server would go on trying. */
const WAITS = [
  5 * SECOND,
  30 * SECOND,
  2 * MINUTE,
  10 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  6 * HOUR,
  16 * HOUR,
  DAY,
  DAY,
  DAY,
];
const AT_ONCE = { count: 0, dueAt: 0 };

/** A message that the receiver did not take: one event, or a digest of the span. */
export interface Refusal extends Span {
  digest: boolean;
  time: number;
  error: string;
  /** Those who still lack a mail that the others have. */
  recipients?: string[];
  /** While it is deferred: how often it has been tried again, and when it is next. */
  retry?: { count: number; dueAt: number };
  /** While it is withheld: whom it was meant for. */
  receiver?: Receiver;
}

/**
 * - `open`: the receiver may be refusing everything, as some do when a secret is wrong. It is tried until that is known.
 * - `deferred`: the receiver takes other messages, and may yet take this one. It is tried now and then.
 * - `final`: it is tried only when the user asks.
 * - `withheld`: it was meant for an earlier receiver.
 */
type Standing = "open" | "deferred" | "final" | "withheld";

/** The standings of the present receiver's messages. */
const OWN: Standing[] = ["open", "deferred", "final"];

/** One subscription's messages that are set aside. */
export class SetAside {
  readonly #refusals: Table<[name: string, standing: Standing, through: number], Refusal>;
  /** The deferred ones, in the order in which they come due. */
  readonly #due: Table<[name: string, dueAt: number, through: number], true>;

  constructor(
    database: Database,
    private readonly name: string,
  ) {
    this.#refusals = database.table("subscription-refusals");
    this.#due = database.table("subscription-retries");
  }

  oldest(standing: Standing): Refusal | undefined {
    return this.#refusals.first({ prefix: [this.name, standing] })?.value;
  }

  /** Whether the message that ends at this position is set aside. */
  has(through: number): boolean {
    return [...OWN, "withheld" as const].some((standing) => this.#refusals.has([this.name, standing, through]));
  }

  withheld(limit?: number): Refusal[] {
    return this.#refusals.values({ prefix: [this.name, "withheld"], limit });
  }

  /** The position behind which the log is needed for further tries. */
  get neededAfter(): number {
    return Math.min(...[this.oldest("open"), this.oldest("deferred")].map((one) => one?.after ?? Infinity));
  }

  /** The deferred message that has been due the longest. */
  firstDue(now: number): Refusal | undefined {
    const [, dueAt = Infinity, through = 0] = this.#due.first({ prefix: [this.name] })?.key ?? [];
    return dueAt <= now ? this.#refusals.get([this.name, "deferred", through]) : undefined;
  }

  count(standing: Standing): number {
    let count = 0;
    for (const _ of this.#refusals.keys({ prefix: [this.name, standing] })) count++;
    return count;
  }

  newest(limit: number): (Refusal & { standing: Standing })[] {
    return OWN.flatMap((standing) =>
      this.#refusals
        .values({ prefix: [this.name, standing], reverse: true, limit })
        .map((refusal) => ({ ...refusal, standing })),
    )
      .sort((a, b) => b.through - a.through)
      .slice(0, limit);
  }

  put(tx: Transaction, standing: "open" | "final", refusal: Refusal): void {
    this.#put(tx, standing, { ...refusal, retry: undefined });
  }

  /** Sets the next try of a message that has had `count` of them, or gives it up. */
  defer(tx: Transaction, refusal: Refusal, count: number): void {
    const wait = WAITS[count];
    if (wait === undefined) this.put(tx, "final", refusal);
    else this.#put(tx, "deferred", { ...refusal, retry: { count, dueAt: refusal.time + wait } });
  }

  /** Makes the messages that end in the span due at once, and says how many there are. */
  tryAgain(tx: Transaction, span: Span): number {
    const [open, ...others] = OWN.map((standing) => this.#within(standing, span));
    for (const refusal of others.flat()) this.#put(tx, "deferred", { ...refusal, retry: AT_ONCE });
    return (open?.length ?? 0) + others.flat().length;
  }

  /** Keeps the messages up to the position `through` for `receiver`, which has left. */
  withhold(tx: Transaction, through: number, receiver: Receiver | undefined): void {
    for (const refusal of OWN.flatMap((standing) => this.#within(standing, { after: 0, through })))
      this.#put(tx, "withheld", { ...refusal, receiver });
  }

  /** A receiver that is back has its messages as it left them. */
  giveBack(tx: Transaction, receiver: Receiver): void {
    for (const refusal of this.withheld()) {
      if (isSameReceiver(refusal.receiver, receiver)) this.#put(tx, refusal.retry ? "deferred" : "final", refusal);
    }
  }

  /** Makes the withheld messages due at once, and for all of the present recipients. */
  release(tx: Transaction): void {
    for (const refusal of this.withheld())
      this.#put(tx, "deferred", { ...refusal, recipients: undefined, retry: AT_ONCE });
  }

  /** Removes the refusals that end behind `after`, up to and including `through`. */
  forget(tx: Transaction, after: number, through: number): void {
    for (const standing of [...OWN, "withheld" as const]) {
      for (const refusal of this.#within(standing, { after, through })) {
        this.#refusals.remove(tx, [this.name, standing, refusal.through]);
        if (refusal.retry) this.#due.remove(tx, [this.name, refusal.retry.dueAt, refusal.through]);
      }
    }
  }

  #put(tx: Transaction, standing: Standing, refusal: Refusal): void {
    this.forget(tx, refusal.through - 1, refusal.through);
    this.#refusals.put(tx, [this.name, standing, refusal.through], refusal);
    if (standing === "deferred" && refusal.retry)
      this.#due.put(tx, [this.name, refusal.retry.dueAt, refusal.through], true);
  }

  #within(standing: Standing, { after, through }: Span): Refusal[] {
    return this.#refusals.values({ start: [this.name, standing, after + 1], end: [this.name, standing, through + 1] });
  }
}
