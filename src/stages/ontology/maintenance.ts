import { plural } from "../../core/text.js";
import type { Revision } from "../../corpus/journal.js";
import { TERM_ID_RANGE, termId } from "../../text/terms/term-id.js";
import type { InputChange, Requests } from "./changes.js";
import { keyOfTag, tagOfKey } from "./counts/lesson.js";
import type { Memory } from "./counts/memory.js";
import type { Term } from "./counts/sample.js";
import { compareText, isTaught, type Label } from "./label.js";
import type { Method } from "./methods/method.js";
import { PublishedMethod } from "./methods/published.js";
import { TopicalMethod } from "./methods/topical.js";
import type { Model } from "./model.js";
import { type Records, Reviewer } from "./review.js";
import type { OntologySettings } from "./settings.js";
import { isKept, type Wishes } from "./wishes.js";

const MAX_TAUGHT_LABELS = 2000;
/** A new subject is news, so a candidate or a tag is looked at as if it had this many fewer items. */
const HEAD_START = 12;
/** The sweep runs as often as a label of this size is reviewed. */
const SWEPT_AS = 20;
/** It reviews a label that gets no new items as often as one this many times the size of the sample. */
const REVIEWED_AS = 3;
/** Its search for labels among the terms that no new item has is spread over this many steps. */
const SEARCH_STEPS = 4;

/** `age` is that of the fading clock. */
export type Moment = Pick<Revision, "revision" | "time" | "age">;

/**
 * Turns input changes into modification requests. Looking at a term costs as much as it has items, and is done once
 * for every so many new ones, in proportion. So an item costs the same, however many came before it.
 */
export class Maintenance {
  readonly #method: Method;
  readonly #reviewer: Reviewer;
  #moment: Moment = { revision: 0, time: 0, age: 0 };

  constructor(
    private readonly model: Model,
    private readonly memory: Memory,
    private readonly wishes: Wishes,
    private readonly records: Records,
    private readonly settings: OntologySettings,
  ) {
    this.#method = settings.paper
      ? new PublishedMethod(memory.recent, settings)
      : new TopicalMethod(memory, model, wishes, records, settings);
    this.#reviewer = new Reviewer(model, memory, this.#method, records, settings);
  }

  advanceTo(moment: Moment): void {
    this.#moment = moment;
    this.#reviewer.age = moment.age;
  }

  /** Each request must be applied before the next is asked for. */
  *requestsFor(change: InputChange): Requests {
    switch (change.type) {
      case "newTerm":
      case "coOccurrence":
        for (const term of change.terms) yield* this.#lookAt(term);
        break;
      case "newItem":
        for (const tag of change.tags) yield* this.#teach(tag);
        yield* this.#sweep();
        break;
      case "appliedModification":
        if (change.request.type !== "AddLabel") break;
        yield* this.#reviewer.review(change.request.label);
        yield* this.#reviewer.adopt(change.request.label);
    }
  }

  /** Gives a label the rules and the place that the counts speak for. */
  review(name: string): Requests {
    return this.#reviewer.review(name);
  }

