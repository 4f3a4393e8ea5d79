import { isCommonWord } from "../../../text/terms/word-class.js";
import { tagOfKey } from "../counts/lesson.js";
import type { Memory } from "../counts/memory.js";
import { isEveryday, subjectNameOf, subjectUsageOf } from "../counts/naming.js";
import type { Pair, Sample, Term } from "../counts/sample.js";
import { isBoilerplate, overlaps, usageOf } from "../counts/usage.js";
import { compareText } from "../label.js";
import type { Model } from "../model.js";
import type { Records } from "../review.js";
import type { OntologySettings } from "../settings.js";
import type { Wishes } from "../wishes.js";
import type { FoundRules, Method, Neighbour, Subject } from "./method.js";
import { areNamesakes, meanTheSame } from "./namesakes.js";
import { bestParentOf } from "./parent.js";
import { rulesOfTag, rulesOfTerm } from "./rules.js";

/** Documents of the last few days have faded a little, and still count as support. */
const FRESH = 0.9;
/** The least share of all items that must stress a label's term. */
const LEAST_SHARE = 0.002;
/** The least share of a term's items that must stress it, and of all its mentions that must be headlines. */
const STRESS_SHARE = 0.35;
const HEADLINE_SHARE = 0.08;
/** An everyday word needs this many times `minSupport`, unless this share of its mentions are headlines. */
const EVERYDAY_SUPPORT = 2.5;
const SURE_HEADLINE_SHARE = 0.22;
/** Cohesion counts the terms that this share of the items have, beyond this many times what chance would give. */
const SHARED_BY = 0.15;
const BEYOND_CHANCE = 2;
/** How many such terms a subject needs. A few items share words by accident, so they need more. */
const LEAST_COHESION = 0.9;
const COHESION_OF_FEW = 5;
/** Terms are twins if each has this share of the other's items. */
const TWIN_SHARE = 0.65;
/** At full hysteresis, a twin must be this many times stronger again to replace a label. */
const INCUMBENCY = 4;
/** A word's share of headlines changes slowly, so it needs only this root of the usual slack. */
const EVERYDAY_SLACK = 0.25;
/** Cells below this share of a row's own weight decide nothing. */
const NEGLIGIBLE = 0.02;
const IN_PASSING = "Documents now mention it only in passing.";

/** The default: a label is a term that documents are about, not merely one that they use. */
export class TopicalMethod implements Method {
  readonly #recent: Sample;

  constructor(
    memory: Memory,
    private readonly model: Model,
    private readonly wishes: Wishes,
    private readonly records: Records,
    private readonly settings: OntologySettings,
  ) {
    this.#recent = memory.recent;
  }

  strengthOf(term: Term): number {
    return term.titled * (term.stressed / term.weight);
  }

  isCandidate(term: Term): boolean {
    return term.stressing.length >= this.settings.minSupport && this.#weaknessOf(term, 1) === undefined;
  }

