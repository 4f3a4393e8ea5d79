import { digest } from "../../core/hash.js";
import { DAY } from "../../core/time.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { TopicSettings } from "../topic-settings.js";
import type { Reviews } from "./reviews.js";

/** A wording that is back this soon was changed by mistake. After that, what it would have matched was not wanted. */
const TIME_TO_UNDO = DAY;
const WORDINGS_KEPT = 20;

/** What is left to judge: the revisions above `after`, up to and including `through`. */
export interface LookBack {
  topics: string[];
  after: number;
  through: number;
  /** The topics missed these revisions while they were out of the config, so what they match is news, not backlog. */
  wasMissed?: boolean;
}

/** What a topic has yet to make up for. */
interface Arrears {
  /** The last revision that it judged before it left the config. */
  leftAt?: number;
  /** Its recent wordings, each with the last revision that it judged, and the time at which it was replaced. */
  former: { wording: string; leftAt: number; time: number }[];
}

/** Remembers how each topic was worded and where it left off, so that one which comes back goes on from there. */
export class TopicHistory {
  readonly #wordings: Table<["topic-wording", topic: string], string>;
  readonly #arrears: Table<["topic-arrears", topic: string], Arrears>;

  constructor(
    database: Database,
    private readonly reviews: Reviews,
  ) {
    this.#wordings = database.table("meta");
    this.#arrears = database.table("meta");
  }

  /** Takes note of the config's topics, and gives the looks back that are due. A new wording has all of the store as backlog. */
  adopt(tx: Transaction, topics: Record<string, TopicSettings>, through: number, now: number): LookBack[] {
    for (const [, name] of [...this.#wordings.keys({ prefix: ["topic-wording"] })]) {
      if (!Object.hasOwn(topics, name)) this.leave(tx, name, through);
    }
    // Topics that look at the same revisions do so together, and each is read once.
    const due = new Map<number, LookBack>();
    for (const [name, settings] of Object.entries(topics)) {
      const after = this.#enter(tx, name, wordingOf(settings), through, now);
      if (after < through)
        due.set(after, { after, through, wasMissed: true, topics: [...(due.get(after)?.topics ?? []), name] });
    }
    return [...due.values()];
  }

  /** The topic has left the config, and has judged the revisions up to this position. */
  leave(tx: Transaction, name: string, position: number): void {
    const { leftAt, former } = this.#arrearsOf(name);
    if (leftAt === undefined || position < leftAt)
      this.#arrears.put(tx, ["topic-arrears", name], { leftAt: position, former });
  }

  /** Gives the last revision that the topic has not missed. */
  #enter(tx: Transaction, name: string, wording: string, through: number, now: number): number {
    const last = this.#wordings.get(["topic-wording", name]);
    const arrears = this.#arrearsOf(name);
    if (last === wording && arrears.leftAt === undefined) return through;

    const leftAt = arrears.leftAt ?? through;
    const recent = arrears.former.filter(({ time }) => now - time < TIME_TO_UNDO);
    const undone = recent.find((former) => former.wording === wording);
    const former = recent.filter((other) => other !== undone);
    if (last && last !== wording) former.push({ wording: last, leftAt, time: now });
    this.#wordings.put(tx, ["topic-wording", name], wording);
    this.#arrears.put(tx, ["topic-arrears", name], { former: former.slice(-WORDINGS_KEPT) });

    if (last !== wording) this.reviews.setBacklog(tx, name, through);
    return Math.min(leftAt, undone?.leftAt ?? leftAt);
  }

  #arrearsOf(name: string): Arrears {
    return this.#arrears.get(["topic-arrears", name]) ?? { former: [] };
  }
}

export function wordingOf({ query, examples, labels, threshold, match }: TopicSettings): string {
  return digest(JSON.stringify([query, examples, labels, match === "mention" ? match : threshold]));
}
