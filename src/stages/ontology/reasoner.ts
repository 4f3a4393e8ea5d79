import { fileUnder } from "../../core/multimap.js";
import type { Facts } from "./facts.js";
import { compareText, isCalled, isTaught, type Label, type Named, type RuleTerm, tagsOf } from "./label.js";

/** Why an item has a label. */
export interface Proof {
  label: string;
  /** What classified the item with the first label of `path`. */
  rule: "tag" | "alpha" | "beta";
  /** The tag, or the terms that the rule fired on. */
  terms: string[];
  /** From that label up to this one. Each step is the subsumption rule. */
  path: string[];
}

/** Answers "is this item classified with that label?" by chaining backwards through the rules of one fixed model. */
export class Reasoner {
  /** Whether tags have taught any of its labels. */
  readonly hasTaught: boolean;
  readonly #labels = new Map<string, Label>();
  readonly #narrower = new Map<string, string[]>();
  readonly #byTerm = new Map<string, string[]>();
  readonly #byTag = new Map<string, string[]>();

  constructor(labels: Iterable<Label>) {
    for (const label of [...labels].sort((a, b) => compareText(a.name, b.name))) {
      this.#labels.set(label.name, label);
      for (const parent of label.broader) fileUnder(this.#narrower, parent, label.name);
      for (const { key } of [...label.alpha, ...label.beta]) fileUnder(this.#byTerm, key, label.name);
      for (const tag of tagsOf(label)) fileUnder(this.#byTag, tag, label.name);
    }
    this.hasTaught = this.labels.some(isTaught);
  }

  /** In order of name. */
  get labels(): Label[] {
    return [...this.#labels.values()];
  }

  get(name: string): Label | undefined {
    return this.#labels.get(name);
  }

  /** The label that someone means by this name, in whatever case: it has the name, had it, or took in a label of it. */
  find(name: string): Label | undefined {
    const isMeant = (label: Named): boolean => isCalled(label, name);
    return this.#labels.get(name) ?? this.labels.find(isMeant) ?? this.labels.find((one) => one.merged?.some(isMeant));
  }

  narrowerOf(name: string): string[] {
    return this.#narrower.get(name) ?? [];
  }

  /** The label and all below it. */
  familyOf(name: string): Label[] {
    const names = new Set([name]);
    for (const one of names) for (const narrower of this.narrowerOf(one)) names.add(narrower);
    return [...names].flatMap((one) => this.#labels.get(one) ?? []);
  }

  /** `proven` holds the goals that were tried for this item already. */
  prove(goal: string, facts: Facts, proven = new Map<string, Proof | undefined>()): Proof | undefined {
    if (proven.has(goal)) return proven.get(goal);
    const label = this.#labels.get(goal);
    let proof = label && proveDirectly(label, facts);
    for (const narrower of this.narrowerOf(goal)) {
      if (proof) break;
      const below = this.prove(narrower, facts, proven);
      proof = below && { ...below, label: goal, path: [...below.path, goal] };
    }
    proven.set(goal, proof);
    return proof;
  }

  /** Every label of the item, in order of name. Only goals that one of its terms or tags could lead to are tried. */
  classify(facts: Facts): Proof[] {
    const goals = new Set(facts.tags.flatMap((tag) => this.#byTag.get(tag) ?? []));
    for (const key of facts.terms.keys()) for (const name of this.#byTerm.get(key) ?? []) goals.add(name);
    const proven = new Map<string, Proof | undefined>();
    const proofs: Proof[] = [];
    for (const goal of goals) {
      const proof = this.prove(goal, facts, proven);
      if (!proof) continue;
      proofs.push(proof);
      for (const parent of this.#labels.get(goal)?.broader ?? []) goals.add(parent);
    }
    return proofs.sort((a, b) => compareText(a.label, b.label));
  }
}

/** By its own rules and tags, without the labels below it. */
export function proveDirectly(label: Label, facts: Facts): Proof | undefined {
  const { name, alpha, beta, betaNeeded } = label;
  const by = (rule: Proof["rule"], terms: string[]): Proof => ({ label: name, rule, terms, path: [name] });
  const tag = facts.tags.find((tag) => tagsOf(label).includes(tag));
  if (tag !== undefined) return by("tag", [tag]);
  const alphas = present(alpha, facts);
  if (alphas.length > 0) return by("alpha", alphas);
  const betas = present(beta, facts);
  return betas.length >= Math.max(1, betaNeeded) ? by("beta", betas) : undefined;
}

function present(terms: RuleTerm[], facts: Facts): string[] {
  const found: string[] = [];
  for (const { key, written, stressed } of terms) {
    const isStressed = facts.terms.get(key);
    if (isStressed || (isStressed === false && !stressed)) found.push(written);
  }
  return found;
}
