import { CrosscurrentError } from "../../core/errors.js";
import { isoTime } from "../../core/time.js";
import { type FigureMoves, type LoggedFigure, movesBetween } from "../../stages/edits/series/figure-log.js";
import { type CsvOptions, csvOf } from "../../text/files/write-csv.js";
import { EditQueries } from "./edits.js";
import type { Reads } from "./views.js";

export interface FigurePoint {
  time: string;
  /** It holds until the next point. Null where the figure left the page. */
  amount: number | null;
  currency?: string;
}

export interface FigureHistory {
  id: string;
  label: string;
  currency?: string;
  isPrice: boolean;
  /** Null if the page no longer has it. */
  amount: number | null;
  low: number;
  high: number;
  /** How often it took another amount. */
  moves: number;
  points: FigurePoint[];
}

/** The figures that a page has or had: those that it still has first, and of them the prices, and those that moved. */
export function figureHistories(views: Reads<"edits">, url: string): FigureHistory[] {
  const { edits, corpus } = views;
  const document = new EditQueries(views).documentAt(url);
  const revisions = edits.readableRevisions(document.id, document.revision);
  const histories = new Map<string, FigureHistory>();
  const present = new Map<string, LoggedFigure>();
  const add = ({ time: at, set, gone }: FigureMoves): void => {
    const time = isoTime(at);
    for (const figure of set) {
      const { amount, currency } = figure;
      const { low = amount, high = amount, moves = -1, points = [] } = histories.get(figure.id) ?? {};
      const hasMoved = points.findLast((point) => point.amount !== null)?.amount !== amount;
      points.push({ time, amount, currency });
      histories.set(figure.id, {
        ...figure,
        low: Math.min(low, amount),
        high: Math.max(high, amount),
        moves: moves + Number(hasMoved),
        points,
      });
      present.set(figure.id, figure);
    }
    for (const id of gone) if (present.delete(id)) histories.get(id)?.points.push({ time, amount: null });
  };
  for (const moves of edits.figures.movesOf(document.id, revisions)) add(moves);
  // A newer release may read the latest version otherwise than the one that logged it.
  const latest = corpus.journal.get(revisions[0] ?? 0);
  if (latest) add(movesBetween([...present.values()], edits.figures.figuresAt(latest.revision), latest.time));

  const rank = ({ amount, isPrice, moves }: FigureHistory): number =>
    4 * Number(amount !== null) + 2 * Number(isPrice) + Math.sign(moves);
  return [...histories.values()]
    .map((history) => (present.has(history.id) ? history : { ...history, amount: null }))
    .sort((one, other) => rank(other) - rank(one));
}

/** The figure with this id or else those whose labels have these words. Throws `unknown-figure`. */
export function figuresNamed(histories: FigureHistory[], wanted: string | undefined): FigureHistory[] {
  if (wanted === undefined) return histories;
  const words = wanted.toLowerCase().split(/\s+/);
  const found = histories.filter(
    ({ id, label }) => id === wanted || words.every((word) => label.toLowerCase().includes(word)),
  );
  if (found.length > 0) return found;
  throw new CrosscurrentError("unknown-figure", `the page has no figure "${wanted}"`);
}

/** A row for each point. Spreadsheets take a time for one only if it has no zone. */
export function figuresAsCsv(histories: FigureHistory[], options?: CsvOptions): string {
  const rows = histories.flatMap(({ label, points }) =>
    points.map(({ time, amount, currency = "" }) => [new Date(time), label, amount ?? undefined, currency]),
  );
  return csvOf([["time (UTC)", "figure", "amount", "currency"], ...rows], options);
}

/** At most about `most` points for a chart. Each stretch keeps its lowest, its highest, a gap and its last. */
export function thinned(points: FigurePoint[], most: number): FigurePoint[] {
  const length = Math.ceil((4 * points.length) / most);
  if (points.length <= most) return points;
  return Array.from({ length: Math.ceil(points.length / length) }, (_, index) => {
    const stretch = points.slice(index * length, (index + 1) * length);
    const byAmount = stretch
      .filter(({ amount }) => amount !== null)
      .sort((one, other) => Number(one.amount) - Number(other.amount));
    const kept = [
      points[0],
      byAmount[0],
      byAmount.at(-1),
      stretch.find(({ amount }) => amount === null),
      stretch.at(-1),
    ];
    return stretch.filter((point) => kept.includes(point));
  }).flat();
}
