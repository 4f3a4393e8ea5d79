import { createRoute, z } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { Brief } from "../../../briefs/brief.js";
import { fileNameOf } from "../../../briefs/formats/file-name.js";
import { BRIEF_FORMATS, type BriefFormat, MEDIA_TYPES, renderBrief } from "../../../briefs/formats/formats.js";
import { userName } from "../../../core/settings/user-name.js";
import { mapTexts } from "../../../corpus/secrets/masks.js";
import { type ApiEnv, answers, apiRoutes, body, time, timeZone } from "./operation.js";

const MOST_STORIES = 100;

const day = z.iso.date("expected a date, such as 2026-03-31");
const note = z.string().optional().describe("The user's own words.");

const story = z
  .object({
    story: z.string(),
    title: z.string(),
    language: z.string(),
    from: day.describe("The day of its first report in the period."),
    to: day,
    began: day.optional().describe("Set if the story began before `from`."),
    sources: z.number().describe("How many independent sources the reports have."),
    summary: z
      .array(z.object({ text: z.string(), url: z.string() }))
      .describe("Sentences as they stand in the reports."),
    reports: z.array(
      z.object({ url: z.string(), title: z.string(), source: z.string(), date: time, isCopy: z.boolean().optional() }),
    ),
    note,
  })
  .openapi("BriefStory");

const editedLine = z.object({
  under: z.string().optional(),
  parts: z.array(z.object({ kind: z.enum(["same", "removed", "added"]), text: z.string() })),
});
const item = z.object({
  title: z.string(),
  url: z.string().optional(),
  text: z.string(),
  lines: z.array(editedLine).optional(),
  note,
});

export const briefShape = z
  .object({
    title: z.string(),
    subtitle: z.string().optional(),
    note,
    warnings: z.array(z.string()).describe("That nothing was found, or why news may be missing."),
    stories: z.array(story),
    total: z.number().optional().describe("Stories beyond those that are told are counted as left out."),
    sections: z.array(z.object({ heading: z.string(), items: z.array(item) })),
    leftOut: z.array(z.string()),
  })
  .openapi("Brief") satisfies z.ZodType<Brief>;

const periodBrief = briefShape.extend({
  topic: z.string().optional(),
  from: day,
  to: day,
  total: z.number().describe("How many stories the period has, told or not."),
  latest: day.optional().describe("The day of the topic's latest report, in this period or another."),
  isPartial: z.boolean().optional().describe("Stored documents are still being matched against the topic."),
});

const query = z.object({
  topic: userName.optional(),
  from: day.optional().describe("By default a week before `to`."),
  to: day.optional().describe("By default today, or the day of the latest report in a store that watches nothing."),
  days: z.coerce.number().int().min(1).optional().describe("In place of `from`: how many days before `to` it starts."),
  limit: z.coerce.number().int().min(1).max(MOST_STORIES).optional().describe("How many stories. By default 10."),
  offset: z.coerce.number().int().min(0).optional().describe("How many of the weightiest to pass over."),
  timeZone,
});
const format = z.enum(BRIEF_FORMATS);
const asFile = Object.values(MEDIA_TYPES).map((type) => [type, { schema: z.string().openapi({ format: "binary" }) }]);
const anyFile = { description: "The file.", content: Object.fromEntries(asFile) };
/** The type leaves the content out, so that a route may answer with any of them. */
export const fileAnswer: { 200: { description: string } } = { 200: anyFile };

const read = createRoute({
  method: "get",
  path: "/brief",
  summary: "A period's weightiest stories with their summaries, then edits, new names and rising subjects",
  request: { query },
  responses: answers(periodBrief),
});

const download = createRoute({
  method: "get",
  path: "/brief/export",
  summary: "The same brief as a file",
  request: { query: query.extend({ format }) },
  responses: fileAnswer,
});

const convert = createRoute({
  method: "post",
  path: "/brief/export",
  summary: "A brief that the caller has edited, as a file. Nothing is stored",
  request: { query: z.object({ format }), body: body(briefShape) },
  responses: fileAnswer,
});

export const briefRoutes = apiRoutes()
  .openapi(read, async (context) => context.json(await context.var.monitor.brief(context.req.valid("query")), 200))
  .openapi(download, async (context) => {
    const { format, ...options } = context.req.valid("query");
    return briefFile(context, await context.var.monitor.brief(options), format);
  })
  .openapi(convert, (context) => briefFile(context, context.req.valid("json"), context.req.valid("query").format));

export async function briefFile(context: Context<ApiEnv>, brief: Brief, format: BriefFormat): Promise<Response> {
  const masked = mapTexts(brief, context.var.mask.hide);
  return context.body(await renderBrief(masked, format), 200, {
    "content-type": MEDIA_TYPES[format],
    "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(fileNameOf(masked, format))}`,
  });
}
