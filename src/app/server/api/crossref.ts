import { createRoute, z } from "@hono/zod-openapi";
import { stream } from "hono/streaming";
import { catchError, concatMap, endWith, lastValueFrom, map, of, throttleTime, throwIfEmpty } from "rxjs";
import { untilAborted } from "../../../../streams/until-aborted.js";
import { CrosscurrentError, messageOf } from "../../../core/errors.js";
import type { Logger } from "../../../core/logger.js";
import { requireAddress } from "../../../core/settings/address.js";
import { CROSSREF_KINDS, CrossReference, DEFAULT_CROSSREF_LIMIT } from "../../queries/crossref.js";
import { realAddress } from "../masked-replies.js";
import { Places } from "../places.js";
import { blaming } from "../refusal.js";
import { cursorOf, placeOf, skipping } from "./cursor.js";
import { address, answers, apiRoutes, body, pageOf } from "./operation.js";
import { citation } from "./stories-shapes.js";

const MAX_CRAWLS = 4;
const MAX_PAGES = 1000;
const UPDATE_EVERY = 250;

const hit = citation
  .extend({
    query: z.string(),
    score: z.number().describe("From 0 to 1."),
    story: z.string(),
    names: z.array(z.string()).describe("The names that both have."),
    terms: z.array(z.string()),
    isSameEvent: z.boolean().describe("If not, it is merely related."),
    isCopy: z.boolean().describe("It has the query's own text, so it confirms nothing."),
    isOriginal: z.boolean().describe("The query is a copy of it."),
    isSameSource: z.boolean(),
    copies: z.array(z.string()).describe("Other addresses with its text."),
  })
  .openapi("CrossrefHit");

const update = z
  .discriminatedUnion("state", [
    z.object({ state: z.literal("running"), results: z.array(hit), pages: z.number().describe("Fetched so far.") }),
    z.object({ state: z.literal("done") }),
    z.object({ state: z.literal("failed"), error: z.string(), code: z.string() }),
  ])
  .openapi("CrossrefUpdate");

/** One line of the stream. The last `running` one has the final ranking. */
export type CrossrefUpdate = z.infer<typeof update>;

const limit = z.coerce.number().int().min(1).max(100).default(DEFAULT_CROSSREF_LIMIT);

const offline = createRoute({
  method: "get",
  path: "/crossref",
  summary: "Other reports of what a stored document says, from the store alone",
  request: { query: skipping.extend({ url: address, limit, only: z.enum(CROSSREF_KINDS).optional() }) },
  responses: answers(
    pageOf(hit).extend({
      total: z.number(),
      document: z.object({ url: z.string(), title: z.string() }).describe("The one that `url` led to."),
    }),
  ),
});

const online = createRoute({
  method: "post",
  path: "/crossref",
  summary: "Fetch any address, crawl for other reports of it, and stream the ranking as JSON Lines",
  request: { body: body(z.strictObject({ url: address, limit, maxPages: z.int().min(1).max(MAX_PAGES).optional() })) },
  responses: {
    200: { description: "Closing it ends the crawl.", content: { "application/x-ndjson": { schema: update } } },
    429: { description: "Too many are under way." },
  },
});

const places = new Places(MAX_CRAWLS, "cross-references");

export const crossrefRoutes = apiRoutes()
  .openapi(offline, async (context) => {
    const { views, settings } = context.var.monitor;
    const { url: shown, cursor, ...options } = context.req.valid("query");
    const offset = placeOf(cursor, z.int().min(0)) ?? options.offset;
    const url = await realAddress(context.var, shown);
    const reference = await blaming("url", () => new CrossReference(views, settings, url));
    const { hits, total } = reference.page({ ...options, offset });
    const end = offset + options.limit;
    return context.json(
      { items: hits, next: cursorOf(end < total ? end : undefined), total, document: reference.document },
      200,
    );
  })
  .openapi(online, async (context) => {
    const { url: shown, ...options } = context.req.valid("json");
    const url = await realAddress(context.var, shown);
    if (!context.var.monitor.views.corpus.documents.find(url)) await blaming("url", () => requireAddress(url));
    const free = places.take();
    const crawl = new AbortController();
    context.header("content-type", "application/x-ndjson");
    return stream(context, async (lines) => {
      lines.onAbort(() => crawl.abort());
      const written$ = context.var.monitor.crossref(url, options).pipe(
        throwIfEmpty(
          () =>
            new CrosscurrentError(
              "watch-stopped",
              "the watch stopped or reloaded before it had read the page: try again",
            ),
        ),
        throttleTime(UPDATE_EVERY, undefined, { leading: true, trailing: true }),
        map(({ results, pages }): CrossrefUpdate => ({ state: "running", results, pages })),
        untilAborted(crawl.signal),
        endWith<CrossrefUpdate, [CrossrefUpdate]>({ state: "done" }),
        catchError((error) => of(failureOf(error, context.var.logger))),
        concatMap((line) => lines.writeln(JSON.stringify(line))),
      );
      await lastValueFrom(written$).finally(free);
    });
  });

function failureOf(error: unknown, logger: Logger): CrossrefUpdate {
  if (error instanceof CrosscurrentError) return { state: "failed", error: error.message, code: error.code };
  logger.error({ err: error }, `a cross-reference failed: ${messageOf(error)}`);
  return { state: "failed", error: "the monitor failed; its log says why", code: "internal" };
}
