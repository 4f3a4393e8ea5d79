import { setImmediate as nextTurn } from "node:timers/promises";
import type { Logger } from "../core/logger.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Revision } from "../corpus/journal.js";
import { type Failed, type Release, type Replay, TRIES } from "../corpus/set-aside.js";
import type { Database } from "../store/database.js";
import type { Transaction } from "../store/transaction.js";
import type { StartedStage } from "./stage.js";

/** A revision or a decision, as work that is committed by itself. */
interface Piece {
  /** What it is set aside as. */
  failed: Failed;
  revision?: Revision;
  decision?: unknown;
}

/** What one stage has to do in one step: its decisions, and then the revisions from its position up to a goal. */
export class Turn {
  /** What is left of each. */
  #decisions: { ticket: number; decision: unknown }[];
  #revisions: Revision[];
  readonly #through: number;

  constructor(
    private readonly stage: StartedStage,
    position: number,
    goal: number,
    private readonly corpus: Corpus,
    private readonly logger: Logger,
  ) {
    this.#decisions = corpus.decisions.waitingFor(stage.name);
    this.#through = Math.max(position, goal);
    this.#revisions = corpus.journal.between(position, this.#through);
  }

  /** These may well throw again, and their revisions are prepared one by one. */
  get hasReplays(): boolean {
    return this.#decisions.some(({ decision }) => isReplay(decision) || isRelease(decision));
  }

  async prepare(
    revisions = this.#revisions,
    decisions = this.#decisions.map(({ decision }) => decision),
  ): Promise<void> {
    const { observer } = this.stage;
    await observer.readAhead?.(revisions, decisions);
    await observer.prepare?.(revisions);
  }

  /** Works until all is done, or some of it is and the time is over. True if all is. */
  takeSome(tx: Transaction, isOver: () => boolean): boolean {
    const { name, observer } = this.stage;
    const [decisions, revisions] = [this.#decisions, this.#revisions];
    tx.onRollback(() => ([this.#decisions, this.#revisions] = [decisions, revisions]));
    [this.#decisions, this.#revisions] = [[...decisions], [...revisions]];
    const mayWait = revisions.length > 0 && this.corpus.setAside.hasUnseen;
    let seen: Revision | undefined;
    do {
      const next = this.#decisions.shift();
      seen = next ? undefined : this.#revisions.shift();
      if (next) {
        this.corpus.decisions.remove(tx, name, next.ticket);
        observer.decide?.(tx, next.decision);
      } else if (seen && !(mayWait && this.#passesOver(tx, seen))) observer.observe?.(tx, seen);
    } while (!this.#isDone && !isOver());
    observer.flush?.(tx);
    const position = this.#isDone ? this.#through : seen?.revision;
    if (position !== undefined) this.#advance(tx, position);
    return this.#isDone;
  }

  get #isDone(): boolean {
    return this.#decisions.length + this.#revisions.length === 0;
  }

  async takePieceByPiece(): Promise<void> {
    const { database, decisions } = this.corpus;
    for (const { ticket, decision } of this.#decisions) {
      const tickOff = (tx: Transaction): void => decisions.remove(tx, this.stage.name, ticket);
      if (isReplay(decision) || isRelease(decision)) {
        // What is done leaves the list, so after a kill the same decision takes only the rest.
        for (const piece of this.#piecesAskedFor(decision)) await this.#take(piece);
        database.write(tickOff);
      } else {
        const failed: Failed = {
          id: `decision-${ticket}`,
          kind: "decision",
          subject: "a decision",
          stage: this.stage.name,
        };
        await this.#take({ failed, decision }, tickOff);
      }
    }
    for (const revision of this.#revisions)
      await this.#take(this.#pieceOf(revision), (tx) => this.#advance(tx, revision.revision));
    // Retention leaves gaps, so the last revision may lie before the goal.
    database.write((tx) => this.#advance(tx, this.#through));
  }

  /** Commits `tickOff` with all of the piece's writes, or with none of them and the piece set aside. */
  async #take(piece: Piece, tickOff?: (tx: Transaction) => void): Promise<void> {
    const { database, setAside, counters } = this.corpus;
    const { name, observer } = this.stage;
    let error: unknown;
    for (let tries = 0; tries < TRIES; tries++) {
      const failure = await prepareAndAttempt(
        database,
        [piece.revision ? this.prepare([piece.revision], []) : this.prepare([], [piece.decision])],
        (tx) => {
          this.#do(tx, piece);
          tickOff?.(tx);
        },
      );
      if (!failure) return;
      ({ error } = failure);
    }
    const { id, subject, cause } = database.write((tx) => {
      tickOff?.(tx);
      counters.add(tx, "failed", `stage-${name}`);
      return setAside.add(tx, piece.failed, error, { content: piece.decision, holdsOthers: !observer.learnsOnly });
    });
    this.logger.error({ err: error, id }, `the ${name} stage failed on ${subject}, which is set aside: ${cause}`);
  }

  #do(tx: Transaction, { failed, revision, decision }: Piece): void {
    const { name, observer } = this.stage;
    if (revision && this.#passesOver(tx, revision)) return;
    if (revision) observer.observe?.(tx, revision);
    else observer.decide?.(tx, decision);
    observer.flush?.(tx);
    this.corpus.setAside.remove(tx, failed.id);
    if (revision) this.corpus.setAside.stopWaiting(tx, name, revision);
  }

  /** Notes a revision for later, if it must wait behind one that is set aside. */
  #passesOver(tx: Transaction, revision: Revision): boolean {
    const { name, earlier = [], observer } = this.stage;
    const mustWait = this.corpus.setAside.mustWait(name, earlier, revision);
    if (mustWait) this.corpus.setAside.wait(tx, name, revision, !observer.learnsOnly);
    return mustWait;
  }

  /** Without those that have been done meanwhile. */
  *#piecesAskedFor(decision: Replay | Release): Generator<Piece> {
    const { setAside } = this.corpus;
    if (isRelease(decision)) return yield* this.#waiting(decision.release);
    for (const id of decision.replay) {
      const failed = setAside.get(id);
      if (failed?.place) yield* this.#waiting(failed.place.revision);
      else if (failed) yield { failed, decision: setAside.contentOf(id) };
    }
  }

  #waiting(number: number): Piece[] {
    const revision = this.corpus.journal.get(number);
    return revision && this.corpus.setAside.isWaiting(this.stage.name, revision) ? [this.#pieceOf(revision)] : [];
  }

  #pieceOf(revision: Revision): Piece {
    const { name: stage } = this.stage;
    const place = { document: revision.document, revision: revision.revision };
    return {
      failed: { id: `${stage}-${place.revision}`, kind: "document", subject: revision.url, stage, place },
      revision,
    };
  }

  #advance(tx: Transaction, position: number): void {
    if (this.stage.observer.observe) this.corpus.journal.advance(tx, this.stage.name, position);
  }
}

/** Writes once all `preparations` are done. Gives what one of them or `change` threw, but throws a failure of the store. */
export async function prepareAndAttempt(
  database: Database,
  preparations: unknown[],
  change: (tx: Transaction) => void,
): Promise<{ error: unknown } | undefined> {
  const settled = await Promise.allSettled([nextTurn(), ...preparations]);
  const rejection = settled.find((result) => result.status === "rejected");
  const attempt = rejection ? { error: rejection.reason } : database.attempt(change);
  return "error" in attempt ? attempt : undefined;
}

function isReplay(decision: unknown): decision is Replay {
  return (decision as Partial<Replay>).replay !== undefined;
}

function isRelease(decision: unknown): decision is Release {
  return (decision as Partial<Release>).release !== undefined;
}
