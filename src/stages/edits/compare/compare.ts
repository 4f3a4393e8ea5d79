import { digest } from "../../../core/hash.js";
import type { PageValue } from "../../../text/values/value.js";
import { differsOnlyInValues, keptLines, type OwnedLine, ownedLines, sameLines } from "./lines.js";
import { withoutNoise } from "./noise.js";
import { type Couple, groupBy, Leftovers, type Line } from "./pairing.js";
import { shapeOf } from "./words.js";

/** Comparing holds the main thread, so it has bounds. Past these, changed lines are paired by their order alone. */
const MOST_SIFTED = { lines: 10_000, characters: 2_000_000 };

/** A line that the other version does not have. */
export interface ChangedLine extends OwnedLine {
  /** Its text without noise. */
  key: string;
  /** Names the run of changed lines that it is in, by the unchanged line above. */
  run: string;
  /** Its position in that run and the run's length too: the same for a line and the one that took its place. */
  place: string;
}

/** A line that was edited, replaced, added or removed. */
export interface Change {
  before?: ChangedLine;
  after?: ChangedLine;
  /** The two lines share little but their place. */
  isReplaced?: boolean;
  /** One of too many to look into. */
  isRough?: boolean;
}

export interface Comparison {
  before: OwnedLine[];
  after: OwnedLine[];
  /** In page order. */
  changes: Change[];
  /** The lines that are the same in both, noise aside, wherever they stand. */
  kept: Couple<OwnedLine>[];
  /** Those among them that differ by a clock. */
  clocks: Couple<Line>[];
}

/** Whether two versions of a line differ only in a time that follows the visits. */
export type ClockTest = (before: string, after: string) => boolean;

/** What differs between two versions, once order, line breaks and noise are set aside. */
export function compare(beforeValues: PageValue[], afterValues: PageValue[], isClock?: ClockTest): Comparison {
  const [before, after] = ownedLines(beforeValues, afterValues);
  const mayMove = !differsOnlyInValues(before, after);
  const [same, rest] = keptLines(before, after, mayMove);
  if (isTooMuch(rest)) return { before, after, changes: roughChanges(rest), kept: same, clocks: [] };
  const masked = new Leftovers(rest.before.map(withKey), rest.after.map(withKey));
  const quiet = mayMove ? sameLines(masked, ({ key }) => key) : masked.pairBy(({ key, index }) => `${index} ${key}`);
  const changed = new Leftovers(placed(masked.before, before), placed(masked.after, after));
  changed.drop(rewrapped(changed));

  const found = mayMove ? paired(changed) : changed.pairBy(({ index }) => `${index}`).map(inPlace);
  const ticks = new Set(
    found.filter((line) => line.before && line.after && isClock?.(line.before.key, line.after.key)),
  );
  const clocks = couplesOf([...ticks]);
  const relinked = relinkedAmong([...same, ...quiet], before);
  const changes = [...found.filter((change) => !ticks.has(change)), ...relinked.values()];
  const kept = [...same, ...quiet, ...clocks].filter(([, line]) => !relinked.has(line));
  const positionOf = positionsInAfter([...kept, ...couplesOf(changes)], before.length);
  const orderOf = ({ before, after }: Change): number => after?.index ?? positionOf(before?.index ?? 0);
  return { before, after, changes: changes.sort((a, b) => orderOf(a) - orderOf(b)), kept, clocks };
}

export function couplesOf(changes: Change[]): Couple<ChangedLine>[] {
  return changes.flatMap(({ before, after }): Couple<ChangedLine>[] => (before && after ? [[before, after]] : []));
}

/** Where an old line without a partner belongs among the new lines: just below the partner of the line above it. */
export function positionsInAfter(couples: Couple<Line>[], length: number): (index: number) => number {
  const partners = new Map(couples.map(([before, after]) => [before.index, after.index]));
  const positions: number[] = [];
  for (let index = 0; index < length; index++) positions.push(partners.get(index) ?? positions.at(-1) ?? -1);
  return (index) => (positions[index] ?? -1) + 0.5;
}

