import { z } from "@hono/zod-openapi";

export const item = z
  .union([z.string(), z.tuple([z.string(), z.string()])])
  .describe("A name, or the halves of a pair.");

export const evidence = z
  .object({
    url: z.string(),
    title: z.string(),
    wrapper: z.string().describe("The text around an item, as in <li>[...]</li> or <td>[.1.]</td><td>[.2.]</td>."),
    kind: z
      .enum(["enumeration", "context"])
      .optional()
      .describe("Set if running text has the item. The excerpt is then of the text."),
    before: z.string().describe("The page's source up to the item."),
    after: z.string().describe("The source from the item on."),
  })
  .openapi("Evidence");

export const ranked = z.object({
  item,
  aliases: z.array(z.string()).optional().describe("Its other names."),
  score: z.number().describe("Its probability in the walk."),
  confidence: z.number().describe("From 0 to 1."),
  pages: z.number().describe("How many pages list it."),
});

/** Without the store's own numbers. */
export function shown(page: z.infer<typeof evidence>): z.infer<typeof evidence> {
  return evidence.parse(page);
}
