import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { DAY } from "../../core/time.js";
import type { PageValue } from "../../text/values/value.js";
import type { Change } from "./compare/compare.js";
import { shapeOf } from "./compare/words.js";
import type { PageMemory, VersionKind } from "./history.js";
import { type Reach, type Standing, standingOf } from "./notice.js";
import { movedFigures } from "./restless/habits.js";
import { type Sifted, sift } from "./restless/sift.js";
import type { EditSettings } from "./settings.js";
import { compareVersions, type Snapshot, watchedValues } from "./snapshot.js";

/** A page that goes back further than this has been edited anew. */
const REMEMBERED = { versions: 50, time: 180 * DAY, clocks: 20 };
/** After this many looks, a line that has not changed is known to hold still. */
const LOOKS_TO_KNOW = 10;
const SIGNATURE_BYTES = 6;
const SIGNATURE_RANGE = 2 ** (8 * SIGNATURE_BYTES);

export type Learned = Pick<PageMemory, "signature" | "former" | "spots" | "notice" | "look">;

export interface EditJudgement extends Standing, Pick<Sifted, "held" | "begun" | "settled"> {
  kind: VersionKind;
  /** The two versions as they were compared, and the edits to be told. */
  before: PageValue[];
  after: PageValue[];
  changes: Change[];
  /** What is known of the page after this look. */
  learned: Learned;
}

export const NOTHING_LEARNED: Learned = { signature: 0, former: [], spots: [], notice: undefined, look: undefined };
const NOTHING_FOUND = { before: [], after: [], changes: [], held: [], begun: [], settled: [] };

/** What a snapshot is to the page's baseline. Pure: the caller decides what is kept. */
export function judge(
  baseline: Snapshot | undefined,
  seen: Snapshot,
  known: Learned & Pick<PageMemory, "baseline">,
  settings: EditSettings,
  reach?: Reach,
): EditJudgement {
  const { signature, former, spots, look } = known;
  const standing = standingOf(baseline, seen, known.notice, reach);
  const { notice } = standing;
  if (notice)
    return { ...NOTHING_FOUND, ...standing, kind: "blocked", learned: { signature, former, spots, look, notice } };
  if (!baseline || !areComparable(baseline, seen))
    return { ...NOTHING_FOUND, kind: "baseline", after: watchedValues(seen), learned: NOTHING_LEARNED };

  const comparison = compareVersions(baseline, seen, look);
  const [before, after] = [comparison.before.map(({ value }) => value), comparison.after.map(({ value }) => value)];
  // Feeds count the points and comments of their entries.
  const all = comparison.changes.filter(
    (line) => !(seen.standIn && line.before && line.after && movedFigures(line.before, line.after).length),
  );
  const { told: changes, ...sifted } = siftAt(seen.time, all, after, known, settings);
  const clocks = [...new Set([...(look?.clocks ?? []), ...comparison.clocks.flat().map(({ text }) => shapeOf(text))])];
  const learned: Learned = {
    signature,
    former,
    spots: sifted.spots,
    notice: undefined,
    look: { time: seen.time, count: (look?.count ?? 0) + 1, clocks: clocks.slice(-REMEMBERED.clocks) },
  };
  const found = { ...sifted, ...standing, before, after, changes };
  if (changes.length + sifted.held.length === 0)
    return { ...found, kind: isDeepStrictEqual(baseline.focus, seen.focus) ? "noise" : "baseline", learned };

  const next = signatureAfter(signature, [...changes, ...sifted.held]);
  const recent = former.filter(([, until]) => seen.time - until <= REMEMBERED.time);
  const others = recent.filter(([earlier]) => earlier !== next);
  return {
    ...found,
    kind: changes.length === 0 ? "held" : others.length < recent.length ? "return" : "edit",
    learned: {
      ...learned,
      signature: next,
      former: [...others.slice(1 - REMEMBERED.versions), [signature, seen.time]],
    },
  };
}

/** A look at which the server said that nothing had changed. */
export function judgeUnchanged(
  known: PageMemory,
  time: number,
  settings: EditSettings,
): Pick<EditJudgement, "settled" | "learned"> {
  const { spots, settled } = siftAt(time, [], [], known, settings);
  const { signature, former, look } = known;
  return {
    settled,
    learned: { signature, former, spots, look: { clocks: [], ...look, time, count: (look?.count ?? 0) + 1 } },
  };
}

function siftAt(
  time: number,
  changes: Change[],
  values: PageValue[],
  { spots, look, baseline }: Learned & Pick<PageMemory, "baseline">,
  { learn }: EditSettings,
): Sifted {
  if (!learn) return { told: changes, held: [], spots: [], begun: [], settled: [] };
  const length = values.reduce((sum, { text }) => sum + text.length, 0);
  return sift(changes, spots, {
    time,
    length,
    version: baseline?.version ?? 1,
    isCalm: (look?.count ?? 0) >= LOOKS_TO_KNOW,
  });
}

/** A feed's summary is not the page, and a page's source is not what its scripts make of it. */
function areComparable(baseline: Snapshot, seen: Snapshot): boolean {
  return !baseline.standIn === !seen.standIn && !baseline.focus?.render === !seen.focus?.render;
}

/** A sum of the lines' hashes, so that it follows from the edits alone and ignores their order. */
function signatureAfter(signature: number, changes: Change[]): number {
  const hashOf = (line: Change["after"]): number =>
    line ? hash("sha256", [...line.value.under, line.key].join("\n"), "buffer").readUIntBE(0, SIGNATURE_BYTES) : 0;
  return changes.reduce(
    (sum, { before, after }) => (sum + hashOf(after) - hashOf(before) + SIGNATURE_RANGE) % SIGNATURE_RANGE,
    signature,
  );
}