/** Finds each line's other version, the surest way first: with its own owner, and only then elsewhere. */
function paired(changed: Leftovers<ChangedLine>): Change[] {
  const withOwner = (keyOf: (line: ChangedLine) => string | undefined): Couple<ChangedLine>[] =>
    changed.pairBy((line) => (line.owner === undefined ? undefined : `${line.owner}\0${keyOf(line)}`));
  const edited = [...withOwner(({ key, run }) => `${run} ${shapeOf(key)}`), ...withOwner(({ key }) => shapeOf(key))];

  // A line that the other version has under another owner was traded for what took its place, or else it was moved.
  const keys = {
    before: new Set(changed.before.map(({ key }) => key)),
    after: new Set(changed.after.map(({ key }) => key)),
  };
  const hasTwin = ({ key }: ChangedLine): boolean => keys.before.has(key) && keys.after.has(key);
  const traders = new Set([...changed.before, ...changed.after].filter(hasTwin).map(({ owner }) => owner));
  const traded = changed.pairBy(({ owner, place }) =>
    owner !== undefined && traders.has(owner) ? `${owner}\0${place}` : undefined,
  );
  const moved = changed.pairBy(({ key }) => key);

  edited.push(
    ...changed.pairBy(({ key, run }) => `${run} ${shapeOf(key)}`),
    ...changed.pairBy(({ key }) => shapeOf(key)),
  );
  edited.push(...changed.pairAlike());
  const replaced = [...withOwner(({ run }) => run), ...changed.pairBy(({ run }) => run)];
  return [
    ...edited.map(([before, after]) => ({ before, after })),
    ...[...traded, ...replaced].map(([before, after]) => ({ before, after, isReplaced: true })),
    ...moved.flatMap(([before, after]) => [{ before }, { after }]),
    ...changed.before.map((before) => ({ before })),
    ...changed.after.map((after) => ({ after })),
  ];
}

function inPlace([before, after]: Couple<ChangedLine>): Change {
  const [old, current] = [before.key.split(" "), new Set(after.key.split(" "))];
  return {
    before,
    after,
    isReplaced: shapeOf(before.key) !== shapeOf(after.key) && !old.some((word) => current.has(word)),
  };
}

/** The lines whose words stay while their link leads somewhere new, each with its targets spelled out. */
function relinkedAmong(kept: Couple<OwnedLine>[], before: OwnedLine[]): Map<OwnedLine, Change> {
  const known = new Set(before.flatMap(({ value }) => value.links ?? []));
  const withTargets = (line: OwnedLine): ChangedLine => {
    const text = `${line.text} → ${line.value.links?.join(" ")}`;
    return { ...line, text, key: text, run: digest(line.text), place: digest(line.text) };
  };
  const relinked = kept.filter(
    ([old, current]) => old.value.links && current.value.links?.some((link) => !known.has(link)),
  );
  return new Map(
    relinked.map(([old, current]) => [current, { before: withTargets(old), after: withTargets(current) }]),
  );
}

function isTooMuch({ before, after }: Leftovers<Line>): boolean {
  const characters = before.concat(after).reduce((sum, { text }) => sum + text.length, 0);
  return before.length + after.length > MOST_SIFTED.lines || characters > MOST_SIFTED.characters;
}

/** No two share a place, so none of them is learned as restless. */
function roughChanges({ before, after }: Leftovers<OwnedLine>): Change[] {
  const asIs = (line: OwnedLine | undefined, side: string): ChangedLine | undefined =>
    line && { ...line, key: line.text, run: side, place: side };
  return Array.from({ length: Math.max(before.length, after.length) }, (_, position) => ({
    before: asIs(before[position], "before"),
    after: asIs(after[position], "after"),
    isReplaced: true,
    isRough: true,
  }));
}

function withKey(line: OwnedLine): OwnedLine & { key: string } {
  return { ...line, key: withoutNoise(line.text) };
}

function placed(lines: (OwnedLine & { key: string })[], all: Line[]): ChangedLine[] {
  const runs = groupBy([...lines.entries()], ([position, { index }]) => index - position);
  return [...runs.values()].flatMap((entries) => {
    const above = all[(entries[0]?.[1].index ?? 0) - 1]?.text ?? "";
    const run = digest(shapeOf(withoutNoise(above)));
    return entries.map(([, line], offset) => ({ ...line, run, place: `${run} ${offset}/${entries.length}` }));
  });
}

/** The runs whose words are the same, and only broken into lines in another way. */
function rewrapped({ before, after }: Leftovers<ChangedLine>): Set<ChangedLine> {
  const wordsOf = (lines: ChangedLine[], gap: string): string => lines.map(({ key }) => key).join(gap);
  const oldRuns = groupBy(before, ({ run }) => run);
  return new Set(
    [...groupBy(after, ({ run }) => run)].flatMap(([run, lines]) => {
      const oldLines = oldRuns.get(run) ?? [];
      const isRewrapped =
        wordsOf(oldLines, " ") === wordsOf(lines, " ") && wordsOf(oldLines, "\n") !== wordsOf(lines, "\n");
      return isRewrapped ? [...oldLines, ...lines] : [];
    }),
  );
}