  admit(term: Term): string | undefined {
    const row = this.rowOf(term, this.#recent);
    const burst = this.records.burstOf(term.key);
    if (burst !== undefined)
      return row.some((pair) => this.model.learnedFrom(pair.term.key) && areNamesakes(term, pair)) ? undefined : burst;
    if (!this.#isSubject(term, row) || this.#betterTwinOf(term, row)) return undefined;
    const name = subjectNameOf({ term, row, weight: term.weight }, this.#recent, this.records.textOf);
    // Its whole name may show a twin that the term did not.
    return name !== undefined && !this.#betterTwinOf(term, row, name) ? name : undefined;
  }

  objectionTo(term: Term, row?: Pair[]): string | undefined {
    const slack = 1 - this.settings.hysteresis;
    const label = this.model.learnedFrom(term.key);
    const name = label?.formerly?.[0] ?? label?.name ?? "";
    const evidence = { term, row: row ?? [], weight: term.weight };
    const weakness = this.#weaknessOf(term, slack);
    if (weakness) return weakness;
    if (label?.vetted && isEveryday(name, evidence, this.#recent, slack ** EVERYDAY_SLACK)) return IN_PASSING;
    if (!row) return undefined;
    if (this.#isFurniture(term)) return "One site has it on most of its pages.";
    if (this.#cohesionOf(term, row) < slack) return "Its documents have little else in common.";
    if (this.#isChance(term, name, slack)) return "Too few documents are about it.";
    const twin = this.#betterTwinOf(term, row, name);
    return twin && `"${this.model.learnedFrom(twin.key)?.name ?? usageOf(twin).written}" covers the same documents.`;
  }

  rowOf(term: Term, sample: Sample): Pair[] {
    // What a single item has is an accident, unless that item is nearly all there is.
    const moreThanOne = Math.min((1.5 * term.weight) / term.members.length, 0.75 * term.weight);
    return sample.rowOf(term, Math.max(moreThanOne, NEGLIGIBLE * term.weight));
  }

  parentsOf(subject: Subject, others: Neighbour[]): Neighbour[] {
    return bestParentOf(subject, others, this.settings);
  }

  rulesOf(subject: Subject): FoundRules {
    const { hysteresis } = this.settings;
    return subject.sample === this.#recent
      ? rulesOfTerm(subject, hysteresis)
      : rulesOfTag(subject, this.#recent, hysteresis);
  }

  /** `slack` lowers the thresholds. */
  #weaknessOf(term: Term, slack: number): string | undefined {
    const recent = this.#recent;
    const support = slack * this.#support;
    if (term.stressed < support || term.titled < support / 2) return "Documents have stopped writing about it.";
    const mild = Math.sqrt(slack);
    const isPassing =
      term.stressed < mild * STRESS_SHARE * term.weight || recent.headlineShareOf(term) < mild * HEADLINE_SHARE;
    return isPassing ? IN_PASSING : undefined;
  }

  #isSubject(term: Term, row: Pair[]): boolean {
    if (this.#cohesionOf(term, row) < 1 || this.#isFurniture(term)) return false;
    const usage = subjectUsageOf({ term, row, weight: term.weight }, this.#recent);
    return usage !== undefined && !this.#isChance(term, usage.written, 1);
  }

  /** An everyday word such as "plan" gets into a few headlines by chance, so it needs more of them. */
  #isChance(term: Term, name: string, slack: number): boolean {
    const isRare = term.stressed < slack * EVERYDAY_SUPPORT * this.settings.minSupport * this.#recent.unit;
    return isRare && this.#recent.headlineShareOf(term) < slack * SURE_HEADLINE_SHARE && isCommonWord(name);
  }

  get #support(): number {
    return Math.max(FRESH * this.settings.minSupport * this.#recent.unit, LEAST_SHARE * this.#recent.weight);
  }

  /** A site's name or its footer. A common noun in most of its titles is rather what the site is about. */
  #isFurniture(term: Term): boolean {
    return isBoilerplate(term, this.#recent) && (term.titled < term.weight / 2 || usageOf(term).isName);
  }

  /** A subject brings a vocabulary with it, and a mere word does not. 1 is just enough of one. */
  #cohesionOf(own: Term, row: Pair[]): number {
    const { unit, weight } = this.#recent;
    // Nothing can be twice as likely beside a term that half of all items have.
    const chance = Math.min(BEYOND_CHANCE, (weight / own.weight) ** 0.3) / weight;
    let sum = 0;
    for (const { term, both } of row) {
      if (both < SHARED_BY * own.weight || tagOfKey(term.key) !== undefined || overlaps(term.key, own.key)) continue;
      sum += Math.max(0, (both - unit) / own.weight - chance * term.weight);
    }
    return sum / (LEAST_COHESION + (COHESION_OF_FEW * unit) / own.weight);
  }

  /** Of terms that cover the same items, the strongest is the label. One that is a label already has a head start. */
  #betterTwinOf(own: Term, row: Pair[], name = usageOf(own).written): Term | undefined {
    const { model, wishes, settings } = this;
    const rankOf = (term: Term): number =>
      this.strengthOf(term) * (model.learnedFrom(term.key) ? 1 + INCUMBENCY * settings.hysteresis : 1);
    // Between labels that have stood side by side, it takes more.
    const strictness = model.learnedFrom(own.key) ? 1 + settings.hysteresis / 4 : 1;
    return row.find((pair) => {
      const { term, both } = pair;
      const other = model.learnedFrom(term.key)?.name;
      const isTwin =
        both >= strictness * TWIN_SHARE * Math.max(term.weight, own.weight) ||
        areNamesakes(own, pair, strictness) ||
        (other !== undefined && meanTheSame(name, other));
      if (!isTwin) return false;
      if (wishes.isSettled(term.key)) return true;
      if ((rankOf(term) - rankOf(own) || compareText(own.key, term.key)) <= 0) return false;
      if (settings.hysteresis > 0 && other !== undefined) return true;
      return this.isCandidate(term) && this.#isSubject(term, this.rowOf(term, this.#recent));
    })?.term;
  }
}
