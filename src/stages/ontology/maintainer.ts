import { atOnce, inSlices } from "../../core/steps.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Observer } from "../stage.js";
import type { InputChange, Requests } from "./changes.js";
import { itemTablesOf, recall } from "./counts/memory.js";
import type { OntologyDecision } from "./decision.js";
import { Learner } from "./learner.js";
import { publishChange } from "./taps.js";
import type { OntologyDeps } from "./view.js";

/** SemXDM's Maintenance module: change sensors, then modification requests, then changes of the model. */
export function maintainer(deps: OntologyDeps): Observer<OntologyDecision> {
  const { database, journal } = deps.corpus;
  const tables = itemTablesOf(database);
  // A run that reads nothing need not count the remembered items again.
  let started: Learner | undefined;
  const start = (): Learner => (started ??= new Learner(deps, atOnce(recall(tables, deps.settings.ontology))));
  let entered: Transaction | undefined;
  const startIn = (tx: Transaction): Learner => {
    if (entered === tx) return start();
    entered = tx;
    tx.onRollback(() => (started = undefined));
    start().followRetention();
    return start();
  };
  const react = (tx: Transaction, change: InputChange, revision?: Revision): void => {
    publishChange(tx, deps.corpus, change, revision);
    apply(tx, start().requestsFor(change), revision);
  };
  // The fourth sensor: each request that the model takes is an input change in its turn.
  const apply = (tx: Transaction, requests: Requests, revision?: Revision): void => {
    for (const request of requests) {
      if (start().apply(request)) react(tx, { type: "appliedModification", request }, revision);
    }
  };
  return {
    learnsOnly: true,
    async readAhead(revisions, decisions): Promise<void> {
      if (started || revisions.length + decisions.length === 0) return;
      started = new Learner(deps, await inSlices(recall(tables, deps.settings.ontology)));
    },
    observe(tx, revision): void {
      const learner = startIn(tx);
      for (const change of learner.sense(tx, revision)) react(tx, change, revision);
      learner.announce(tx, revision);
    },
    decide(tx, decision): void {
      const learner = startIn(tx);
      const moment = { revision: journal.head, time: deps.clock() };
      apply(tx, learner.requestsForDecision(tx, decision, moment));
      learner.announce(tx, moment);
    },
    flush: (tx) => started?.save(tx),
  };
}
