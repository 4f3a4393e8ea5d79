import type { TermVector } from "../../text/terms/term.js";
import type { Verdict } from "./feedback.js";
import { likeness } from "./gist.js";
import { type Example, fit, type Regression } from "./regression.js";
import type { Unmarked } from "./relevance.js";

export const MARKS_COUNTED = 500;

/** A topic's odds are more cautious than true log odds, by about this factor. */
const SHARPNESS = 2.4;
/** Marks can win over a document that has nothing else for it, if it is much like them. */
const LEAST_ODDS = -1.5;

/** From this likeness on, a document tells much the same story as a marked one, and its odds move steeply that way. */
const TWIN = { likeness: 0.35, slope: 15 };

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
  gist: TermVector;
  /** Unset for a clear match that the user has let stand. */
  verdict?: Verdict;
}

/** What the user's marks add to a topic's own judgement. It follows from the marks alone, so undoing one undoes its lesson. */
export class Lessons {
  readonly #model: Regression;
  readonly #marksByWord = new Map<string, { mark: Lesson; weight: number }[]>();

  constructor(lessons: Lesson[]) {
    this.#model = fit(
      lessons.map((lesson) => ({
        ...KINDS[kindOf(lesson)],
        gist: lesson.gist,
        isWanted: lesson.verdict !== "not-relevant",
        offset: SHARPNESS * Math.max(LEAST_ODDS, lesson.odds),
      })),
    );
    for (const mark of lessons.filter(({ verdict }) => verdict)) {
      for (const [key, weight] of mark.gist) {
        if (!this.#marksByWord.get(key)?.push({ mark, weight })) this.#marksByWord.set(key, [{ mark, weight }]);
      }
    }
  }

  get weights(): TermVector {
    return this.#model.weights;
  }

  oddsOf({ odds, isMentioned }: Unmarked, gist: TermVector): number {
    const shift = (isMentioned ? this.#model.bias : 0) + likeness(gist, this.#model.weights);
    return Math.max(LEAST_ODDS, odds) + shift / SHARPNESS + this.#twinShift(gist);
  }

  /** Only a mark that corrected the topic does this. One that confirmed it shields its twins from such a mark. */
  #twinShift(gist: TermVector): number {
    const cosines = new Map<Lesson, number>();
    for (const [key, own] of gist) {
      for (const { mark, weight } of this.#marksByWord.get(key) ?? [])
        cosines.set(mark, (cosines.get(mark) ?? 0) + own * weight);
    }
    const [nearest, cosine = 0] = [...cosines].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (!nearest || cosine <= TWIN.likeness || kindOf(nearest) === "confirmed") return 0;
    return (nearest.verdict === "relevant" ? 1 : -1) * TWIN.slope * (cosine - TWIN.likeness);
  }
}

function kindOf({ verdict, odds, isMentioned }: Lesson): keyof typeof KINDS {
  if (verdict !== "relevant") return verdict ? "rejected" : "clear";
  if (odds >= 0) return "confirmed";
  return isMentioned ? "missed" : "unmentioned";
}
