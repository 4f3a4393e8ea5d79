import type { Requests } from "./changes.js";
import type { Label, Rules, RuleTerm } from "./label.js";
import type { Model } from "./model.js";

/** The requests that give a label these rules. Each is made once the one before it was applied. */
export function* requestRules(model: Model, current: Label, { alpha, beta, betaNeeded }: Rules): Requests {
  const label = current.name;
  function* introduce(term: RuleTerm): Requests {
    if (!model.hasTerm(term.key)) yield { type: "AddTerm", label, term };
  }
  for (const term of newIn(alpha, current.alpha)) {
    yield* introduce(term);
    yield { type: "AddAlphaTerm", label, term };
  }
  // Where nothing changes but the number needed, a term is added anew to carry it.
  const added = newIn(beta, current.beta);
  const gone = goneFrom(beta, current.beta);
  const needsCarrier = added.length + gone.length === 0 && betaNeeded !== current.betaNeeded;
  for (const term of needsCarrier ? beta.slice(-1) : added) {
    yield* introduce(term);
    yield { type: "AddBetaTerm", label, term, betaNeeded };
  }
  for (const term of goneFrom(alpha, current.alpha)) yield { type: "DeleteAlphaTerm", label, term };
  for (const term of gone) yield { type: "DeleteBetaTerm", label, term, betaNeeded };
}

export function* requestParents({ name: label, broader: current }: Label, wanted: string[]): Requests {
  for (const broader of current) if (!wanted.includes(broader)) yield { type: "DeleteHRelation", label, broader };
  for (const broader of wanted) if (!current.includes(broader)) yield { type: "AddHRelation", label, broader };
}

/** The labels below it are let go first, so that no relation is left dangling. */
export function* requestDeletion(model: Model, label: string, reason: string): Requests {
  for (const name of model.narrowerOf(label)) yield { type: "DeleteHRelation", label: name, broader: label };
  yield { type: "DeleteLabel", label, reason };
}

/** The labels below it move under `heir`, or up to where it stood. */
export function* requestRemoval(model: Model, name: string, reason: string, heir?: string): Requests {
  const above = model.get(name)?.broader ?? [];
  const orphans = model.narrowerOf(name);
  yield* requestDeletion(model, name, reason);
  for (const label of orphans) {
    for (const broader of heir === undefined || heir === label ? above : [heir])
      yield { type: "AddHRelation", label, broader };
  }
}

function newIn(wanted: RuleTerm[], current: RuleTerm[]): RuleTerm[] {
  return wanted.filter((term) => !current.some(({ key, stressed }) => key === term.key && stressed === term.stressed));
}

function goneFrom(wanted: RuleTerm[], current: RuleTerm[]): RuleTerm[] {
  return current.filter((term) => !wanted.some(({ key }) => key === term.key));
}
