import { UsageError } from "../../core/errors.js";
import { mapTexts } from "../../corpus/secrets/masks.js";
import type { Choice } from "../../stages/stories/by-hand/choice.js";
import { type ChangeRequest, refusalOf } from "../../stages/stories/by-hand/request.js";
import type { Comparison } from "../../stages/stories/compare/compare.js";
import type { Matter, Stance } from "../../stages/stories/stances.js";
import { storiesView } from "../../stages/stories/view.js";
import { topicsView } from "../../stages/topics/view.js";
import { affairRef, type StorySummary, storySummary } from "../queries/stories.js";
import {
  type AffairOptions,
  type AffairSummary,
  affairSummary,
  affairTimeline,
  listAffairs,
  type TimelineOptions,
  titleOf,
} from "../queries/stories-affairs.js";
import {
  type Followed,
  findMatter,
  listChanges,
  listFollowed,
  numberIn,
  type StoryChange,
  shownChange,
} from "../queries/stories-by-hand.js";
import { compareStory } from "../queries/stories-comparison.js";
import type { Decided, Verbs } from "./verbs.js";
import type { Writer } from "./writer.js";

export const LONGEST_AFFAIR_NAME = 200;

/** A story's or an affair's number, or the address of a report in it. */
type Named = string | number;

export type MatterName = { story: Named } | { affair: Named };
export type StanceDecided = Decided & { kind: Matter["kind"]; id: string; title: string; stance?: Stance };
/** Until it is `done`, only its number is known. */
export type ChangeDecided = Decided & Pick<StoryChange, "change"> & Partial<StoryChange>;

type Unnumbered<Request> = Request extends unknown ? Omit<Request, "change"> : never;

/** Stories and affairs: reading them, following and muting them, and changing them by hand. */
export class StoryVerbs {
  /** @internal */
  constructor(
    private readonly verbs: Verbs,
    private readonly writer: Writer,
  ) {}

  async get(story: Named): Promise<StorySummary> {
    return this.#masked(storySummary(this.verbs.views, await this.#idOf("story", story)) as StorySummary);
  }

  /** What its independent sources agree on, what only one says, and where their figures differ. */
  async compare(story: Named): Promise<Comparison> {
    return this.#masked(compareStory(this.verbs.views, await this.#idOf("story", story)) as Comparison);
  }

  /** By default the latest activity first. */
  affairs(options?: AffairOptions): ReturnType<typeof listAffairs> {
    return this.#masked(listAffairs(this.verbs.views, options));
  }