  *#lookAt(term: Term): Requests {
    const label = this.model.learnedFrom(term.key);
    if (!label && this.records.burstOf(term.key) !== undefined) return yield* this.#consider(term);
    if (!(label || this.#method.isCandidate(term))) return;
    if (!this.#isDue(term.key, term.members.length - (label ? 0 : HEAD_START))) return;
    yield* label ? this.#reviewer.review(label.name) : this.#consider(term);
  }

  *#teach(tag: string): Requests {
    const { model, wishes } = this;
    const name = wishes.labelOfTag(tag);
    const label = model.get(name);
    if (label && (isTaught(label) || name !== tag)) {
      const examples = this.memory.taught.term(keyOfTag(tag))?.members.length ?? 0;
      if (this.#isDue(keyOfTag(tag), (examples - HEAD_START) / 2)) yield* this.#reviewer.review(name);
      return;
    }
    if (wishes.forbids(tag) || model.size - model.learned >= MAX_TAUGHT_LABELS) return;
    const namesake = model.namesakesOf(tag).find((one) => !isTaught(one));
    if (namesake) yield* this.#reviewer.retire(namesake.name, "A tag of the same name takes its place.");
    const properties = { since: this.#moment.time, pinned: namesake?.pinned, merged: namesake?.merged };
    yield { type: "AddLabel", label: tag, reason: "A document has it as a tag.", properties };
  }

  /** Only terms that are absent lose their share, so what an item does not have needs looking at too. */
  *#sweep(): Requests {
    const { recent } = this.memory;
    const { patience } = this.settings;
    if (!this.#isDue("sweep", Math.min(recent.size, SWEPT_AS))) return;
    // What follows is reached once in this many items, so it must be due that much sooner.
    const stride = Math.max(1, Math.min(recent.size, SWEPT_AS) * patience);
    const names = (): string[] => this.model.labels.map(({ name }) => name).sort(compareText);
    for (const name of names()) yield* this.#reviewer.check(name);
    if (this.#isDue("search", recent.size / SEARCH_STEPS / stride)) {
      const steps = Math.min(recent.size / stride, SEARCH_STEPS / patience);
      const terms: Term[] = [];
      for (const term of recent.terms())
        if (this.#method.isCandidate(term) && this.#isDue(term.key, steps)) terms.push(term);
      for (const term of terms.sort((a, b) => compareText(a.key, b.key))) yield* this.#consider(term);
    }
    for (const name of names()) {
      if (this.#isDue(`review ${name}`, (REVIEWED_AS * recent.size) / stride)) yield* this.#reviewer.review(name);
    }
  }

  *#consider(term: Term): Requests {
    const { model, wishes, settings } = this;
    if (model.learnedFrom(term.key) || wishes.isSettled(term.key) || tagOfKey(term.key) !== undefined) return;
    const isFull = model.learned >= settings.maxLabels;
    const weaker = isFull ? this.#weakerThan(term) : undefined;
    const admitted = isFull && !weaker ? undefined : this.#method.admit(term);
    if (admitted === undefined) return;
    // A label that comes back keeps its name, which filters may use.
    const { name = admitted, formerly } = this.records.retiredAs(term.key) ?? {};
    if (wishes.forbids(name) || model.namesakesOf(name).length > 0 || model.called(name)) return;
    if (weaker)
      yield* this.#reviewer.retire(weaker.name, `It made room for "${name}", which more documents are about.`);
    const reason = settings.paper
      ? `It is in ${plural(term.members.length, "recent document")}.`
      : `It is a subject of ${plural(term.stressing.length, "recent document")}.`;
    yield {
      type: "AddLabel",
      label: name,
      reason,
      properties: { key: term.key, since: this.#moment.time, formerly, vetted: !settings.paper },
    };
  }

  /** The weakest label, if the term is enough stronger to take its place. */
  #weakerThan(term: Term): Label | undefined {
    const { paper, hysteresis } = this.settings;
    let least = this.#method.strengthOf(term) * (paper ? 1 : 1 - hysteresis);
    let weakest: Label | undefined;
    for (const label of this.model.labels) {
      if (label.key === undefined || isKept(label) || label.importedAt !== undefined) continue;
      if (this.records.burstOf(label.key) !== undefined) continue;
      const own = this.memory.recent.term(label.key);
      const strength = own ? this.#method.strengthOf(own) : 0;
      if (strength < least || (strength === least && weakest && label.name < weakest.name))
        [least, weakest] = [strength, label];
    }
    return weakest;
  }

  /** True about once in `size` × patience times. It is drawn from the revision, so a restart draws the same. */
  #isDue(name: string, size: number): boolean {
    return (termId(`${this.#moment.revision} ${name}`) / TERM_ID_RANGE) * size * this.settings.patience < 1;
  }
}
