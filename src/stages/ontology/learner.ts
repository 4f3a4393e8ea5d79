import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import { type Cause, eventForBurst, eventsFor } from "./announce.js";
import type { Retirement } from "./archive.js";
import type { InputChange, ModificationRequest, Requests } from "./changes.js";
import { Bursts } from "./counts/bursts.js";
import { FadingClock } from "./counts/fading.js";
import { itemOf } from "./counts/lesson.js";
import type { StoredMemory } from "./counts/memory.js";
import type { SampledDocument } from "./counts/sample.js";
import type { OntologyDecision } from "./decision.js";
import { Decisions } from "./decisions.js";
import { requestImport } from "./exchange/import.js";
import { Maintenance, type Moment } from "./maintenance.js";
import { Model } from "./model.js";
import type { Records } from "./review.js";
import { changesBy } from "./sensors.js";
import type { OntologyDeps } from "./view.js";
import { Wishes } from "./wishes.js";

/** The writer's side of the ontology for one run: the counts, the model, and what passes between them and the store. */
export class Learner {
  readonly #model: Model;
  readonly #memory: StoredMemory;
  readonly #wishes: Wishes;
  readonly #maintenance: Maintenance;
  readonly #clock: FadingClock;
  readonly #bursts: Bursts;
  readonly #applied: ModificationRequest[] = [];
  readonly #retiring: Omit<Retirement, "time" | "revision">[] = [];
  #isDeciding = false;

  constructor(
    private readonly deps: OntologyDeps,
    memory: StoredMemory,
  ) {
    const { corpus, ontology, settings } = deps;
    this.#model = new Model(ontology.current.labels);
    this.#memory = memory;
    this.#wishes = new Wishes(ontology.ruledOut, this.#model.labels);
    const { recent } = this.#memory;
    const textOf = (revision: number): string => corpus.documents.textOf(revision);
    this.#clock = new FadingClock(corpus.database, settings.ontology.halfLife, recent.members.at(-1)?.item.age);
    this.#bursts = new Bursts(recent, ontology.notices, textOf);
    const records: Records = {
      textOf,
      burstOf: (key) => (settings.ontology.paper ? undefined : this.#bursts.nameOf(key)),
      retiredAs: (key) => ontology.archive.get({ name: key, key })?.label,
      retire: (label, reason) =>
        this.#retiring.push({ label, narrower: this.#model.descendantsOf(label.name), reason }),
    };
    this.#maintenance = new Maintenance(this.#model, this.#memory, this.#wishes, records, settings.ontology);
  }

  followRetention(): void {
    this.#memory.recent.followRetention();
    this.#memory.taught.followRetention();
  }

  /** Counts a revision in place of the one before it, and gives what the sensors report. */
  sense(tx: Transaction, revision: Revision): InputChange[] {
    const { corpus } = this.deps;
    const { recent, taught } = this.#memory;
    if (revision.previous !== undefined) {
      const previous = corpus.journal.get(revision.previous);
      if (previous) this.deps.ontology.tagged.remove(tx, previous);
      recent.drop(tx, revision.document);
      taught.drop(tx, revision.document);
    }
    this.deps.ontology.tagged.add(tx, revision);
    this.#clock.advanceTo(tx, revision.age);
    this.#maintenance.advanceTo({ revision: revision.revision, time: revision.time, age: this.#clock.age });

    const item = { paused: this.#clock.paused, ...itemOf(revision, corpus.read(revision).terms) };
    if (item.tags.length > 0) taught.keep(tx, item);
    // A copy says nothing new of its words, though its tags may be new.
    if (revision.copyOf !== undefined) return [{ type: "newItem", tags: item.tags }];
    const member = recent.keep(tx, item);
    if (!revision.backlog) this.#reportBurst(tx, member, revision);
    return changesBy(member);
  }

  /** A decision sets off no maintenance: it changes what the user asked for and no more, so that it can be undone. */
  requestsFor(change: InputChange): Requests {
    return this.deps.settings.ontology.evolve && !this.#isDeciding ? this.#maintenance.requestsFor(change) : [];
  }

  *requestsForDecision(tx: Transaction, decision: OntologyDecision, when: Omit<Moment, "age">): Requests {
    const { ontology, settings } = this.deps;
    const moment = { ...when, age: this.#clock.age };
    const review = (name: string): Requests => (settings.ontology.evolve ? this.#maintenance.review(name) : []);
    this.#maintenance.advanceTo(moment);
    this.#isDeciding = true;
    if (decision.action === "import") yield* requestImport(this.#model, decision.labels, this.#wishes, moment);
    else yield* new Decisions(tx, this.#model, ontology, moment.time, review).requestsFor(decision);
    this.#isDeciding = false;
    this.#wishes.renew(ontology.ruledOut, this.#model.labels);
  }

  /** False if the request would leave the model unsound. */
  apply(request: ModificationRequest): boolean {
    const objection = this.#model.apply(request);
    if (objection) this.deps.logger.debug({ request }, `the ontology refused a request: ${objection}`);
    else this.#applied.push(request);
    return objection === undefined;
  }

  /** Logs the events for the requests that were applied since the last call, and archives the labels that retired. */
  announce(tx: Transaction, cause: Cause & Pick<Revision, "revision">): void {
    const { ontology, corpus } = this.deps;
    const { time, revision } = cause;
    for (const event of eventsFor(this.#applied.splice(0), this.#model, cause)) corpus.events.append(tx, event);
    for (const one of this.#retiring.splice(0)) ontology.archive.add(tx, { ...one, time, revision });
  }

  save(tx: Transaction): void {
    this.deps.ontology.save(tx, this.#model.takeChanges());
  }

  #reportBurst(tx: Transaction, member: SampledDocument, { time, url }: Revision): void {
    const { events } = this.deps.corpus;
    const found = this.#bursts.find(member);
    if (!found || this.#wishes.forbids(found.term) || this.#wishes.isSettled(found.key)) return;
    const label = this.#model.learnedFrom(found.key)?.name;
    const burst = { ...found, term: label ?? found.term, time };
    this.#bursts.add(tx, burst);
    events.append(tx, eventForBurst(burst, url, label, this.#model));
  }
}
