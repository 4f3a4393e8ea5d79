import { createRoute, z } from "@hono/zod-openapi";
import { holdsMask } from "../../../corpus/secrets/masks.js";
import { SEARCH_ORDERS, searchPage } from "../../queries/search.js";
import { realAddress } from "../masked-replies.js";
import { blaming } from "../refusal.js";
import { cursorOf, placeOf, skipping } from "./cursor.js";
import { address, answers, apiRoutes, labelName, pageOf, time, timeZone } from "./operation.js";

const FIELD_AT_FAULT: Record<string, string> = {
  "unknown-topic": "topic",
  "unknown-label": "label",
  "bad-source": "source",
  "bad-date": "to",
};

const day = z.union([z.iso.date(), z.iso.datetime({ offset: true })], "expected a date, such as 2026-03-31").optional();
const facet = z.array(z.object({ value: z.string(), count: z.number() }));

const hit = z
  .object({
    url: z.string(),
    title: z.string(),
    score: z.number().describe("The cosine of query and document; 0 without words."),
    date: time,
    day: z.string().describe("That date's day in `timeZone`."),
    source: z.string(),
    topics: z.array(z.string()),
    labels: z.array(z.string()),
    snippet: z.string(),
    highlights: z.array(z.object({ start: z.number(), end: z.number() })).describe("Where its matching words stand."),
    terms: z.array(z.string()),
  })
  .openapi("SearchHit");

const reading = z.object({
  kind: z.enum(["description", "query", "address"]).describe("Of a description, a document need not have every word."),
  text: z.string().describe("With every operator and bracket written out."),
  asWritten: z.array(z.string()).describe("The words that match only with their capitals."),
});

const search = createRoute({
  method: "get",
  path: "/search",
  summary: "Documents by words, best first. With a filter and no words, the newest first",
  request: {
    query: skipping.extend({
      q: z.string().max(2000).default("").describe("Words, a query, or the address of a stored document."),
      topic: z.string().min(1).max(500).optional(),
      label: labelName.optional().describe("Narrower labels are included."),
      source: address.optional(),
      from: day,
      to: day.describe("A day is included whole."),
      timeZone,
      sort: z.enum(SEARCH_ORDERS).optional(),
      counts: z.enum(["true", "false"]).default("true").describe("Without them, a search ends when its page is full."),
    }),
  },
  responses: answers(
    pageOf(hit).extend({
      reading: reading.optional(),
      total: z.number(),
      isTotalExact: z.boolean().describe("Always so with `counts`. If not, there are at least that many."),
      facets: z
        .object({ topics: facet, labels: facet, sources: facet, days: facet })
        .describe("The total that each value gives, in the place of any filter of its kind. Empty without `counts`."),
      timeZone: z.string(),
    }),
  ),
});

export const searchRoutes = apiRoutes().openapi(search, async (context) => {
  const { views, settings } = context.var.monitor;
  const { q, cursor, counts, offset: skipped, ...rest } = context.req.valid("query");
  const [offset, asOf] = placeOf(cursor, z.tuple([z.int().min(0), z.int()])) ?? [skipped, views.corpus.journal.head];
  const words = holdsMask(q) ? await realAddress(context.var, q) : q;
  const options = { ...rest, offset, asOf, counts: counts === "true", signal: context.req.raw.signal };
  const { hits, ...page } = await searchPage(views, settings, words, options).catch((error) =>
    blaming<never>(FIELD_AT_FAULT[error.code] ?? "q", () => Promise.reject(error)),
  );
  const end = offset + rest.limit;
  return context.json({ items: hits, next: cursorOf(end < page.total ? [end, asOf] : undefined), ...page }, 200);
});
