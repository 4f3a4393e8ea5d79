import type { Inbox } from "../../corpus/inbox/inbox.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Affairs } from "./affairs/affairs.js";
import type { Successors } from "./successors.js";

export const STANCES = ["follow", "mute"] as const;
export type Stance = (typeof STANCES)[number];

/** What can be followed or muted. */
export interface Matter {
  kind: "story" | "affair";
  id: number;
}

export interface StanceTaken {
  stance: Stance;
  time: number;
  /** The last revision that had been placed. The user is taken to know the reports up to it. */
  revision: number;
  /** How many documents have come since. */
  reports: number;
}

/** What the user follows and has muted. It keeps the inbox's muted shelf in step. */
export class Stances {
  readonly #stances: Table<[Matter["kind"], id: number], StanceTaken>;

  constructor(
    database: Database,
    private readonly inbox: Inbox,
    private readonly affairs: Affairs,
    private readonly successors: Successors,
  ) {
    this.#stances = database.table("stories.stances");
  }

  get({ kind, id }: Matter): StanceTaken | undefined {
    return this.#stances.get([kind, id]);
  }

  /** The one that holds for a story: its own, or else its affair's. */
  of(story: number): (StanceTaken & Matter) | undefined {
    const own = this.get({ kind: "story", id: story });
    if (own) return { ...own, kind: "story", id: story };
    const id = this.affairs.affairOf(story);
    const shared = id === undefined ? undefined : this.get({ kind: "affair", id });
    return shared && id !== undefined ? { ...shared, kind: "affair", id } : undefined;
  }

  all(): (StanceTaken & Matter)[] {
    return Array.from(this.#stances.entries(), ({ key: [kind, id], value }) => ({ ...value, kind, id }));
  }

  set(tx: Transaction, { kind, id }: Matter, taken: StanceTaken | undefined): void {
    if (taken) this.#stances.put(tx, [kind, id], taken);
    else this.#stances.remove(tx, [kind, id]);
    for (const story of kind === "story" ? [id] : this.affairs.storiesOf(id)) this.apply(tx, story);
  }

  /** For a story that has changed its affair or taken over another's number. */
  apply(tx: Transaction, story: number): void {
    const isMuted = this.of(story)?.stance === "mute";
    for (const number of this.successors.numbersOf(story)) this.inbox.setMuted(tx, number, isMuted);
  }

  countReport(tx: Transaction, story: number): void {
    const found = this.of(story);
    if (!found) return;
    const { kind, id, ...taken } = found;
    this.#stances.put(tx, [kind, id], { ...taken, reports: taken.reports + 1 });
  }

  *verify(exists: (matter: Matter) => boolean): Generator<string> {
    for (const { kind, id, stance } of this.all()) {
      if (!exists({ kind, id })) yield `The user chose to ${stance} ${kind} ${id}, which is not stored.`;
      for (const story of kind === "story" ? [id] : this.affairs.storiesOf(id)) {
        if (this.inbox.isMuted(story) !== (this.of(story)?.stance === "mute"))
          yield `The inbox is wrong about whether story ${story} is muted.`;
      }
    }
  }
}
