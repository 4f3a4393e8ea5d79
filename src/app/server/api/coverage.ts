import { createRoute, z } from "@hono/zod-openapi";
import { coverageOf, coverageRows, DEFAULT_SERIES, DIMENSIONS } from "../../queries/coverage/coverage.js";
import { UNITS } from "../../queries/coverage/periods.js";
import { coverageHeadings } from "../../queries/csv-headings.js";
import { csvParameters, csvReply } from "./csv.js";
import { answers, apiRoutes } from "./operation.js";
import { searchFilters, searching } from "./search-filters.js";

const period = z.object({
  from: z.string().describe("Its first day. A search from this to `to` finds what was counted."),
  to: z.string(),
  documents: z.number().describe("All that pass the filters, in a series or not."),
  hasData: z.boolean().describe("False if the store has no document of these days, whatever the filters."),
  isPartial: z
    .boolean()
    .describe("It is cut short by the dates that were asked for, or is not over, or the store ends within it."),
  retention: z
    .enum(["thinned", "emptied"])
    .optional()
    .describe("Set if retention has removed documents of these days."),
});

const series = z.object({
  name: z.string(),
  total: z.number(),
  share: z.number().describe("Of the documents or, for a member, of all the members' counts."),
  counts: z.array(z.number().nullable()).describe("One for each period. Null where it has no data."),
  shares: z.array(z.number().nullable()).describe("Null where there is nothing to have a share of."),
});

const coverage = createRoute({
  method: "get",
  path: "/coverage",
  summary: "What a search finds, counted over time by topic, by source or by the members of a list",
  request: {
    query: z.object({
      ...searchFilters,
      ...csvParameters,
      by: z.enum(DIMENSIONS).default("topic"),
      per: z.enum(UNITS).default("week").describe("Weeks begin on Monday."),
      limit: z.coerce
        .number()
        .int()
        .min(1)
        .max(100)
        .default(DEFAULT_SERIES)
        .describe("How many of the largest series."),
    }),
  },
  responses: answers(
    z
      .object({
        by: z.enum(DIMENSIONS),
        per: z.enum(UNITS),
        timeZone: z.string(),
        periods: z.array(period),
        series: z.array(series),
        more: z.number().describe("How many series are past the limit."),
        outside: z.number().describe("Documents dated before or after the periods, where no date was given."),
      })
      .openapi("Coverage"),
  ),
});

export const coverageRoutes = apiRoutes().openapi(coverage, async (context) => {
  const { views, settings } = context.var.monitor;
  const { q, ...query } = context.req.valid("query");
  const isCsv = query.format === "csv";
  const options = { ...query, limit: isCsv ? Number.POSITIVE_INFINITY : query.limit, signal: context.req.raw.signal };
  const counted = await searching(context.var, q, (words) => coverageOf(views, settings, words, options));
  if (!isCsv) return context.json(counted, 200);
  return csvReply(`coverage by ${query.by}`, coverageRows(counted), query, coverageHeadings(query.by));
});
