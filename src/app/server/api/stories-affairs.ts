import { createRoute, z } from "@hono/zod-openapi";
import { leftToGather } from "../../../stages/stories/affairs/backfill.js";
import { LONGEST_AFFAIR_NAME } from "../../library/story-verbs.js";
import { affairSummary, affairTimeline, affairWith, listAffairs } from "../../queries/stories-affairs.js";
import { blaming, found } from "../refusal.js";
import { answers, apiRoutes, body, decided, pageOf, paging, time } from "./operation.js";
import { affairId, affairRef, citation, stance } from "./stories-shapes.js";

const affair = affairRef
  .extend({
    began: time,
    updated: time,
    latest: z.object({ story: z.string(), title: z.string() }).optional().describe("The story that began last."),
    stance: stance.optional(),
    isNamed: z.boolean().describe("The name is the user's own."),
  })
  .openapi("Affair");

const affairStory = citation
  .extend({
    story: z.string(),
    sources: z.number(),
    reports: z.number(),
    developments: z
      .array(citation.extend({ what: z.string(), passage: z.string() }))
      .describe("The later reports that had news."),
  })
  .openapi("AffairStory");

const params = z.object({ affair: affairId });
const atLeast = z.coerce.number().int().min(1).default(1);

const all = createRoute({
  method: "get",
  path: "/affairs",
  summary: "Affairs, which are stories that continue each other",
  request: {
    query: paging.extend({
      minStories: atLeast,
      name: z.string().max(LONGEST_AFFAIR_NAME).optional().describe("Words of the name, or of one of a few headlines."),
      topic: z.string().optional().describe("A topic that a quarter of its stories match."),
      first: z.enum(["latest", "largest"]).default("latest"),
    }),
  },
  responses: answers(
    pageOf(affair).extend({
      toGather: z.number().describe("How many revisions of an older store are still to be gone through."),
    }),
  ),
});

const one = createRoute({
  method: "get",
  path: "/affairs/{affair}",
  summary: "One affair. The number of one that was merged into another gives that",
  request: { params },
  responses: answers(affair),
});

const timeline = createRoute({
  method: "get",
  path: "/affairs/{affair}/stories",
  summary: "An affair's timeline: its stories, each with its developments",
  request: {
    params,
    query: paging.extend({ minSources: atLeast, first: z.enum(["earliest", "latest"]).default("earliest") }),
  },
  responses: answers(pageOf(affairStory)),
});

const rename = createRoute({
  method: "put",
  path: "/affairs/{affair}/name",
  summary: "Name an affair",
  request: {
    params,
    body: body(
      z.strictObject({
        name: z.string().max(LONGEST_AFFAIR_NAME).optional().describe("Unset, it goes by its headlines."),
      }),
    ),
  },
  responses: answers(decided.extend({ affair: z.string(), name: z.string() })),
});

export const affairRoutes = apiRoutes()
  .openapi(all, async (context) => {
    const { views } = context.var.monitor;
    const { affairs, next } = await blaming("cursor", () => listAffairs(views, context.req.valid("query")));
    return context.json({ items: affairs, next, toGather: leftToGather(views) }, 200);
  })
  .openapi(one, (context) => {
    const summary = affairSummary(context.var.monitor.views, context.req.valid("param").affair);
    return context.json(found(summary, "affair", "affair"), 200);
  })
  .openapi(timeline, async (context) => {
    const { views } = context.var.monitor;
    const [{ affair }, { first, ...options }] = [context.req.valid("param"), context.req.valid("query")];
    found(affairWith(views, affair), "affair", "affair");
    const page = await blaming("cursor", () =>
      affairTimeline(views, affair, { ...options, latestFirst: first === "latest" }),
    );
    return context.json({ items: page.stories, next: page.next }, 200);
  })
  .openapi(rename, async (context) => {
    const { stories } = context.var.monitor;
    return context.json(
      await blaming("affair", () =>
        stories.renameAffair(context.req.valid("param").affair, context.req.valid("json").name),
      ),
      200,
    );
  });
