import type { Inbox } from "../../corpus/inbox/inbox.js";
import type { Part } from "../../corpus/retention/part.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { Affairs, type Filing } from "./affairs/affairs.js";
import { Changes } from "./by-hand/changes.js";
import {
  type Centroid,
  centroidOf,
  type PackedCentroid,
  packCentroid,
  unpackCentroid,
  withReport,
} from "./centroid.js";
import { ClueIndex } from "./clue-index.js";
import { Corroborations } from "./corroborations.js";
import { type PackedProfile, type Profile, packProfile, unpackProfile } from "./profile.js";
import { Stances } from "./stances.js";
import type { Position, Story, StoryPlace } from "./story.js";
import { Successors } from "./successors.js";
import { Timelines } from "./timelines.js";

/** Most stories have one source, so those with at least two and three have lists of their own. */
const LISTS = 3;

/** The stories of a store. Nothing is kept in memory, so a restart or another process sees the same. */
export class Stories implements Part {
  readonly clues: ClueIndex;
  readonly timelines: Timelines;
  readonly affairs: Affairs;
  readonly stances: Stances;
  readonly changes: Changes;
  readonly corroborations: Corroborations;
  readonly #successors: Successors;
  readonly #stories: Table<number, Story>;
  readonly #centroids: Table<number, PackedCentroid>;
  readonly #profiles: Table<number, PackedProfile>;
  readonly #byActivity: Table<[fewestSources: number, ...Position], number>;

