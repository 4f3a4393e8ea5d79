import { createRoute, z } from "@hono/zod-openapi";
import { isoTime } from "../../../core/time.js";
import { VERSION } from "../../../core/version.js";
import { censusOf } from "../../queries/source-census.js";
import { statusButSources } from "../../queries/status.js";
import { configProblem } from "./config.js";
import { answers, apiRoutes, time } from "./operation.js";
import { setAsideRoutes } from "./set-aside.js";
import { sourceRoutes } from "./sources.js";
import { delivery } from "./subscriptions.js";

const counts = z.record(z.string(), z.number());

const status = createRoute({
  method: "get",
  path: "/status",
  summary: "Sizes, totals and deliveries",
  responses: answers(
    z.object({
      version: z.string(),
      isDemo: z.boolean(),
      topics: z.array(z.string()),
      sizeInBytes: z.number(),
      usedBytes: z.number().describe("The part of the file that holds data."),
      diskFreeBytes: z.number().optional(),
      disk: z
        .object({
          state: z.enum(["ok", "low", "full"]),
          roomBytes: z.number(),
          since: time.optional(),
          message: z.string().optional(),
        })
        .optional()
        .describe("While it is full, nothing is polled."),
      stageLag: counts.describe("Revisions that each stage has yet to see."),
      clock: time.optional().describe("The store's clock."),
      documents: z.number(),
      unread: z.number().describe("Entries in the inbox that are not read."),
      unreadBacklog: z.number().describe("Those of them of which no subscriber was told."),
      events: z.number(),
      frontier: z.number().describe("Pages that wait for a visit."),
      matches: counts.describe("Documents that matched, by topic."),
      muted: z.number().describe("Stories that the inbox leaves out because they or their affairs are muted."),
      backlog: z.number().describe("Stories that matched in a backlog, so that no subscriber was told."),
      setAside: z.number().describe("Items that wait for a replay after an error."),
      offlineSince: time.optional().describe("Set while the network cannot be reached."),
      configProblem: z.string().optional().describe("Why the config file is not what runs."),
      sources: counts.describe("Sources, by state."),
      lostPages: z.number().describe("Pages that a source listed, and that could not be read in the end."),
      subscriptions: z.array(delivery),
      totals: z.object({
        documents: counts,
        polls: counts,
        links: counts,
        skipped: counts,
        failed: counts,
        removed: counts,
      }),
    }),
  ),
});

const activity = createRoute({
  method: "get",
  path: "/activity",
  summary: "Pages read and the relevant among them: the last hour by minutes, or the last week by hours",
  request: { query: z.object({ span: z.enum(["hour", "week"]).default("hour") }) },
  responses: answers(
    z.object({
      periods: z.array(z.object({ start: time, pages: z.number(), relevant: z.number(), problems: z.number() })),
    }),
  ),
});

const reasons = createRoute({
  method: "get",
  path: "/reasons",
  summary: "Why pages were skipped, requests failed or links were not followed, the commonest reason first",
  request: { query: z.object({ kind: z.enum(["skipped", "failed", "links"]) }) },
  responses: answers(z.object({ items: z.array(z.object({ reason: z.string(), count: z.number() })) })),
});

export const healthRoutes = apiRoutes()
  .openapi(status, async (context) => {
    const { monitor, isDemo } = context.var;
    const { byState, lostPages } = await censusOf(monitor.views);
    const { data: _, ...rest } = statusButSources(monitor.views, monitor.settings);
    const topics = Object.keys(monitor.settings.topics);
    const { inbox } = monitor.views.corpus;
    const unread = { unread: inbox.tally().unread, unreadBacklog: inbox.tally({ state: "backlog" }).unread };
    const server = { version: VERSION, isDemo, configProblem: configProblem(context.var) };
    return context.json({ ...rest, ...server, ...unread, lostPages, topics, sources: byState }, 200);
  })
  .openapi(activity, (context) => {
    const periods = context.var.monitor.views.corpus.activity.over(context.req.valid("query").span);
    return context.json({ periods: periods.map((period) => ({ ...period, start: isoTime(period.start) })) }, 200);
  })
  .openapi(reasons, (context) => {
    const totals = context.var.monitor.views.corpus.counters.group(context.req.valid("query").kind);
    const items = Object.entries(totals).map(([reason, count]) => ({ reason, count }));
    return context.json({ items: items.sort((a, b) => b.count - a.count) }, 200);
  })
  .route("/", sourceRoutes)
  .route("/", setAsideRoutes);
