import { siteOf } from "../../core/url.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Observer } from "../stage.js";
import { Backfill } from "./affairs/backfill.js";
import { gather, reportOf } from "./affairs/gather.js";
import { type Choice, choose } from "./by-hand/choice.js";
import { findMaker } from "./copies.js";
import { corroborate } from "./corroborate.js";
import { type Place, placeOf } from "./place.js";
import { type Profile, profileOf } from "./profile.js";
import type { Story, StoryPlace } from "./story.js";
import { withoutTopicBias } from "./topic-bias.js";
import type { StoriesDeps } from "./view.js";

/** Each document joins a story or opens one. It reads nothing newer than the revision in hand, so batches leave no mark. */
export class Clusterer implements Observer<Choice> {
  readonly chores: [Backfill];

  constructor(
    private readonly deps: StoriesDeps,
    signal: AbortSignal | undefined,
  ) {
    this.chores = [new Backfill(deps, signal)];
  }

  observe(tx: Transaction, revision: Revision): void {
    const { corpus, stories, topicIndex } = this.deps;
    const full = withoutTopicBias(corpus.read(revision), topicIndex.keysIn(revision.language));
    const known = stories.timelines.memberOf(revision.document);
    const sourcesBefore = (known && stories.get(known.story)?.sources) ?? 0;
    const story = known ? this.#revise(tx, known, full) : this.#add(tx, full);
    // An edit corroborates only by making a source of a copy, or by moving a report to another story.
    if (story && (story.id !== known?.story || story.sources > sourcesBefore))
      corroborate(tx, this.deps, story, revision);
  }

  decide(tx: Transaction, choice: Choice): void {
    choose(tx, this.deps, choice);
  }

  #add(tx: Transaction, revision: FullRevision): Story {
    const { profile, neighbours, story = revision.revision, text = revision.revision } = this.#placeOf(revision);
    const member = { document: revision.document, story, text, source: siteOf(revision.url), time: profile.time };
    const joined = this.#join(tx, member, profile);
    if (text === revision.revision && this.chores[0].isDone)
      gather(tx, this.deps, reportOf(this.deps, story, profile), neighbours);
    this.deps.stories.stances.countReport(tx, story);
    return joined;
  }

  /** An edit takes a report out of a story that it shares only by making it a copy. Others are placed anew. */
  #revise(tx: Transaction, known: StoryPlace, revision: FullRevision): Story | undefined {
    const { stories } = this.deps;
    const [original, copy] = stories.timelines.withText(known.text, 2);
    const isReport = original?.document === known.document;
    if (isReport && copy) {
      stories.refile(tx, known.document, profileOf(revision));
      return undefined;
    }
    const isAlone = stories.get(known.story)?.documents === 1;
    stories.remove(tx, known);
    const found = this.#placeOf(revision);
    const isHeld = found.story !== known.story && stories.isSettled(known.story);
    const place = isHeld ? { profile: found.profile, story: known.story, text: undefined } : found;
    if (isReport && !isAlone && place.text === undefined) return stories.add(tx, known, place.profile);
    const { profile, story = isAlone ? known.story : revision.revision, text = revision.revision } = place;
    const joined = this.#join(tx, { ...known, story, text }, profile);
    stories.closeIfEmpty(tx, known.story, story);
    return joined;
  }

  /** A reprint often comes before the agency's own page, and may well bear the earlier date. */
  #join(tx: Transaction, member: StoryPlace, profile: Profile): Story {
    const { stories } = this.deps;
    const story = stories.add(tx, member, profile);
    const maker = member.text === profile.revision ? undefined : findMaker(this.deps, member);
    return maker ? stories.credit(tx, story, maker) : story;
  }

  #placeOf(revision: FullRevision): Place {
    return placeOf(this.deps, revision, this.deps.settings.stories.threshold);
  }
}