  constructor(database: Database, inbox: Inbox) {
    this.clues = new ClueIndex(database);
    this.timelines = new Timelines(database);
    this.affairs = new Affairs(database);
    this.changes = new Changes(database);
    this.corroborations = new Corroborations(database);
    this.#successors = new Successors(database, "stories");
    this.stances = new Stances(database, inbox, this.affairs, this.#successors);
    this.#stories = database.table("stories");
    this.#centroids = database.table("stories.centroids");
    this.#profiles = database.table("stories.profiles");
    this.#byActivity = database.table("stories.activity");
  }

  get size(): number {
    return this.#stories.size;
  }

  get(id: number): Story | undefined {
    return this.#stories.get(id);
  }

  /** The number that a story goes by today: another, if it has been joined to one. */
  resolve(id: number): number {
    return this.#successors.resolve(id);
  }

  /** Whether the user has changed, followed or muted it. Its reports then stay in it, however they are edited. */
  isSettled(id: number): boolean {
    return this.changes.of(id).length > 0 || this.stances.get({ kind: "story", id }) !== undefined;
  }

  /** The story's id as events and exports give it. Unset until the stories stage has seen the document. */
  storyOf(document: number): string | undefined {
    return this.timelines.memberOf(document)?.story.toString();
  }

  /** The document that this one copies, word for word or nearly. */
  originalOf(document: number): number | undefined {
    const member = this.timelines.memberOf(document);
    const original = member && this.timelines.originalOf(member.text)?.document;
    return original === document ? undefined : original;
  }

  profileOf(document: number): Profile | undefined {
    const packed = this.#profiles.get(document);
    return packed && unpackProfile(packed);
  }

  /** The centroid of a member's story. Most stories have a single text, and store none: its profile says it all. */
  centroidOf({ story, document }: StoryPlace): Centroid | undefined {
    const packed = this.#centroids.get(story);
    if (packed) return unpackCentroid(packed);
    const profile = this.profileOf(document);
    return profile && centroidOf(profile);
  }

  /** Latest activity first, and lazily: never hold it across an `await`. */
  *newest(fewestSources: number, from?: Position): Generator<Story> {
    const list = Math.min(fewestSources, LISTS);
    const range = { prefix: [list], start: from && [list, ...from], reverse: true };
    for (const { key, value: sources } of this.#byActivity.entries(range)) {
      const story = sources >= fewestSources && this.get(key[2]);
      if (story) yield story;
    }
  }

  /** Adds a document to the story that `member` names, which is opened if it is new. */
  add(tx: Transaction, member: StoryPlace, profile: Profile): Story {
    const { story: id, document, text, time } = member;
    const story = this.get(id) ?? { id, documents: 0, reports: 0, sources: 0, updated: time };
    const isNewText = text === profile.revision;
    const [first] = isNewText && story.reports > 0 ? this.timelines.reportsOf(id, 1) : [];
    const centroid = first && this.centroidOf(first);
    if (centroid) this.#centroids.put(tx, id, packCentroid(withReport(centroid, profile)));
    this.refile(tx, document, profile);
    return this.#replace(tx, story, this.timelines.add(tx, story, member, isNewText));
  }

  credit(tx: Transaction, story: Story, maker: StoryPlace): Story {
    return this.#replace(tx, story, this.timelines.credit(tx, story, maker));
  }

  /** From now on the document is found and compared by this profile. */
  refile(tx: Transaction, document: number, profile: Profile): void {
    this.#unfile(tx, document);
    this.#profiles.put(tx, document, packProfile(profile));
    this.clues.add(tx, document, profile);
  }

  markCorroborated(tx: Transaction, id: number, time: number | undefined): void {
    const story = this.get(id);
    if (story) this.#stories.put(tx, id, { ...story, corroborated: time });
  }

  /** Puts a story in an affair or takes it out. It is muted with its affair. */
  fileUnder(tx: Transaction, story: number, filing: Filing): void {
    this.affairs.file(tx, story, filing, this.timelines.reportsOf(story, 1)[0]?.time);
    const { updated = 0 } = this.get(story) ?? {};
    if (typeof filing === "number")
      this.affairs.update(tx, filing, (affair) => ({ updated: Math.max(affair.updated, updated) }));
    this.stances.apply(tx, story);
  }

  /** Moves reports with their copies to another story, which is opened if need be. A story left empty leads to that. */
  move(tx: Transaction, texts: number[], from: number, to: number): Story {
    const source = this.get(from) as Story;
    const target = this.get(to) ?? { id: to, documents: 0, reports: 0, sources: 0, updated: 0 };
    const [left, grown] = this.timelines.move(tx, texts, source, target);
    this.#successors.remove(tx, to);
    this.#replace(tx, source, left);
    this.#replace(tx, target, grown);
    for (const { id } of [left, grown].filter(({ documents }) => documents > 0)) {
      this.#sumUp(tx, id);
      this.fileUnder(tx, id, this.affairs.filingOf(id));
    }
    this.closeIfEmpty(tx, from, to);
    return grown;
  }

  /** Takes a document out, to place it anew. `closeIfEmpty` must follow. */
  remove(tx: Transaction, member: StoryPlace): void {
    const story = this.get(member.story);
    if (!story) return;
    this.#unfile(tx, member.document);
    this.#replace(tx, story, this.timelines.remove(tx, story, member));
  }

  /** Frees what is kept about a story whose last document has left. Its numbers lead to `successor`, or nowhere. */
  closeIfEmpty(tx: Transaction, id: number, successor?: number): void {
    if (this.#stories.has(id)) return;
    this.affairs.file(tx, id, undefined);
    this.stances.set(tx, { kind: "story", id }, undefined);
    if (successor !== undefined) {
      this.#successors.add(tx, id, successor);
      this.stances.apply(tx, successor);
      return;
    }
    for (const number of this.#successors.numbersOf(id)) {
      this.changes.forget(tx, number);
      this.#successors.remove(tx, number);
    }
  }

  /** A story goes with its last document. */
  forget(tx: Transaction, document: number): void {
    this.corroborations.forget(tx, document);
    const member = this.timelines.memberOf(document);
    if (!member) return;
    this.remove(tx, member);
    this.closeIfEmpty(tx, member.story);
  }

  /** An affair goes once it has no stories, unless the user follows or has muted it. */
  expire(tx: Transaction, before: number): boolean {
    for (const { id, stories } of this.affairs.quietSince(before)) {
      if (stories === 0 && !this.stances.get({ kind: "affair", id })) this.affairs.close(tx, id);
    }
    return false;
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const [document, story] of this.timelines.storiesByDocument()) {
      if (!isStored(document)) yield `Story ${story} holds document ${document}, which is not stored.`;
      if (!this.#stories.has(story)) yield `Document ${document} belongs to story ${story}, which is not stored.`;
      if (!this.#profiles.has(document)) yield `Document ${document} of story ${story} has no profile.`;
    }
    yield* this.timelines.verifyMakers();
    for (const { key: id, value: story } of this.#stories.scan()) {
      const found = this.timelines.reportsOf(id, story.reports + 1).length;
      if (found !== story.reports) yield `Story ${id} counts ${story.reports} reports, but lists ${found}.`;
    }
    const hasStory = (id: number): boolean => this.#stories.has(id);
    yield* this.#successors.verify(hasStory, "story");
    yield* this.affairs.verify(hasStory);
    yield* this.changes.verify((id) => hasStory(this.resolve(id)));
    yield* this.stances.verify(({ kind, id }) =>
      kind === "story" ? hasStory(id) : this.affairs.get(id) !== undefined,
    );
  }

  /** Makes a story's centroid anew, from its reports in the order of their coming. */
  #sumUp(tx: Transaction, id: number): void {
    const reports = this.timelines.reportsOf(id).sort((a, b) => a.text - b.text);
    const [first, ...rest] = reports.flatMap(({ document }) => this.profileOf(document) ?? []);
    if (first && rest.length > 0) this.#centroids.put(tx, id, packCentroid(rest.reduce(withReport, centroidOf(first))));
    else this.#centroids.remove(tx, id);
  }

  #unfile(tx: Transaction, document: number): void {
    const profile = this.profileOf(document);
    if (!profile) return;
    this.clues.remove(tx, document, profile);
    this.#profiles.remove(tx, document);
  }

  #replace(tx: Transaction, before: Story, after: Story): Story {
    const { id } = after;
    for (let list = 1; list <= LISTS; list++) {
      if (list <= before.sources) this.#byActivity.remove(tx, [list, before.updated, id]);
      if (list <= after.sources) this.#byActivity.put(tx, [list, after.updated, id], after.sources);
    }
    if (after.documents > 0) this.#stories.put(tx, id, after);
    else for (const table of [this.#stories, this.#centroids]) table.remove(tx, id);
    return after;
  }
}
