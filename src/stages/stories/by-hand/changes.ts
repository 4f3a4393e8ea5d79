import type { Entry, StoryNews } from "../../../corpus/inbox/entry.js";
import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Filing } from "../affairs/affairs.js";
import type { StanceTaken } from "../stances.js";
import type { JoinedAffairs } from "./join-affairs.js";

/** What a change may alter about a story, beside its reports. */
export interface Standing {
  corroborated?: number;
  stance?: StanceTaken;
  filing: Filing;
  entry?: Entry<StoryNews>;
}

/** Something that the user did to stories, with what it takes to undo it. */
export interface Change {
  change: number;
  time: number;
  /** To "file" is to put a story in an affair, or take it out. */
  action: "split" | "join" | "file" | "join-affairs";
  /** The story that is there before and after, and then the one that was split off or joined to it. */
  stories: [number] | [kept: number, other: number];
  /** The texts that went from one to the other. */
  texts: number[];
  /** Of each of `stories`. */
  before: Standing[];
  after: Standing[];
  /** If affairs were joined. `stories` is then the latest story that moved. */
  affairs?: JoinedAffairs;
}

/** The changes by hand that stand. They last as long as their stories do. */
export class Changes {
  readonly #changes: Table<number, Change>;
  readonly #byStory: Table<[story: number, change: number], true>;
  readonly #meta: Table<"last-story-change", number>;

  constructor(database: Database) {
    this.#changes = database.table("stories.changes");
    this.#byStory = database.table("stories.changes.by-story");
    this.#meta = database.table("meta");
  }

  nextNumber(tx: Transaction): number {
    const next = (this.#meta.get("last-story-change") ?? 0) + 1;
    this.#meta.put(tx, "last-story-change", next);
    return next;
  }

  get(change: number): Change | undefined {
    return this.#changes.get(change);
  }

  /** The latest first. */
  newest(limit: number, from?: number): Change[] {
    return this.#changes.values({ start: from, reverse: true, limit });
  }

  /** Their numbers, the latest first. */
  of(story: number): number[] {
    return Array.from(this.#byStory.keys({ prefix: [story], reverse: true }), ([, change]) => change);
  }

  add(tx: Transaction, change: Change): void {
    this.#changes.put(tx, change.change, change);
    for (const story of change.stories) this.#byStory.put(tx, [story, change.change], true);
  }

  remove(tx: Transaction, { change, stories }: Change): void {
    this.#changes.remove(tx, change);
    for (const story of stories) this.#byStory.remove(tx, [story, change]);
  }

  /** A change goes with the last of its stories. */
  forget(tx: Transaction, story: number): void {
    for (const change of this.of(story)) {
      this.#byStory.remove(tx, [story, change]);
      if (!this.get(change)?.stories.some((other) => this.#byStory.has([other, change])))
        this.#changes.remove(tx, change);
    }
  }

  *verify(hasStory: (story: number) => boolean): Generator<string> {
    for (const { key } of this.#byStory.scan()) {
      if (!hasStory(key[0]) || !this.#changes.has(key[1]))
        yield `Change ${key[1]} or its story ${key[0]} is not stored.`;
    }
  }
}
