import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import { VERDICTS } from "../../../stages/relevance/feedback.js";
import { MISS_KINDS } from "../../../stages/topics/misses.js";
import { marksPage } from "../../queries/feedback.js";
import { missesPage, tallyOf } from "../../queries/judgements.js";
import { found } from "../refusal.js";
import { cursorOf, placeOf } from "./cursor.js";
import { answers, apiRoutes, pageOf, paging, time } from "./operation.js";

export const judgement = z
  .object({
    topic: z.string(),
    url: z.string().describe("The document that a verdict is given on."),
    kind: z.enum(["match", ...MISS_KINDS]),
    score: z.number(),
    terms: z.array(z.string()),
    reason: z.string(),
    passage: z.object({ text: z.string(), highlights: z.array(z.object({ start: z.number(), end: z.number() })) }),
    verdict: z.enum(VERDICTS).optional(),
  })
  .openapi("Judgement");

const tally = z.object({
  mentions: z.number().describe("How many documents mention the topic only in passing."),
  held: z.number().describe("How many would match but for the marks on others."),
  marks: z.number(),
  toJudge: z.number().describe("How many stored versions a new or reworded topic has yet to judge."),
});

const tallies = createRoute({
  method: "get",
  path: "/topic-tallies",
  summary: "For each topic, how much it has passed over and how many marks it has",
  responses: answers(z.object({ items: z.array(tally.extend({ topic: z.string() })) })),
});

const misses = createRoute({
  method: "get",
  path: "/misses",
  summary: "What a topic has passed over",
  request: {
    query: paging.extend({
      topic: userName,
      kind: z
        .enum(MISS_KINDS)
        .describe("Passing mentions, the near misses that are most worth a mark, or what marks hold back."),
    }),
  },
  responses: answers(pageOf(judgement.extend({ title: z.string(), source: z.string(), time }))),
});

const marks = createRoute({
  method: "get",
  path: "/marks",
  summary: "A topic's marks, those on the newest documents first",
  request: { query: paging.extend({ topic: userName }) },
  responses: answers(
    pageOf(z.object({ topic: z.string(), verdict: z.enum(VERDICTS), url: z.string(), title: z.string() })),
  ),
});

export const judgementRoutes = apiRoutes()
  .openapi(tallies, (context) => {
    const { views, settings } = context.var.monitor;
    return context.json(
      { items: Object.keys(settings.topics).map((topic) => ({ topic, ...tallyOf(views, topic) })) },
      200,
    );
  })
  .openapi(misses, (context) => {
    const { views, settings } = context.var.monitor;
    const { topic, kind, cursor, limit } = context.req.valid("query");
    found(
      Object.keys(settings.topics).find((name) => name === topic),
      "topic",
      "topic",
    );
    const { items, next } = missesPage(views, topic, kind, { limit, from: placeOf(cursor, z.int().min(0)) });
    return context.json({ items, next: cursorOf(next) }, 200);
  })
  .openapi(marks, (context) => {
    const { views, settings } = context.var.monitor;
    const { topic, cursor, limit } = context.req.valid("query");
    found(
      [...Object.keys(settings.topics), ...views.feedback.topics].find((name) => name === topic),
      "topic",
      "topic",
    );
    const { items, next } = marksPage(views, topic, { limit, from: placeOf(cursor, z.int().min(0)) });
    return context.json({ items, next: cursorOf(next) }, 200);
  });
