import { z } from "zod";
import { duration } from "../../core/settings/units.js";

export const editSettings = z.strictObject({
  reportReturns: z.boolean().default(true).describe("Report a page's return to a version that it had before."),
  learn: z
    .boolean()
    .default(true)
    .describe("Learn which lines of a page change all the time, and sum their changes up."),
  followFor: duration
    .prefault("30d")
    .describe("How long after its last edit a document that matches a topic is still revisited. 0 turns that off."),
  browser: z
    .string()
    .min(1)
    .optional()
    .describe("The path of Chromium, Chrome or Edge. By default it is searched for."),
});

export type EditSettings = z.output<typeof editSettings>;
