import { z } from "zod";
import type { BriefItem, BriefStory } from "../../../briefs/brief.js";
import { editInWords } from "../../../briefs/edit-in-words.js";
import { listedReports } from "../../../briefs/formats/outline.js";
import { shorten } from "../../../core/text.js";
import { briefOf } from "../../queries/brief/brief.js";
import { citedUrl, defineTool, limitInput, MAX_TITLE, pageOf, quoted, topicInput } from "../tool.js";
import { summaryOutput } from "./story.js";
import { topicNamed } from "./topics.js";

const storyOutput = z.object({
  story: z.string().describe("For the `story` tool, which has all of its reports."),
  from: z.string(),
  to: z.string(),
  began: z.string().optional().describe("The day of its first report, if that was before the period."),
  sources: z.int().describe("How many independent sources report it."),
  totalReports: z.int(),
  urls: z.array(z.string()).describe("The reports that the summary cites, and a few more."),
  quoted: quoted({ title: z.string(), summary: summaryOutput }),
});

const itemOutput = z.object({
  url: citedUrl.optional(),
  quoted: quoted({ title: z.string(), text: z.string() }),
});

/** The period stays as it was on the first page, also past midnight. */
interface Place {
  from: string;
  to: string;
  given: string[];
}

export const briefTool = defineTool({
  name: "brief",
  title: "Brief on a period",
  description:
    "Says what happened in a period: the stories that most independent sources report, each with a short summary " +
    "whose sentences carry their addresses. The first page also has edited pages, new names and rising subjects. " +
    "For a subject that is no topic, use `search` with dates, and then `story`.",
  input: z.strictObject({
    topic: topicInput,
    from: z
      .string()
      .optional()
      .describe("The first day, such as 2026-03-02, or a month: 2026-03. By default a week before the last."),
    to: z
      .string()
      .optional()
      .describe("The last day. By default today, or in an archive the day of its latest report."),
    limit: limitInput(10, 25),
  }),
  output: z.object({
    from: z.string(),
    to: z.string(),
    warnings: z.array(z.string()).describe("Why news may be missing. Pass these on to the user."),
    total: z.int().describe("How many stories the period has."),
    stories: z.array(storyOutput).describe("The weightiest first."),
    sections: z.array(z.object({ heading: z.string(), items: z.array(itemOutput) })).optional(),
    leftOut: z.array(z.string()).optional(),
  }),
  async answer({ limit, ...asked }, reading, place?: Place) {
    const { views, settings } = reading;
    const topic = asked.topic === undefined ? undefined : topicNamed(asked.topic, reading);
    const given = place?.given ?? [];
    const period = place && { from: asked.from ?? place.from, to: asked.to ?? place.to };
    const brief = await briefOf(views, settings, { ...asked, ...period, topic, limit: given.length + limit });
    const { from, to, warnings, total, leftOut } = brief;
    const fresh = brief.stories.filter(({ story }) => !given.includes(story));
    const stories = pageOf(fresh.map(storyOf), limit);
    const sections = brief.sections.map(({ heading, items }) => ({ heading, items: items.map(itemOf) }));
    const hasMore = fresh.length > stories.length || total > brief.stories.length;
    return {
      result: { from, to, warnings, total, stories, ...(!place && { sections, leftOut }) },
      next: hasMore ? { from, to, given: [...given, ...stories.map(({ story }) => story)] } : undefined,
    };
  },
});

function storyOf(told: BriefStory): z.infer<typeof storyOutput> {
  const { story, from, to, began, sources, reports, title, summary } = told;
  return {
    ...{ story, from, to, began, sources, totalReports: reports.length },
    urls: listedReports(told).map(({ url }) => url),
    quoted: { title: shorten(title, MAX_TITLE), summary },
  };
}

function itemOf({ title, url, text, lines = [] }: BriefItem): z.infer<typeof itemOutput> {
  return {
    url,
    quoted: { title: shorten(title, MAX_TITLE), text: [text, ...lines.map(editInWords)].join("\n").trim() },
  };
}