  /** An affair, with a page of its stories and their developments. */
  async timeline(
    affair: Named,
    options?: TimelineOptions,
  ): Promise<{ affair: AffairSummary } & ReturnType<typeof affairTimeline>> {
    const [id, { views }] = [await this.#idOf("affair", affair), this.verbs];
    return this.#masked({ affair: affairSummary(views, id) as AffairSummary, ...affairTimeline(views, id, options) });
  }

  /** What is followed and muted. */
  following(): Followed[] {
    return this.#masked(listFollowed(this.verbs.views));
  }

  /** The changes by hand that stand, the latest first. */
  changes(limit = 100): StoryChange[] {
    return this.#masked(listChanges(this.verbs.views, { limit }).changes);
  }

  /** Its new stories and developments give alerts, whether or not a topic matches. */
  follow(matter: MatterName): Promise<StanceDecided> {
    return this.take(matter, "follow");
  }

  /** It gives no alerts, and leaves the inbox, briefs and digests. */
  mute(matter: MatterName): Promise<StanceDecided> {
    return this.take(matter, "mute");
  }

  unfollow(matter: MatterName): Promise<StanceDecided> {
    return this.take(matter, undefined, "follow");
  }

  unmute(matter: MatterName): Promise<StanceDecided> {
    return this.take(matter, undefined, "mute");
  }

  /** Makes a story of their own of these reports, with their copies. It is the answer's `other`. */
  async split(urls: string[]): Promise<ChangeDecided> {
    const documents: number[] = [];
    for (const url of urls) {
      const stored = this.verbs.views.corpus.documents.find(await this.verbs.realAddress(url));
      if (!stored) throw new UsageError("unknown-document", `${url} is not stored`);
      documents.push(stored.id);
    }
    if (urls[0] === undefined) throw new UsageError("bad-change", "choose the reports to split off");
    return this.#change({ action: "split", story: await this.#find("story", urls[0]), documents });
  }

  /** The first story's number then leads to the second. */
  async join(story: Named, into: Named): Promise<ChangeDecided> {
    return this.#change({
      action: "join",
      story: await this.#find("story", story),
      into: await this.#find("story", into),
    });
  }

  /** Without an affair, the story begins a new one. */
  async putInAffair(story: Named, affair?: Named): Promise<ChangeDecided> {
    const id = affair === undefined ? "new" : await this.#find("affair", affair);
    return this.#change({ action: "file", story: await this.#find("story", story), affair: id });
  }

  /** It joins no affair by itself again. */
  async takeOutOfAffair(story: Named): Promise<ChangeDecided> {
    return this.#change({ action: "file", story: await this.#find("story", story), affair: "apart" });
  }

  /** The first affair's number then leads to the second. */
  async joinAffairs(affair: Named, into: Named): Promise<ChangeDecided> {
    return this.#change({
      action: "join-affairs",
      affair: await this.#find("affair", affair),
      into: await this.#find("affair", into),
    });
  }

  /** Without a name, it goes by its headlines again. */
  async renameAffair(affair: Named, name?: string): Promise<Decided & { affair: string; name: string }> {
    const own = name?.replace(/\s+/g, " ").trim() || undefined;
    if (own && own.length > LONGEST_AFFAIR_NAME)
      throw new UsageError("bad-name", `a name has at most ${LONGEST_AFFAIR_NAME} characters`);
    const id = await this.#find("affair", affair);
    const done = await this.#choose({ affair: id, name: own });
    return { done, affair: String(id), name: own ?? this.#titleOf({ kind: "affair", id }) };
  }

  /** Takes back a split, a join or a change of affair: by default the latest. */
  async undo(change?: number): Promise<ChangeDecided> {
    this.writer.requireOpen();
    const { views } = this.verbs;
    const found = change === undefined ? views.stories.changes.newest(1)[0] : views.stories.changes.get(change);
    if (!found)
      throw new UsageError(
        "unknown-change",
        change === undefined ? "there is nothing to undo" : `there is no change ${change}`,
      );
    const shown = this.#masked(shownChange(views, found));
    return { ...shown, done: await this.#request({ action: "undo", change: found.change }) };
  }

  /** @internal `former` is the stance that is to end, if it matters which. */
  async take(name: MatterName, stance: Stance | undefined, former?: Stance): Promise<StanceDecided> {
    const [kind, named] = "story" in name ? (["story", name.story] as const) : (["affair", name.affair] as const);
    const matter = { kind, id: await this.#find(kind, named) };
    const { stances } = this.verbs.views.stories;
    if (former && stances.get(matter)?.stance !== former) {
      const state = former === "mute" ? "muted" : "followed";
      const shared = kind === "story" ? stances.of(matter.id) : undefined;
      const cause =
        shared?.stance === former ? `is ${state} with its affair: un${former} affair ${shared.id}` : `is not ${state}`;
      throw new UsageError(`not-${state}`, `${kind} ${matter.id} ${cause}`);
    }
    return {
      kind,
      id: String(matter.id),
      title: this.#titleOf(matter),
      stance,
      done: await this.#choose({ matter, stance }),
    };
  }

  #choose(choice: Choice): Promise<boolean> {
    return this.verbs.decide(storiesView.name, choice);
  }

  async #change(request: Unnumbered<ChangeRequest>): Promise<ChangeDecided> {
    this.#check({ ...request, change: 0 });
    const change = this.writer.database.write((tx) => this.verbs.views.stories.changes.nextNumber(tx));
    const done = await this.#request({ ...request, change });
    const made = this.verbs.views.stories.changes.get(change);
    return { change, done, ...(made && this.#masked(shownChange(this.verbs.views, made))) };
  }

  async #request(request: ChangeRequest): Promise<boolean> {
    this.#check(request);
    const done = await this.verbs.decide(topicsView.name, request);
    const isMade = (this.verbs.views.stories.changes.get(request.change) === undefined) === (request.action === "undo");
    // Another change came first, and this tells how.
    if (done && !isMade) this.#check(request);
    return done;
  }

  #check(request: ChangeRequest): void {
    const refusal = refusalOf(this.verbs.views.stories, request);
    if (refusal) throw refusal;
  }

  async #find(kind: Matter["kind"], named: Named): Promise<number> {
    this.writer.requireOpen();
    const typed = String(named);
    return findMatter(this.verbs.views, kind, numberIn(typed) ?? (await this.verbs.realAddress(typed)));
  }

  async #idOf(kind: Matter["kind"], named: Named): Promise<string> {
    return String(await this.#find(kind, named));
  }

  #titleOf({ kind, id }: Matter): string {
    const { views } = this.verbs;
    const affair = kind === "affair" ? views.stories.affairs.get(id) : undefined;
    return this.writer.mask.hide(affair ? affairRef(views, affair).name : titleOf(views, id));
  }

  #masked<T>(value: T): T {
    return mapTexts(value, this.writer.mask.hide);
  }
}
