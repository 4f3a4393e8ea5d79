import { digest } from "../../../core/hash.js";
import type { Corpus } from "../../../corpus/corpus.js";
import type { Revision } from "../../../corpus/journal.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import { type Tracked, trackedIn } from "../../../text/conditions/tracked.js";
import type { PageValue } from "../../../text/values/value.js";

/** How many of a page's figures are followed: its prices, and then the first of the others. */
export const MAX_FIGURES = 1000;
/** How many versions are read for a page whose figures were not logged as they came. */
export const MAX_LOOK_BACK = 50;
const ID_LENGTH = 10;

export interface LoggedFigure extends Pick<Tracked, "label" | "amount" | "currency"> {
  id: string;
  isPrice: boolean;
}

/** How one version's figures differ from those of the version before it. */
export interface FigureMoves {
  time: number;
  set: LoggedFigure[];
  gone: string[];
}

/** The figures of each named page over time: a row for each version, with what moved in it. */
export class FigureLog {
  readonly #rows: Table<[document: number, revision: number], FigureMoves>;

  constructor(
    private readonly corpus: Corpus,
    private readonly valuesOf: (revision: number) => PageValue[],
  ) {
    this.#rows = corpus.database.table("figure-moves");
  }

  /** Logs those of a page's readable `revisions` that are not logged yet. They come newest first. */
  catchUp(tx: Transaction, document: number, revisions: number[]): void {
    for (const [revision, moves] of [...this.#unlogged(document, revisions)])
      this.#rows.put(tx, [document, revision], moves);
  }

  /** What is logged, and then what `catchUp` would add. */
  *movesOf(document: number, revisions: number[]): Generator<FigureMoves> {
    for (const { value } of this.#rows.entries({ prefix: [document] })) yield value;
    for (const [, moves] of this.#unlogged(document, revisions)) yield moves;
  }

  /** The next version takes over the figures that stood still. */
  forgetVersion(tx: Transaction, { document, revision }: Pick<Revision, "document" | "revision">): void {
    const [own, next] = this.#rows.entries({ prefix: [document], start: [document, revision], limit: 2 });
    if (own?.key[1] !== revision) return;
    this.#rows.remove(tx, own.key);
    if (!next) return;
    const { time, set, gone } = next.value;
    const moved = new Set([...set.map(({ id }) => id), ...gone]);
    const isFirst = this.#rows.first({ prefix: [document] })?.key[1] === next.key[1];
    this.#rows.put(tx, next.key, {
      time,
      set: [...own.value.set.filter(({ id }) => !moved.has(id)), ...set],
      gone: isFirst ? [] : [...own.value.gone.filter((id) => !moved.has(id)), ...gone],
    });
  }

  forget(tx: Transaction, document: number): void {
    for (const key of [...this.#rows.keys({ prefix: [document] })]) this.#rows.remove(tx, key);
  }

  /** The revisions that have a row. */
  *revisions(): Generator<number> {
    for (const { key } of this.#rows.scan()) yield key[1];
  }

  figuresAt(revision: number): LoggedFigure[] {
    const all = trackedIn(this.valuesOf(revision));
    return [...all.filter(({ kind }) => kind === "price"), ...all.filter(({ kind }) => kind !== "price")]
      .slice(0, MAX_FIGURES)
      .map(({ key, label, amount, currency, kind }) => ({
        id: digest(key).slice(0, ID_LENGTH),
        label,
        amount,
        ...(currency && { currency }),
        isPrice: kind === "price",
      }));
  }

  *#unlogged(document: number, revisions: number[]): Generator<[revision: number, FigureMoves]> {
    const [[, logged = 0] = []] = this.#rows.keys({ prefix: [document], reverse: true, limit: 1 });
    let before: LoggedFigure[] | undefined;
    for (const revision of revisions.filter((one) => one > logged).reverse()) {
      const time = this.corpus.journal.get(revision)?.time;
      if (time === undefined) continue;
      const now = this.figuresAt(revision);
      yield [revision, movesBetween(before ?? this.figuresAt(logged), now, time)];
      before = now;
    }
  }
}

export function movesBetween(before: LoggedFigure[], now: LoggedFigure[], time: number): FigureMoves {
  const earlier = new Map(before.map((figure) => [figure.id, figure]));
  const present = new Set(now.map(({ id }) => id));
  return {
    time,
    set: now.filter(
      ({ id, amount, currency }) => earlier.get(id)?.amount !== amount || earlier.get(id)?.currency !== currency,
    ),
    gone: before.flatMap(({ id }) => (present.has(id) ? [] : id)),
  };
}
