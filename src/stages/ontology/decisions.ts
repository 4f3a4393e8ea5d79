import type { Transaction } from "../../store/transaction.js";
import type { Requests } from "./changes.js";
import type { LabelDecision } from "./decision.js";
import { requestParents, requestRemoval, requestRules } from "./differences.js";
import { type Label, type Named, NO_RULES, namedOf, ownTermOf, type RuleTerm } from "./label.js";
import type { Model } from "./model.js";
import type { Ontology } from "./ontology.js";
import type { Removal } from "./removals.js";

/**
 * Carries out what the user decided, and keeps what it takes to undo it. The model may have changed since, so each step
 * allows for a label that is gone, and for a decision that was carried out already.
 */
export class Decisions {
  constructor(
    private readonly tx: Transaction,
    private readonly model: Model,
    private readonly ontology: Ontology,
    private readonly time: number,
    /** Learns a new label's rules and place from the counts. */
    private readonly review: (name: string) => Requests,
  ) {}

  *requestsFor(decision: LabelDecision): Requests {
    const { label } = decision;
    switch (decision.action) {
      case "pin":
        return yield* this.#pin(label);
      case "unpin":
        return yield* this.#unpin(label);
      case "block":
        return yield* this.#block(label);
      case "unblock":
        return yield* this.#unblock(label);
      case "merge":
        return yield* this.#merge(label, decision.into);
      case "unmerge":
        return yield* this.#unmerge(label);
      case "add":
        return yield* this.#add({ ...this.#bare(label, decision.terms), given: decision.terms }, "You added it.");
      case "remove":
        return yield* requestRemoval(this.model, label.name, "You removed it.");
      case "rename":
        yield { type: "RenameLabel", label: decision.to, from: label.name };
    }
  }

  *#pin(label: Named): Requests {
    yield* this.#unblock(label);
    if (this.model.get(label.name)) return this.model.amend(label.name, { pinned: true });
    const retired = this.ontology.archive.get(label)?.label;
    const made = { ...(retired ?? this.#bare(label)), ...label, pinned: true, given: ownTermOf(label) };
    yield* this.#add(made, "You pinned it.");
    yield* retired ? this.#place(made) : this.review(label.name);
  }

  /** A label that only its pin brought goes with the pin. */
  *#unpin({ name }: Named): Requests {
    const { given, key, merged = [] } = this.model.get(name) ?? {};
    if (given && key !== undefined && merged.length === 0) yield* requestRemoval(this.model, name, "You unpinned it.");
    else this.model.amend(name, { pinned: undefined });
  }

  *#block(label: Named): Requests {
    const { model, ontology } = this;
    const labels = model.namesakesOf(label.name);
    ontology.block(this.tx, label);
    if (labels.length > 0) ontology.removals.put(this.tx, "blocked", this.#removalOf(label.name, labels));
    for (const { name } of labels) yield* requestRemoval(model, name, "You blocked it.");
  }

  *#unblock({ name }: Named): Requests {
    this.ontology.unblock(this.tx, name);
    const removal = this.ontology.removals.take(this.tx, "blocked", name);
    if (removal) yield* this.#restore(removal, "You unblocked it.");
  }

  *#merge(named: Named, into: string): Requests {
    const { model } = this;
    const [label, host] = [model.get(named.name), model.get(into)];
    if (!host || this.#hostOf(named)) return;
    const gained = (label?.alpha ?? ownTermOf(named)).filter((term) => !host.alpha.some((own) => own.key === term.key));
    const removal = this.#removalOf(named.name, label ? [label] : []);
    this.ontology.removals.put(this.tx, "merged", { ...removal, gained: gained.map(({ key }) => key) });
    yield* requestRemoval(model, named.name, `You merged it into "${into}".`, into);
    model.amend(into, { merged: [...(host.merged ?? []), namedOf(label ?? named), ...(label?.merged ?? [])] });
    yield* requestRules(model, host, { ...host, alpha: [...host.alpha, ...gained] });
  }

  *#unmerge(named: Named): Requests {
    const { model, tx } = this;
    const { removals } = this.ontology;
    const host = this.#hostOf(named);
    if (!host) return;
    // Older stores have kept nothing of a merged label but its name and term.
    const removal = removals.take(tx, "merged", named.name) ?? {
      ...this.#removalOf(named.name, [this.#bare(named)]),
      gained: ownTermOf(named).map(({ key }) => key),
    };
    const rest = without(host, removal);
    model.amend(host.name, { merged: rest.merged });
    yield* requestRules(model, host, rest);
    // It may have come here as a part of another label, which must not take it back later.
    for (const { name } of rest.merged ?? []) {
      const other = removals.get("merged", name);
      if (other?.labels.some(({ merged }) => merged?.some((one) => one.name === named.name)))
        removals.put(tx, "merged", { ...other, labels: other.labels.map((label) => without(label, removal)) });
    }
    yield* this.#restore(removal, `You took it out of "${host.name}".`);
  }

  #hostOf({ name }: Named): Label | undefined {
    return this.model.labels.find(({ merged }) => merged?.some((one) => one.name === name));
  }

  #removalOf(name: string, labels: Label[]): Removal {
    const narrower = labels.flatMap((label) => this.model.narrowerOf(label.name));
    const below = narrower.map((one) => ({ name: one, broader: this.model.get(one)?.broader ?? [] }));
    return { name, labels, below, gained: [] };
  }

  *#restore({ labels, below }: Removal, reason: string): Requests {
    for (const label of labels) yield* this.#add(label, reason);
    // Those below go first: one of them may stand where this label did.
    for (const label of [...below, ...labels]) yield* this.#place(label);
  }

  #bare(label: Named, alpha: RuleTerm[] = ownTermOf(label)): Label {
    return { ...label, ...NO_RULES, alpha, since: this.time, broader: [] };
  }

  *#add({ name, broader: _, alpha, beta, betaNeeded, ...properties }: Label, reason: string): Requests {
    if (this.model.get(name)) return;
    yield { type: "AddLabel", label: name, reason, properties };
    const added = this.model.get(name);
    if (added) yield* requestRules(this.model, added, { alpha, beta, betaNeeded });
  }

  /** Under those of its broader labels that are still there, by whatever name. */
  *#place({ name, broader }: Pick<Label, "name" | "broader">): Requests {
    const label = this.model.called(name);
    const parents = broader.flatMap((one) => this.model.called(one)?.name ?? []);
    if (label) yield* requestParents(label, parents);
  }
}

/** A label without what a merge brought to it. */
function without(host: Label, { name, labels, gained }: Removal): Label {
  const leaving = [name, ...labels.flatMap(({ merged = [] }) => merged.map((one) => one.name))];
  const merged = host.merged?.filter((one) => !leaving.includes(one.name));
  return {
    ...host,
    merged: merged?.length ? merged : undefined,
    alpha: host.alpha.filter(({ key }) => !gained.includes(key)),
  };
}
