import { digest } from "../../../core/hash.js";
import { shorten } from "../../../core/text.js";
import type { Change } from "../compare/compare.js";
import { pathOf } from "../compare/passages.js";
import { afterEdit, afterSwing, type Edit, type Step, spotIdsOf, swingOf } from "./habits.js";
import { continuesRun, type Habit, type Held, isAlive, isRestless, type Spot } from "./spot.js";

const MAX_SPOTS = 200;
/** More changes than this are one swing of the whole page. */
const MOST_FOLLOWED = 80;
const LONGEST_HELD_LINE = 300;

/** One look at a page. */
export interface Look {
  time: number;
  /** The version that the changes are counted from. */
  version: number;
  /** Of all its lines together. */
  length: number;
  /** It has been looked at often, so a line without a spot is known to hold still. */
  isCalm: boolean;
}

/** The changes of a look, sorted by what the page's spots say of them. */
export interface Sifted {
  told: Change[];
  /** Flaps and moving figures: not told now, but part of the page's history. */
  held: Change[];
  spots: Spot[];
  /** The habits of the spots that have just become restless. */
  begun: Habit[];
  /** The spots that have come to rest, with changes that were never told. */
  settled: (Held & { habit?: Habit })[];
}

export function sift(changes: Change[], spots: Spot[], look: Look): Sifted {
  const sieve = new Sieve(spots, look);
  // Where most of a page changes all the time, that is what it is watched for.
  const isMostOfPage =
    changes.reduce((sum, { before, after }) => sum + (before && after ? after.text.length : 0), 0) > look.length / 2;
  if (changes.length > MOST_FOLLOWED) sieve.take(changes, false);
  else for (const change of changes) sieve.take([change], !isMostOfPage);
  return sieve.finish();
}

class Sieve {
  readonly #known: Map<string, Spot>;
  readonly #next: Map<string, Spot>;
  readonly #sifted: Sifted = { told: [], held: [], spots: [], begun: [], settled: [] };

  constructor(
    spots: Spot[],
    private readonly look: Look,
  ) {
    this.#known = new Map(spots.filter((spot) => isAlive(spot, look.time)).map((spot) => [spot.id, spot]));
    this.#next = new Map(spots.map((spot) => [spot.id, { ...spot, stillFor: spot.stillFor + 1 }]));
  }

  /** Takes changes that stand or fall together. */
  take(changes: Change[], mayLearn: boolean): void {
    const [change = {}] = changes;
    const { before, after } = change;
    const line =
      before && after && changes.length === 1 ? this.#lineStep({ ...change, before, after }, mayLearn) : undefined;
    // Words that rotate are not stored, so they differ from the stored version even while they hold still.
    if (line === "unmoved") return;
    const isLineHeld = line !== undefined && this.#isHeld(line);
    if (isLineHeld && line.spot.habit === "rotates") {
      this.#hold(line.spot, change);
      return;
    }
    const id = swingOf(changes);
    const swing = isLineHeld ? undefined : { spot: afterSwing(id, change, this.#known.get(id), this.look.time) };
    const holder = [swing, line].find((step) => step && this.#isHeld(step));
    if (holder) this.#hold(holder.spot, change);
    else for (const step of [swing, line]) if (step) this.#tell(step.spot);
    // Not by a spread, which a long page would overflow.
    for (const one of changes) this.#sifted[holder ? "held" : "told"].push(one);
  }

  finish(): Sifted {
    const all = [...this.#next.values()].map((spot) => (continuesRun(spot) ? spot : { ...spot, run: 0 }));
    const holds = (spot: Spot): boolean => isAlive(spot, this.look.time) && isRestless(spot);
    // A line that settles on words that were never stored differs from the stored version, which tells it at the next look.
    const settled = all.flatMap((spot) => (spot.held && !holds(spot) ? { ...spot.held, habit: spot.habit } : []));
    const spots = all
      .filter((spot) => isAlive(spot, this.look.time))
      .map((spot) => (holds(spot) ? spot : { ...spot, held: undefined }))
      .sort((a, b) => Number(isRestless(b)) - Number(isRestless(a)) || b.changedAt - a.changedAt)
      .slice(0, MAX_SPOTS);
    return {
      ...this.#sifted,
      spots,
      settled: settled.filter(({ habit, told, now }) => habit === "flaps" || (habit === "moves" && told !== now)),
    };
  }

  #lineStep(edit: Edit, mayLearn: boolean): Step | "unmoved" | undefined {
    const bare = spotIdsOf(edit);
    // Each card and row has spots of its own. Those of format 1 did not.
    const owner = [edit.after.owner, /^[^|]{0,80}\d[^|]{0,80} \| /.exec(edit.after.key)?.[0]].join("");
    const ids = bare.map((id) => (owner ? digest(`${owner}\n${id}`) : id));
    const candidates = [
      ...ids.map((id) => this.#known.get(id)),
      ...bare.map((id) => this.#known.get(id)).filter((spot) => !spot?.habit),
    ];
    const known = candidates.find((spot) => spot && isRestless(spot)) ?? candidates.find(Boolean);
    const isHolding = known !== undefined && isRestless(known);
    if (isHolding && known.habit !== "moves" && known.value === digest(edit.after.key)) return "unmoved";
    const id = known && !known.habit ? ids[bare.indexOf(known.id)] : (known?.id ?? ids[0]);
    if (id === undefined || !(mayLearn || isHolding)) return undefined;
    if (known) this.#known.set(id, known);
    if (known && known.id !== id) this.#next.delete(known.id);
    return afterEdit(id, edit, known, this.look.time, this.look.isCalm);
  }

  /** The change that makes a spot restless is still told, with word that the next will not be. */
  #isHeld({ spot, isNews }: Step): boolean {
    const known = this.#known.get(spot.id);
    return !isNews && known !== undefined && isRestless(known) && isRestless(spot);
  }

  #hold(spot: Spot, { before, after }: Change): void {
    const [told, now] = [shorten(before?.text ?? "", LONGEST_HELD_LINE), shorten(after?.text ?? "", LONGEST_HELD_LINE)];
    const { time, version } = this.look;
    const under = pathOf((after ?? before)?.value.under ?? []);
    const held = this.#known.get(spot.id)?.held ?? { count: 0, since: time, version, told, under };
    this.#next.set(spot.id, { ...spot, held: { ...held, count: held.count + 1, now } });
  }

  #tell(spot: Spot): void {
    const known = this.#known.get(spot.id);
    if (spot.habit && isRestless(spot) && !(known && isRestless(known))) this.#sifted.begun.push(spot.habit);
    this.#next.set(spot.id, spot.series ? { ...spot, series: { ...spot.series, told: spot.series.last } } : spot);
  }
}
