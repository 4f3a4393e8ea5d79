import { dot, type Vector } from "../vector.js";
import { VectorIndex } from "../vector-index.js";
import type { Verdict } from "./feedback.js";
import { type Example, fit, type Regression } from "./regression.js";
import { NEAR, type Probe, type Unmarked } from "./relevance.js";

export const MARKS_COUNTED = 500;

/** A topic's odds are more cautious than true log odds, by about this factor. */
const SHARPNESS = 2.4;
/** Marks can win over a document that has nothing else for it, if it is much like them. */
const LEAST_ODDS = -1.5;

/** A document that is more like a mark than this, and than like any lesson against it, tells much the same story. */
const TWIN = { likeness: 0.35, slope: 15 };
/** A mark against a document casts doubt on this many of the clear matches, if they are this much like it. */
const DOUBT = { matches: 2, likeness: 0.2 };

const KINDS = {
  rejected: { weight: 1, pull: { words: 16, bias: 0.25 } },
  confirmed: { weight: 2, pull: { words: 16, bias: 0.25 } },
  /** People hunt for what was missed, so these tell little of how many such documents are wanted. */
  missed: { weight: 1, pull: { words: 6, bias: 0.2 } },
  unmentioned: { weight: 0.5, pull: { words: 6, bias: 0 } },
  /** Many users mark only what is wrong. Without clear matches to hold against those, all of the topic would sink. */
  clear: { weight: 1, pull: { words: 16, bias: 0.25 } },
} satisfies Record<string, Pick<Example, "weight" | "pull">>;

export interface Lesson extends Omit<Unmarked, "bar"> {
  /** Its gist. */
  vector: Vector;
  /** Unset for a clear match that the user has let stand. */
  verdict?: Verdict;
}

/** What the user's marks add to a topic's own judgement. It follows from the marks alone, so undoing one undoes its lesson. */
export class Lessons {
  readonly #model: Regression;
  readonly #lessons = new VectorIndex<Lesson>();
  /** A document without a mention that is not near the topic must pass one of these for marks to win it over. */
  readonly probes: Probe[];

  constructor(marks: Lesson[], clear: Lesson[]) {
    const lessons = [...marks, ...beyondDoubt(clear, marks)];
    this.#model = fit(
      lessons.map((lesson) => ({
        ...KINDS[kindOf(lesson)],
        gist: lesson.vector,
        isWanted: isWanted(lesson),
        offset: SHARPNESS * Math.max(LEAST_ODDS, lesson.odds),
      })),
    );
    for (const lesson of lessons) this.#lessons.add(lesson);
    const missed = marks.filter((mark) => isWanted(mark) && kindOf(mark) !== "confirmed");
    this.probes = [
      { vector: this.#model.weights, least: SHARPNESS * Math.min(NEAR, -LEAST_ODDS) },
      ...missed.map(({ vector }) => ({ vector, least: TWIN.likeness })),
    ];
  }

  get weights(): Vector {
    return this.#model.weights;
  }

  oddsOf({ odds, isMentioned }: Unmarked, gist: Vector): number {
    const shift = (isMentioned ? this.#model.bias : 0) + dot(gist, this.#model.weights);
    return Math.max(LEAST_ODDS, odds) + shift / SHARPNESS + this.#twinShift(gist);
  }

  /** Only a mark that corrected the topic has its twins follow it. */
  #twinShift(gist: Vector): number {
    const ranked: [lesson: Lesson, cosine: number][] = [];
    this.#lessons.forEachProduct(gist, (lesson, cosine) => ranked.push([lesson, cosine]));
    ranked.sort((a, b) => b[1] - a[1]);
    const [nearest, cosine = 0] = ranked[0] ?? [];
    if (!nearest?.verdict || kindOf(nearest) === "confirmed") return 0;
    const [, against = 0] = ranked.find(([other]) => isWanted(other) !== isWanted(nearest)) ?? [];
    return (isWanted(nearest) ? 1 : -1) * TWIN.slope * Math.max(0, cosine - Math.max(TWIN.likeness, against));
  }
}

function isWanted({ verdict }: Lesson): boolean {
  return verdict !== "not-relevant";
}

/** Where a word has two meanings, clear matches have the wrong one too. Half of them always stand, to keep the subject. */
function beyondDoubt(clear: Lesson[], marks: Lesson[]): Lesson[] {
  const rejected = marks.filter((mark) => !isWanted(mark));
  const doubted = clear
    .map((match) => ({ match, cosine: Math.max(0, ...rejected.map(({ vector }) => dot(vector, match.vector))) }))
    .filter(({ cosine }) => cosine > DOUBT.likeness)
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, Math.min(DOUBT.matches * rejected.length, Math.floor(clear.length / 2)));
  return clear.filter((match) => !doubted.some((one) => one.match === match));
}

function kindOf({ verdict, odds, isMentioned }: Lesson): keyof typeof KINDS {
  if (verdict !== "relevant") return verdict ? "rejected" : "clear";
  if (odds >= 0) return "confirmed";
  return isMentioned ? "missed" : "unmentioned";
}
