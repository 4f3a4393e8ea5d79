import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import { listStories, storySummary, storyTimeline, storyWith } from "../../queries/stories.js";
import { compareStory } from "../../queries/stories-comparison.js";
import { blaming, found } from "../refusal.js";
import { answers, apiRoutes, pageOf, paging, storyId, time } from "./operation.js";
import { citation, comparison, standing } from "./stories-shapes.js";

const story = z
  .object({
    story: z.string(),
    title: z.string(),
    first: citation,
    tied: z
      .array(citation)
      .describe("Other sources' reports that may be as early as `first`, since the dates do not tell."),
    updated: time,
    sources: z.number().describe("How many independent sources report it."),
    sourceNames: z.array(z.string()),
    reports: z.number().describe("Documents that are not copies."),
    copies: z.number(),
    corroborated: time.optional(),
    topics: z.array(z.string()),
    ...standing,
  })
  .openapi("Story");

const report = citation
  .extend({
    standing: z
      .enum(["first", "tied"])
      .optional()
      .describe("Set for the first report, or for each that is tied for first."),
    excerpt: z.string(),
    copies: z.array(citation),
  })
  .openapi("Report");

const params = z.object({ story: storyId });

const all = createRoute({
  method: "get",
  path: "/stories",
  summary: "Stories, the latest activity first",
  request: {
    query: paging.extend({ minSources: z.coerce.number().int().min(1).default(1), topic: userName.optional() }),
  },
  responses: answers(pageOf(story)),
});

const one = createRoute({
  method: "get",
  path: "/stories/{story}",
  summary: "One story. The number of one that was joined to another gives that",
  request: { params },
  responses: answers(story),
});

const reports = createRoute({
  method: "get",
  path: "/stories/{story}/reports",
  summary: "Who reported a story when, the earliest first, each with its copies",
  request: { params, query: paging },
  responses: answers(pageOf(report)),
});

const compared = createRoute({
  method: "get",
  path: "/stories/{story}/comparison",
  summary: "What a story's independent sources agree on, what only one says, and where their figures differ",
  request: { params },
  responses: answers(comparison),
});

export const storyRoutes = apiRoutes()
  .openapi(all, async (context) => {
    const { views } = context.var.monitor;
    const { stories, next } = await blaming("cursor", () => listStories(views, context.req.valid("query")));
    return context.json({ items: stories, next }, 200);
  })
  .openapi(one, (context) => {
    const summary = storySummary(context.var.monitor.views, context.req.valid("param").story);
    return context.json(found(summary, "story", "story"), 200);
  })
  .openapi(compared, (context) => {
    const result = compareStory(context.var.monitor.views, context.req.valid("param").story);
    return context.json(found(result, "story", "story"), 200);
  })
  .openapi(reports, async (context) => {
    const { views } = context.var.monitor;
    const { story } = context.req.valid("param");
    found(storyWith(views, story), "story", "story");
    const page = await blaming("cursor", () => storyTimeline(views, story, context.req.valid("query")));
    return context.json({ items: page.reports, next: page.next }, 200);
  });
