import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Vector } from "../../vector.js";
import type { Position } from "../story.js";
import { Successors } from "../successors.js";

/** Stories that continue each other. */
export interface Affair {
  id: number;
  stories: number;
  /** The time of its latest report. */
  updated: number;
  /** The user's own. */
  name?: string;
  /** How many stories the user has put in. With any, it is never merged with another. */
  filedByHand?: number;
}

/** A story's affair, or "apart" if the user has taken it out of one. Unset, it may still join any. */
export type Filing = number | "apart" | undefined;

/** The affairs of a store, each with its stories in order of time. */
export class Affairs {
  readonly successors: Successors;
  readonly #affairs: Table<number, Affair>;
  readonly #themes: Table<number, [ids: Uint32Array, weights: Float32Array]>;
  readonly #filings: Table<number, [affair: number | "apart", time: number]>;
  readonly #timelines: Table<[affair: number, ...Position], true>;
  readonly #byActivity: Table<Position, true>;
  readonly #meta: Table<"last-affair", number>;

  constructor(database: Database) {
    this.successors = new Successors(database, "affairs");
    this.#affairs = database.table("affairs");
    this.#themes = database.table("affairs.themes");
    this.#filings = database.table("affairs.filings");
    this.#timelines = database.table("affairs.timelines");
    this.#byActivity = database.table("affairs.activity");
    this.#meta = database.table("meta");
  }

  get(id: number): Affair | undefined {
    return this.#affairs.get(id);
  }

  filingOf(story: number): Filing {
    return this.#filings.get(story)?.[0];
  }

  affairOf(story: number): number | undefined {
    const filing = this.filingOf(story);
    return filing === "apart" ? undefined : filing;
  }

  /** What it is about: the sum of its reports' profiles, in which the older fade. */
  themeOf(id: number): Vector | undefined {
    const packed = this.#themes.get(id);
    return packed && { ids: packed[0], weights: packed[1] };
  }

  storiesOf(id: number): number[] {
    return this.timeline(id).map(([, story]) => story);
  }

  /** At most this many, spread evenly over its timeline. */
  someStoriesOf(id: number, most: number): number[] {
    return this.storiesOf(id).filter((_, at, all) => at % Math.ceil(all.length / most) === 0);
  }

  /** Its stories by the time at which they began. */
  timeline(id: number, { from, ...range }: { from?: Position; limit?: number; reverse?: boolean } = {}): Position[] {
    const keys = this.#timelines.keys({ ...range, prefix: [id], start: from && [id, ...from] });
    return Array.from(keys, ([, ...position]) => position);
  }

  /** Latest activity first, and lazily: never hold it across an `await`. */
  *newest(from?: Position): Generator<Affair> {
    for (const [, id] of this.#byActivity.keys({ start: from, reverse: true })) yield this.get(id) as Affair;
  }

  /** Those with most stories first, from the one with this many and this number. */
  largest([stories, id]: Position = [Number.POSITIVE_INFINITY, 0]): Affair[] {
    return this.#affairs
      .values()
      .filter((affair) => affair.stories < stories || (affair.stories === stories && affair.id <= id))
      .sort((a, b) => b.stories - a.stories || b.id - a.id);
  }

  /** Those whose latest report is older than this. */
  quietSince(time: number): Affair[] {
    return Array.from(this.#byActivity.keys({ end: [time] }), ([, id]) => this.get(id) as Affair);
  }

  open(tx: Transaction, theme: Vector, updated: number): number {
    const id = (this.#meta.get("last-affair") ?? 0) + 1;
    this.#meta.put(tx, "last-affair", id);
    this.#replace(tx, id, { id, stories: 0, updated });
    this.setTheme(tx, id, theme);
    return id;
  }

  /** Brings back one that was joined to another, as yet without its stories. */
  reopen(tx: Transaction, affair: Affair, theme: Vector): void {
    this.successors.remove(tx, affair.id);
    this.#replace(tx, affair.id, { ...affair, stories: 0 });
    this.setTheme(tx, affair.id, theme);
  }

  setTheme(tx: Transaction, id: number, { ids, weights }: Vector): void {
    this.#themes.put(tx, id, [ids, weights]);
  }

  update(tx: Transaction, id: number, change: (affair: Affair) => Partial<Affair>): void {
    const affair = this.get(id);
    if (affair) this.#replace(tx, id, { ...affair, ...change(affair) });
  }

  /** `began` is the time of the story's first report. */
  file(tx: Transaction, story: number, filing: Filing, began = 0): void {
    const [former, time = 0] = this.#filings.get(story) ?? [];
    if (typeof former === "number") {
      this.#timelines.remove(tx, [former, time, story]);
      this.update(tx, former, ({ stories }) => ({ stories: stories - 1 }));
    }
    if (filing === undefined) this.#filings.remove(tx, story);
    else this.#filings.put(tx, story, [filing, began]);
    if (typeof filing !== "number") return;
    this.#timelines.put(tx, [filing, began, story], true);
    this.update(tx, filing, ({ stories, updated }) => ({ stories: stories + 1, updated: Math.max(updated, began) }));
  }

  /** For one that has no stories left. Its numbers then lead to `successor`, or nowhere. */
  close(tx: Transaction, id: number, successor?: number): void {
    this.#replace(tx, id, undefined);
    this.#themes.remove(tx, id);
    if (successor !== undefined) this.successors.add(tx, id, successor);
    else for (const former of this.successors.numbersOf(id)) this.successors.remove(tx, former);
  }

  *verify(hasStory: (story: number) => boolean): Generator<string> {
    for (const { key: story, value } of this.#filings.scan()) {
      const [affair, time] = value;
      if (!hasStory(story)) yield `The affairs know of story ${story}, which is not stored.`;
      if (affair !== "apart" && !(this.#affairs.has(affair) && this.#timelines.has([affair, time, story])))
        yield `Story ${story} is missing from its affair ${affair}.`;
    }
    for (const { key: id, value: affair } of this.#affairs.scan()) {
      const found = this.timeline(id).length;
      if (found !== affair.stories) yield `Affair ${id} counts ${affair.stories} stories, but lists ${found}.`;
    }
    yield* this.successors.verify((id) => this.#affairs.has(id), "affair");
  }

  #replace(tx: Transaction, id: number, after: Affair | undefined): void {
    const before = this.get(id);
    if (before?.updated !== after?.updated) {
      if (before) this.#byActivity.remove(tx, [before.updated, id]);
      if (after) this.#byActivity.put(tx, [after.updated, id], true);
    }
    if (after) this.#affairs.put(tx, id, after);
    else this.#affairs.remove(tx, id);
  }
}
