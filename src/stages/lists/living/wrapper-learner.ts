import type { Revision } from "../../../corpus/journal.js";
import type { Transaction } from "../../../store/transaction.js";
import { itemKey } from "../../../text/lists/item.js";
import { probesOf } from "../../../text/lists/signature.js";
import type { Observer } from "../../stage.js";
import { quorumOf } from "../page-finder.js";
import type { ListsDeps } from "../view.js";
import { type ListWork, mapInTurns } from "../work.js";
import type { Wrapper } from "../wrappers/wrapper.js";
import { LIST_STAGE, type ListId, type ListState, teachersOf } from "./list-state.js";
import type { ListDecision } from "./membership.js";
import { dropLapsedPages, learnStored, takeRevision } from "./reading.js";
import { Verdicts } from "./verdicts.js";

interface Trial {
  id: ListId;
  /** The teachers' keys, which `probes` were made for. */
  keys?: string;
  probes: number[][];
  nextLapse?: number;
  /** By revision, for those that are being prepared. */
  learned: Map<number, Wrapper[]>;
}

/** Tries each revision against every list, and stores its wrappers in place of those of its former version. */
export class WrapperLearner implements Observer<ListDecision> {
  readonly learnsOnly = true;
  /** The last revision that the stage has taken in hand. */
  reached: number;
  /** Unset without a list, so that the stage needs no commit of its own. */
  readonly prepare: Observer["prepare"];
  readonly #trials: Trial[];
  #hasPausedOthers = false;

  constructor(
    private readonly deps: ListsDeps,
    ids: ListId[],
    private readonly work: ListWork,
  ) {
    this.reached = deps.corpus.journal.positionOf(LIST_STAGE);
    this.#trials = ids.map((id) => ({ id, probes: [], learned: new Map() }));
    this.prepare = ids.length > 0 ? (revisions): Promise<void> => this.#prepare(revisions) : undefined;
  }

  async #prepare(revisions: Revision[]): Promise<void> {
    const { lists } = this.deps;
    const { signatures } = this.deps.corpus;
    this.reached = Math.max(this.reached, ...revisions.map(({ revision }) => revision));
    const range = { after: (revisions[0]?.revision ?? 1) - 1, through: revisions.at(-1)?.revision ?? 0 };
    const tasks = this.#trials.flatMap((trial) => {
      const state = lists.state(trial.id) as ListState;
      const teachers = teachersOf(state);
      trial.nextLapse = state.nextLapse;
      const keys = teachers.map(itemKey).join("\n");
      if (keys !== trial.keys) Object.assign(trial, { keys, probes: teachers.map(probesOf) });
      trial.learned.clear();
      const held = new Map(
        signatures.find(trial.probes, quorumOf(teachers), range).map((hit) => [hit.revision, hit.held]),
      );
      return revisions.flatMap((one) =>
        held.has(one.revision) ? { trial, teachers, seen: { ...one, held: held.get(one.revision) ?? 0 } } : [],
      );
    });
    await mapInTurns(tasks, async ({ trial, teachers, seen }) => {
      trial.learned.set(seen.revision, await learnStored(this.deps, this.work, seen, teachers));
    });
  }

  observe(tx: Transaction, seen: Revision): void {
    const { revision, previous, document, time } = seen;
    const { lists } = this.deps;
    const { signatures } = this.deps.corpus;
    this.#pauseOthers(tx);
    // Here and not at the commit, so that a search of the store sees each document as of this stage's position.
    if (previous !== undefined) signatures.remove(tx, previous);
    for (const { id, learned, nextLapse = Infinity } of this.#trials) {
      const wrappers = learned.get(revision) ?? [];
      // The ranker's search may have come first, with newer teachers.
      const isNews =
        (wrappers.length > 0 || previous !== undefined) && (lists.head(id, document)?.revision ?? 0) < revision;
      if (isNews) takeRevision(tx, this.deps, id, seen, wrappers);
      if (time >= nextLapse) dropLapsedPages(tx, this.deps, id, time);
    }
  }

  decide(tx: Transaction, { topic, list, items, verdict }: ListDecision): void {
    const verdicts = new Verdicts(tx, this.deps, [topic, list], this.deps.clock());
    for (const item of items) verdicts.decide(item, verdict);
  }

  /** The stored lists that the config no longer names are about to miss a document. */
  #pauseOthers(tx: Transaction): void {
    if (this.#hasPausedOthers) return;
    this.#hasPausedOthers = true;
    tx.onRollback(() => (this.#hasPausedOthers = false));
    const { lists } = this.deps;
    for (const id of lists.ids()) {
      const isNamed = this.#trials.some((trial) => trial.id[0] === id[0] && trial.id[1] === id[1]);
      if (!isNamed) lists.putState(tx, id, { ...(lists.state(id) as ListState), isPaused: true });
    }
  }
}
