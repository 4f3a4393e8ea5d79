import { z } from "zod";
import { messageOf } from "../core/errors.js";
import { webAddress } from "../core/settings/address.js";
import { duration } from "../core/settings/units.js";
import { parseCondition } from "../text/conditions/condition.js";
import { checkSelector } from "../text/extract/choice/css.js";
import { isJsonPath, parseJsonPath } from "../text/extract/choice/json-path.js";
import { ignorePattern } from "../text/extract/focus.js";

/** A list of texts that `read` accepts without throwing. */
function listOf(what: string, read: (written: string) => unknown): z.ZodDefault<z.ZodArray<z.ZodString>> {
  const item = z
    .string()
    .min(1)
    .max(1000)
    .superRefine((written, context) => {
      try {
        read(written);
      } catch (error) {
        context.addIssue({ code: "custom", message: `expected ${what} (${messageOf(error)})` });
      }
    });
  return z.array(item).max(100).default([]);
}

const selectors = listOf("a CSS selector or a JSON path", (written) =>
  isJsonPath(written) ? parseJsonPath(written) : checkSelector(written),
);

export const pageWithOptions = z.strictObject({
  url: webAddress.describe("The page's address."),
  select: selectors.describe("CSS selectors or JSON paths of the parts to watch, in place of the main text."),
  exclude: selectors.describe("CSS selectors or JSON paths of parts to leave out."),
  ignore: listOf("a regular expression", ignorePattern).describe("Regular expressions whose matches are left out."),
  when: listOf("a condition", parseCondition).describe(
    'Report an edit only if it meets one of these, such as "price below 100" or "back in stock".',
  ),
  render: z.boolean().default(false).describe("Run the page's scripts in Chromium before it is read."),
  every: duration
    .refine((time) => time >= 100, "expected at least 100ms")
    .optional()
    .describe("A fixed time between two visits. By default it adapts, between revisit.min and revisit.max."),
});

/** One entry of a topic's `pages`: an address, or an address with options. */
export const watchedPage = z.union([webAddress, pageWithOptions], {
  error: "expected a web address, or a section with url",
});
