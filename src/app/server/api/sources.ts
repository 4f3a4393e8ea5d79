import { createRoute, z } from "@hono/zod-openapi";
import { requestRetry } from "../../../crawl/sources/retry-requests.js";
import { censusOf } from "../../queries/source-census.js";
import { SOURCE_STATES, sourceStatus, unreadOf } from "../../queries/sources.js";
import { found } from "../refusal.js";
import { cursorOf, pageThrough, placeOf } from "./cursor.js";
import { answers, apiRoutes, pageOf, paging, time } from "./operation.js";

const state = z.enum(SOURCE_STATES);
const params = z.object({ id: z.string().regex(/^[\w-]{1,40}$/, "expected a source's id") });

export const source = z
  .object({
    id: z.string(),
    url: z.string(),
    kind: z.string().optional(),
    title: z.string().optional(),
    foundThrough: z.string().optional().describe("The site, index or list that led to it."),
    state,
    intervalSeconds: z.number(),
    lastSuccess: time.optional(),
    lastChange: time.optional(),
    nextPoll: time.optional(),
    lastError: z.string().optional(),
    entries: z.object({
      listed: z.number(),
      read: z.number(),
      matched: z.number(),
      retrying: z.number(),
      lost: z.number(),
      skipped: z.number().describe("Left out on purpose."),
    }),
    gaps: z.number().describe("How often entries may have come and gone between two polls."),
    trouble: z.object({ cause: z.string(), remedy: z.string() }).optional(),
  })
  .openapi("Source");

const unreadPage = z
  .object({
    url: z.string(),
    title: z.string().optional(),
    state: z.enum(["retrying", "lost"]),
    reason: z.string().describe("The cause, for programs."),
    cause: z.string(),
    remedy: z.string(),
    since: time,
    nextTry: time.optional(),
    hasSummary: z.boolean().describe("What the feed said of it is stored, and topics were matched on that."),
  })
  .openapi("UnreadPage");

const sources = createRoute({
  method: "get",
  path: "/sources",
  summary: "The sources that are polled, those in trouble first",
  request: { query: paging.extend({ state: state.optional() }) },
  responses: answers(pageOf(source)),
});

const unread = createRoute({
  method: "get",
  path: "/sources/{id}/unread",
  summary: "The pages that a source has listed and that have not been read, the newest first",
  request: { params, query: paging },
  responses: answers(pageOf(unreadPage)),
});

const retry = createRoute({
  method: "post",
  path: "/sources/{id}/retry",
  summary: "Poll a source now, and try its unread pages again",
  request: { params },
  responses: answers(z.object({})),
});

export const sourceRoutes = apiRoutes()
  .openapi(sources, async (context) => {
    const { state, ...place } = context.req.valid("query");
    const { views } = context.var.monitor;
    const all = (await censusOf(views)).sources.filter((one) => state === undefined || one.state === state);
    const { items, next } = pageThrough(all, place);
    const shown = items.flatMap(({ id }) => views.sources.withId(id) ?? []).map((one) => sourceStatus(views, one));
    return context.json({ items: shown, next }, 200);
  })
  .openapi(unread, (context) => {
    const { views } = context.var.monitor;
    const { url } = found(views.sources.withId(context.req.valid("param").id), "source", "id");
    const { cursor, limit } = context.req.valid("query");
    const { items, next } = unreadOf(views, url, limit, placeOf(cursor, z.number()));
    return context.json({ items, next: cursorOf(next) }, 200);
  })
  .openapi(retry, (context) => {
    const { sources } = context.var.monitor.views;
    const { database } = context.var.monitor.views.corpus;
    const { id } = context.req.valid("param");
    found(sources.withId(id)?.dueAt, "source", "id");
    requestRetry(database, [id]);
    return context.json({}, 200);
  });
