import type { Requests } from "./changes.js";
import { keyOfTag, tagOfKey } from "./counts/lesson.js";
import type { Memory } from "./counts/memory.js";
import { unionOf } from "./counts/sample.js";
import { usageOf } from "./counts/usage.js";
import { requestDeletion, requestParents, requestRules } from "./differences.js";
import { isTaught, type Label, type Named, namesOf, ownTermOf, type RuleTerm } from "./label.js";
import type { Feature, Method, Neighbour, Subject } from "./methods/method.js";
import type { Model } from "./model.js";
import type { OntologySettings } from "./settings.js";
import { isKept } from "./wishes.js";

/** An imported label is left as it came until this many documents speak for it, or three half-lives have passed. */
const ENOUGH_TO_RELEARN = 20;
const HALF_LIVES_OF_GRACE = 3;

/** What maintenance knows beyond the counts. */
export interface Records {
  /** The name under which a term is trending, if it is. */
  burstOf(key: string): string | undefined;
  /** The names of the retired label that was learned from a term. */
  retiredAs(key: string): Named | undefined;
  /** Told before a label is deleted, while those below it are still in their places. */
  retire(label: Label, reason: string): void;
  textOf(revision: number): string;
}

/** Holds one label against the counts, and requests what should change. */
export class Reviewer {
  /** The age of the fading clock. */
  age = 0;

  constructor(
    private readonly model: Model,
    private readonly memory: Memory,
    private readonly method: Method,
    private readonly records: Records,
    private readonly settings: OntologySettings,
  ) {}

  /** The cheap part: whether its own counts still carry it. */
  *check(name: string): Requests {
    const label = this.model.get(name);
    if (label?.key === undefined || this.#isSafe(label) || this.#isSpared(label)) return;
    const term = this.memory.recent.term(label.key);
    const objection = term ? this.method.objectionTo(term) : "Documents have stopped writing about it.";
    if (objection) yield* this.retire(name, objection);
  }

  *review(name: string): Requests {
    yield* this.check(name);
    const subject = this.#subjectOf(name);
    if (!subject) return;
    const { label, term, row } = subject;
    if (label.importedAt !== undefined) this.model.amend(name, { importedAt: undefined });
    const objection = this.#isSafe(label) ? undefined : this.method.objectionTo(term, row);
    if (objection) return yield* this.retire(name, objection);
    yield* this.#requestRules(subject);
    yield* this.#requestPlace(subject);
  }

  /** The labels below it find a new place. */
  *retire(name: string, reason: string): Requests {
    const orphans = this.model.narrowerOf(name);
    this.records.retire(this.model.get(name) as Label, reason);
    yield* requestDeletion(this.model, name, reason);
    for (const orphan of orphans) yield* this.#place(orphan);
  }

  /** Looks again at the place of each label that could belong under this one. */
  *adopt(name: string): Requests {
    const { subsumption } = this.settings.paper ? this.settings.published : this.settings;
    const subject = this.#subjectOf(name);
    for (const { label, term, both } of subject ? this.#neighboursOf(subject) : []) {
      if (both >= subsumption * term.weight) yield* this.#place(label.name);
    }
  }

  *#place(name: string): Requests {
    const subject = this.#subjectOf(name);
    if (subject) yield* this.#requestPlace(subject);
  }

  *#requestPlace(subject: Subject): Requests {
    const { model } = this;
    const wanted = this.#parentsOf(subject);
    // Two labels may have changed places. The relation that says otherwise must go first, or this one makes a cycle.
    for (const parent of wanted.filter((name) => model.ancestorsOf(name).has(subject.label.name))) {
      for (const name of [parent, ...model.ancestorsOf(parent)]) {
        const other = this.#subjectOf(name);
        const still = other ? this.#parentsOf(other).filter((one) => other.label.broader.includes(one)) : [];
        if (other) yield* requestParents(other.label, still);
      }
    }
    yield* requestParents(subject.label, wanted);
  }

  #parentsOf(subject: Subject): string[] {
    return this.method.parentsOf(subject, this.#neighboursOf(subject)).map(({ label }) => label.name);
  }

  /** Tags are placed among tags, and terms among terms. */
  #neighboursOf({ label: own, row, sample }: Subject): Neighbour[] {
    const neighbours: Neighbour[] = [];
    for (const { term, both } of row) {
      const tag = sample === this.memory.taught ? tagOfKey(term.key) : undefined;
      const label = sample === this.memory.recent ? this.model.learnedFrom(term.key) : tag && this.model.called(tag);
      if (label && label.name !== own.name) neighbours.push({ label, term, both });
    }
    return neighbours;
  }

  *#requestRules(subject: Subject): Requests {
    const { label } = subject;
    const found = this.method.rulesOf(subject);
    const spellings = new Map([...label.alpha, ...label.beta].map(({ key, written }) => [key, written]));
    const spell = ({ term, stressed }: Feature): RuleTerm => {
      return { key: term.key, written: spellings.get(term.key) ?? usageOf(term).written, stressed };
    };
    const alpha = found.alpha.map(spell);
    const kept = isKept(label) ? [label, ...(label.merged ?? [])].flatMap(ownTermOf) : [];
    for (const term of [...(label.given ?? []), ...kept]) {
      if (!alpha.some(({ key }) => key === term.key)) alpha.push(term);
    }
    yield* requestRules(this.model, label, { alpha, beta: found.beta.map(spell), betaNeeded: found.betaNeeded });
  }

  /** Undefined where too little is known of the label to change it. */
  #subjectOf(name: string): Subject | undefined {
    const { recent, taught } = this.memory;
    const label = this.model.get(name);
    if (!label || this.#isSpared(label)) return undefined;
    const tags = [label, ...(label.merged ?? [])]
      .filter(isTaught)
      .flatMap(namesOf)
      .flatMap((tag) => taught.term(keyOfTag(tag)) ?? []);
    const sample = tags.length > 0 ? taught : recent;
    const term = unionOf(tags) ?? (label.key === undefined ? undefined : recent.term(label.key));
    return term && { label, term, sample, row: this.method.rowOf(term, sample) };
  }

  /** A subject that has just burst has had no time yet to prove itself. */
  #isSafe(label: Label): boolean {
    return label.key === undefined || isKept(label) || this.records.burstOf(label.key) !== undefined;
  }

  #isSpared({ name, key, importedAt }: Label): boolean {
    if (importedAt === undefined) return false;
    const { recent, taught } = this.memory;
    if (key === undefined) return (taught.term(keyOfTag(name))?.members.length ?? 0) < ENOUGH_TO_RELEARN;
    const { halfLife } = this.settings;
    const isYoung = halfLife === 0 || this.age - importedAt < HALF_LIVES_OF_GRACE * halfLife;
    return isYoung && (recent.term(key)?.stressing.length ?? 0) < ENOUGH_TO_RELEARN;
  }
}
