import { createRoute, z } from "@hono/zod-openapi";
import { DOCUMENT_HEADINGS, HIT_HEADINGS } from "../../queries/csv-headings.js";
import { documentRecords, SEARCH_ORDERS, searchHits, searchPage } from "../../queries/search.js";
import { csvParameters, csvReply, streamedReply } from "./csv.js";
import { cursorOf, placeOf, skipping } from "./cursor.js";
import { answers, apiRoutes, pageOf, time } from "./operation.js";
import { searchFilters, searching } from "./search-filters.js";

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
      ...searchFilters,
      ...csvParameters,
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

const documents = createRoute({
  method: "get",
  path: "/export/documents",
  summary: "Every document, or all that a search finds, with their text",
  request: { query: z.object({ ...searchFilters, ...csvParameters }) },
  responses: {
    200: {
      description: "As JSON Lines that `ingest` can read, or as CSV.",
      content: { "application/x-ndjson": { schema: z.string() }, "text/csv": { schema: z.string() } },
    },
  },
});

export const searchRoutes = apiRoutes()
  .openapi(search, async (context) => {
    const { views, settings } = context.var.monitor;
    const { q, cursor, counts, offset: skipped, limit, ...query } = context.req.valid("query");
    const scope = { ...query, signal: context.req.raw.signal };
    if (query.format === "csv")
      return csvReply(
        `search ${q}`,
        await searching(context.var, q, (words) => searchHits(views, settings, words, scope)),
        query,
        HIT_HEADINGS,
      );
    const [offset, asOf] = placeOf(cursor, z.tuple([z.int().min(0), z.int()])) ?? [skipped, views.corpus.journal.head];
    const options = { ...scope, limit, offset, asOf, counts: counts === "true" };
    const { hits, ...page } = await searching(context.var, q, (words) => searchPage(views, settings, words, options));
    const end = offset + limit;
    return context.json({ items: hits, next: cursorOf(end < page.total ? [end, asOf] : undefined), ...page }, 200);
  })
  .openapi(documents, async (context) => {
    const { views, settings } = context.var.monitor;
    const { q, ...query } = context.req.valid("query");
    const scope = { ...query, signal: context.req.raw.signal };
    const records = await searching(context.var, q, (words) => documentRecords(views, settings, words, scope));
    if (query.format === "csv") return csvReply(`documents ${q}`, records, query, DOCUMENT_HEADINGS);
    return streamedReply(jsonLines(records), { "content-type": "application/x-ndjson" });
  });

async function* jsonLines(records: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const record of records) yield `${JSON.stringify(record)}\n`;
}
