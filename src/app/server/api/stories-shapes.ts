import { z } from "@hono/zod-openapi";
import { STANCES } from "../../../stages/stories/stances.js";
import { time } from "./operation.js";

export const citation = z.object({
  url: z.string(),
  title: z.string(),
  source: z.string(),
  date: time,
  isDated: z.boolean().describe("False if `date` is when it was seen, and not when it was published."),
});

export const affairId = z.string().regex(/^\d{1,15}$/, "expected an affair's id, which is a number");
export const affairRef = z.object({ affair: z.string(), name: z.string(), stories: z.number() });
export const stance = z.enum(STANCES);
export const matterKind = z.enum(["story", "affair"]);

/** A story's place among the others, and what the user makes of it. */
export const standing = {
  affair: affairRef.optional(),
  stance: z
    .object({ is: stance, through: matterKind })
    .optional()
    .describe("Whether it is followed or muted, and whether by itself or through its affair."),
};

const quotation = z.object({ text: z.string(), url: z.string(), source: z.string(), date: time });

export const comparison = z
  .object({
    sources: z.number().describe("How many independent sources were compared."),
    reports: z.number().describe("How many of their reports."),
    agreed: z.array(z.object({ sentences: z.array(quotation).describe("One for each source that makes the point.") })),
    alone: z.array(quotation).describe("What only one of the sources says."),
    figures: z.array(
      z.object({
        label: z.string().describe("What is counted."),
        kind: z.enum(["differs", "rose"]).describe("`rose` if each later report has a higher figure."),
        sentences: z
          .array(quotation.extend({ amount: z.number(), start: z.number(), end: z.number() }))
          .describe("In order of time. `start` and `end` are the figure's place in `text`."),
      }),
    ),
  })
  .openapi("Comparison");
