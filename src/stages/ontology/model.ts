import type { ModificationRequest } from "./changes.js";
import { addTo } from "./counts/sample.js";
import { compareText, foldName, type Label, NO_RULES, type Properties, type RuleTerm } from "./label.js";

const MAX_DEPTH = 32;

/** The writer's copy of the model. It takes only requests that leave it sound. */
export class Model {
  readonly #labels = new Map<string, Label>();
  readonly #byKey = new Map<string, string>();
  /** How many rules use each term. One that was just added has none. */
  readonly #terms = new Map<string, number>();
  #changed = new Map<string, Label | undefined>();

  constructor(labels: Iterable<Label> = []) {
    for (const label of labels) this.#put(label);
    this.#changed.clear();
  }

  get size(): number {
    return this.#labels.size;
  }

  /** How many labels were learned from terms. */
  get learned(): number {
    return this.#byKey.size;
  }

  /** In no particular order. */
  get labels(): Label[] {
    return [...this.#labels.values()];
  }

  /** In order of name. */
  narrowerOf(name: string): string[] {
    return this.labels.flatMap((label) => (label.broader.includes(name) ? label.name : [])).sort(compareText);
  }

  get(name: string): Label | undefined {
    return this.#labels.get(name);
  }

  learnedFrom(key: string): Label | undefined {
    const name = this.#byKey.get(key);
    return name === undefined ? undefined : this.#labels.get(name);
  }

  /** The label that has this name, or had it. */
  called(name: string): Label | undefined {
    return this.get(name) ?? this.labels.find(({ formerly }) => formerly?.includes(name));
  }

  /** The labels that differ from the name in case or spacing at most. */
  namesakesOf(name: string): Label[] {
    const folded = foldName(name);
    return this.labels.filter((label) => foldName(label.name) === folded);
  }

  hasTerm(key: string): boolean {
    return this.#terms.has(key);
  }

  /** The names of all labels above this one. */
  ancestorsOf(name: string): Set<string> {
    const found = new Set(this.get(name)?.broader);
    for (const ancestor of found) for (const above of this.get(ancestor)?.broader ?? []) found.add(above);
    return found;
  }

  /** All the labels below this one, the nearest first. */
  descendantsOf(name: string): Label[] {
    const found = new Set(this.narrowerOf(name));
    for (const one of found) for (const below of this.narrowerOf(one)) found.add(below);
    return [...found].map((one) => this.get(one) as Label);
  }

  /** Applies the request, or returns why it cannot be. */
  apply(request: ModificationRequest): string | undefined {
    const objection = this.#objectionTo(request);
    if (objection) return objection;
    const label = this.get(request.label) as Label;
    switch (request.type) {
      case "AddTerm":
        this.#terms.set(request.term.key, 0);
        break;
      case "AddLabel":
        this.#put({ name: request.label, ...request.properties, broader: [], ...NO_RULES });
        break;
      case "DeleteLabel":
        this.#delete(label);
        break;
      case "RenameLabel":
        this.#rename(this.get(request.from) as Label, request.label);
        break;
      case "AddHRelation":
        this.#put({ ...label, broader: [...label.broader, request.broader].sort() });
        break;
      case "DeleteHRelation":
        this.#put({ ...label, broader: label.broader.filter((name) => name !== request.broader) });
        break;
      case "AddAlphaTerm":
        this.#put({ ...label, alpha: [...without(label.alpha, request.term), request.term] });
        break;
      case "DeleteAlphaTerm":
        this.#put({ ...label, alpha: without(label.alpha, request.term) });
        break;
      case "AddBetaTerm":
        this.#put({
          ...label,
          beta: [...without(label.beta, request.term), request.term],
          betaNeeded: request.betaNeeded,
        });
        break;
      case "DeleteBetaTerm":
        this.#put({ ...label, beta: without(label.beta, request.term), betaNeeded: request.betaNeeded });
    }
    return undefined;
  }

  /** Notes what the user decided about a label. */
  amend(name: string, decided: Partial<Properties>): void {
    const label = this.get(name);
    if (label) this.#put({ ...label, ...decided });
  }

  /** The labels that changed since the last call, the deleted ones as undefined. */
  takeChanges(): Map<string, Label | undefined> {
    const changed = this.#changed;
    this.#changed = new Map();
    return changed;
  }

  #objectionTo(request: ModificationRequest): string | undefined {
    const label = this.get(request.label);
    if (request.type === "AddLabel") {
      const { key } = request.properties;
      const twin = label ?? (key === undefined ? undefined : this.learnedFrom(key));
      return twin && `"${request.label}" is a label already${twin === label ? "" : `, as "${twin.name}"`}`;
    }
    if (request.type === "RenameLabel") {
      if (label) return `"${label.name}" is a label already`;
      return this.get(request.from) ? undefined : `there is no label "${request.from}"`;
    }
    if (!label) return `there is no label "${request.label}"`;
    switch (request.type) {
      case "AddTerm":
        return this.hasTerm(request.term.key) ? `"${request.term.written}" is a term already` : undefined;
      case "DeleteLabel":
        return this.narrowerOf(label.name).length > 0 ? `"${label.name}" still has narrower labels` : undefined;
      case "AddHRelation":
        return this.#objectionToParent(label, request.broader);
      case "DeleteHRelation":
        return label.broader.includes(request.broader)
          ? undefined
          : `"${label.name}" is not under "${request.broader}"`;
      default:
        return this.hasTerm(request.term.key) ? undefined : `there is no term "${request.term.written}"`;
    }
  }

  #objectionToParent({ name, broader }: Label, parent: string): string | undefined {
    if (!this.get(parent)) return `"${name}" is under "${parent}", which is not a label`;
    if (broader.includes(parent)) return `"${name}" is under "${parent}" already`;
    const above = this.ancestorsOf(parent).add(parent);
    if (above.has(name)) return `putting "${name}" under "${parent}" makes a cycle`;
    return above.size > MAX_DEPTH ? `"${name}" would have more than ${MAX_DEPTH} labels above it` : undefined;
  }

  /** To take an earlier name again undoes the renamings since. */
  #rename(label: Label, name: string): void {
    const names = [...(label.formerly ?? []), label.name];
    const formerly = names.includes(name) ? names.slice(0, names.indexOf(name)) : names;
    this.#delete(label);
    this.#put({ ...label, name, formerly: formerly.length > 0 ? formerly : undefined });
    for (const below of this.narrowerOf(label.name).map((one) => this.get(one) as Label)) {
      this.#put({ ...below, broader: below.broader.map((one) => (one === label.name ? name : one)).sort() });
    }
  }

  #put(label: Label): void {
    const before = this.get(label.name);
    this.#labels.set(label.name, label);
    if (label.key !== undefined) this.#byKey.set(label.key, label.name);
    this.#countUses(label, 1);
    if (before) this.#countUses(before, -1);
    this.#changed.set(label.name, label);
  }

  #delete(label: Label): void {
    this.#labels.delete(label.name);
    if (label.key !== undefined) this.#byKey.delete(label.key);
    this.#countUses(label, -1);
    this.#changed.set(label.name, undefined);
  }

  #countUses({ alpha, beta }: Label, change: number): void {
    for (const { key } of [...alpha, ...beta]) addTo(this.#terms, key, change);
  }
}

function without(terms: RuleTerm[], { key }: RuleTerm): RuleTerm[] {
  return terms.filter((term) => term.key !== key);
}
