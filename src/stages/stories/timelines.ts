import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Position, Story, StoryPlace } from "./story.js";

/** Which documents each story holds, in order of time, with copies folded under their original. */
export class Timelines {
  readonly #members: Table<number, [story: number, text: number, source: string, time: number]>;
  readonly #texts: Table<[text: number, ...Position], true>;
  /** The document from the site that made a text, where that is known. */
  readonly #makers: Table<number, number>;
  readonly #reports: Table<[story: number, ...Position], true>;
  readonly #reportsBySource: Table<[story: number, source: string], number>;

  constructor(database: Database) {
    this.#members = database.table("stories.members");
    this.#texts = database.table("stories.texts");
    this.#makers = database.table("stories.makers");
    this.#reports = database.table("stories.reports");
    this.#reportsBySource = database.table("stories.sources");
  }

  memberOf(document: number): StoryPlace | undefined {
    const row = this.#members.get(document);
    return row && { document, story: row[0], text: row[1], source: row[2], time: row[3] };
  }

  *storiesByDocument(): Generator<[document: number, story: number]> {
    for (const { key, value } of this.#members.scan()) yield [key, value[0]];
  }

  /** The originals, earliest first. */
  reportsOf(story: number, limit?: number, from?: Position): StoryPlace[] {
    return this.#membersAt(this.#reports.keys({ prefix: [story], start: from && [story, ...from], limit }));
  }

  /** The documents that share a text: the original, then its copies. */
  withText(text: number, limit?: number): StoryPlace[] {
    const byTime = this.#membersAt(this.#texts.keys({ prefix: [text], limit }));
    const maker = this.#makers.get(text);
    const original = maker === undefined ? undefined : this.memberOf(maker);
    return original ? [original, ...byTime.filter(({ document }) => document !== maker)].slice(0, limit) : byTime;
  }

  originalOf(text: number): StoryPlace | undefined {
    return this.withText(text, 1)[0];
  }

  /** The earliest report of each of a story's sources, in order. */
  firstOfEachSource({ id, sources }: Story): StoryPlace[] {
    const bySource = new Map<string, StoryPlace>();
    for (const [, , document] of this.#reports.keys({ prefix: [id] })) {
      const member = this.memberOf(document);
      if (member && !bySource.has(member.source)) bySource.set(member.source, member);
      if (bySource.size === sources) break;
    }
    return [...bySource.values()];
  }

  /** Gives the story with its counts brought up to date, as `remove` does. */
  add(tx: Transaction, story: Story, member: StoryPlace, isNewText: boolean): Story {
    const { text, source, time, document } = member;
    const before = isNewText ? undefined : this.originalOf(text);
    this.#members.put(tx, document, [story.id, text, source, time]);
    this.#texts.put(tx, [text, time, document], true);
    return this.#recount(
      tx,
      { ...story, documents: story.documents + 1 },
      before,
      before ? this.originalOf(text) : member,
    );
  }

  remove(tx: Transaction, story: Story, { text, time, document }: StoryPlace): Story {
    const before = this.originalOf(text);
    this.#members.remove(tx, document);
    if (this.#makers.get(text) === document) this.#makers.remove(tx, text);
    this.#texts.remove(tx, [text, time, document]);
    return this.#recount(tx, { ...story, documents: story.documents - 1 }, before, this.originalOf(text));
  }

  /** Gives both stories with their counts brought up to date. */
  move(tx: Transaction, texts: number[], source: Story, target: Story): [Story, Story] {
    let [from, to] = [source, target];
    for (const text of texts) {
      const holders = this.withText(text);
      for (const holder of holders) this.#members.put(tx, holder.document, [to.id, text, holder.source, holder.time]);
      from = this.#recount(tx, { ...from, documents: from.documents - holders.length }, holders[0], undefined);
      to = this.#recount(tx, { ...to, documents: to.documents + holders.length }, undefined, holders[0]);
    }
    return [from, to];
  }

  /** Makes a member the original of its text, whatever the dates say. */
  credit(tx: Transaction, story: Story, maker: StoryPlace): Story {
    const before = this.originalOf(maker.text);
    this.#makers.put(tx, maker.text, maker.document);
    return this.#recount(tx, { ...story }, before, maker);
  }

  *verifyMakers(): Generator<string> {
    for (const { key: text, value: document } of this.#makers.scan()) {
      if (this.memberOf(document)?.text !== text)
        yield `Document ${document} is the original of a text that it does not have.`;
    }
  }

  /** A change can make another document the original: a copy is often seen before the report that it repeats. */
  #recount(tx: Transaction, story: Story, before: StoryPlace | undefined, after: StoryPlace | undefined): Story {
    if (before?.document === after?.document) return story;
    if (before) this.#count(tx, story, before, -1);
    if (after) this.#count(tx, story, after, 1);
    if (!before && after) return { ...story, updated: Math.max(story.updated, after.time) };
    const [latest] = this.#reports.keys({ prefix: [story.id], reverse: true, limit: 1 });
    return { ...story, updated: latest?.[1] ?? story.updated };
  }

  #count(tx: Transaction, story: Story, { time, document, source }: StoryPlace, change: 1 | -1): void {
    if (change > 0) this.#reports.put(tx, [story.id, time, document], true);
    else this.#reports.remove(tx, [story.id, time, document]);
    const before = this.#reportsBySource.get([story.id, source]) ?? 0;
    const after = before + change;
    if (after > 0) this.#reportsBySource.put(tx, [story.id, source], after);
    else this.#reportsBySource.remove(tx, [story.id, source]);
    story.reports += change;
    story.sources += Math.sign(after) - Math.sign(before);
  }

  #membersAt(keys: Iterable<[number, ...Position]>): StoryPlace[] {
    return [...keys].flatMap(([, , document]) => this.memberOf(document) ?? []);
  }
}
