import { z } from "zod";
import type { WrapperOptions } from "./wrappers/wrapper.js";
import { MAX_CONTEXT } from "./wrappers/wrapper.js";

const confidence = z.number().gt(0).lt(1);

export const listSettings = z
  .strictObject({
    enter: confidence.default(0.5).describe("The confidence at which an item joins its list."),
    leave: confidence.default(0.3).describe("The confidence below which it leaves again."),
    maxPages: z
      .int()
      .min(1)
      .max(5000)
      .default(200)
      .describe(
        "How many pages with lists a list keeps, beside three times as many articles, and a round of `expand` reads.",
      ),
    wrapperType: z
      .int()
      .min(1)
      .max(5)
      .default(1)
      .describe("From 1 (any characters may bracket an item) to 5 (only whole tags)."),
    minContext: z.int().min(1).max(MAX_CONTEXT).default(1).describe("The fewest characters on each side of an item."),
  })
  .refine(({ enter, leave }) => leave <= enter, { path: ["leave"], message: "expected no more than `enter`" });

export type ListSettings = z.output<typeof listSettings>;

/** How a living list learns its wrappers. */
export function livingOptions({ wrapperType, minContext }: ListSettings): WrapperOptions {
  return { paper: false, wrapperType, minContext };
}
