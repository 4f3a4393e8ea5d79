import { z } from "zod";
import { tellStories } from "../../../briefs/stories.js";
import { CrosscurrentError, UsageError } from "../../../core/errors.js";
import { shorten } from "../../../core/text.js";
import { storySummary, storyTimeline } from "../../queries/stories.js";
import { citedUrl, defineTool, limitInput, MAX_TITLE, quoted, type Reading } from "../tool.js";
import { documentAt } from "./document.js";

const REPORTS_SUMMARISED = 200;
const COPIES_NAMED = 3;

export const summaryOutput = z
  .array(z.object({ text: z.string(), url: citedUrl }))
  .describe("Sentences that the sources share, each as it stands in the report at its url.");

export const storyTool = defineTool({
  name: "story",
  title: "Follow one story",
  description:
    "Gives one story, which is all reports of one event: its summary, how many independent sources it has, " +
    "and its reports in order of time, so that you can tell who was first. Give `story` or `url`.",
  input: z.strictObject({
    story: z.coerce.string().optional().describe("Its id, as `brief`, `search` or `document` gave it."),
    url: z.string().max(4096).optional().describe("The address of any of its reports."),
    limit: limitInput(15, 25),
  }),
  output: z.object({
    story: z.string(),
    topics: z.array(z.string()),
    sources: z.int().describe("How many independent sources report it. Copies do not count."),
    totalReports: z.int(),
    totalCopies: z.int(),
    updated: z.string().describe("The date of the latest report."),
    quoted: quoted({ title: z.string(), summary: summaryOutput.optional() }),
    reports: z.array(
      z.object({
        url: citedUrl,
        source: z.string(),
        date: z.string(),
        standing: z.enum(["first", "tied"]).optional().describe("It was first, or the dates do not tell which was."),
        copiedAt: z.array(z.string()).optional().describe("The first few addresses that repeat it."),
        quoted: quoted({ title: z.string(), opening: z.string() }),
      }),
    ),
  }),
  async answer(input, reading, cursor?: string) {
    const { views } = reading;
    const found = storySummary(views, await idOf(input, reading));
    if (!found) {
      const advice =
        'it may have been joined to another. Give the url of a report, or take an id from "brief" or "search"';
      throw new CrosscurrentError("unknown-story", `there is no such story: ${advice}`);
    }
    const { story, topics, sources, updated } = found;
    const timeline = storyTimeline(views, story, { limit: input.limit, cursor });
    const reports = timeline.reports.map(({ url, source, date, standing, copies, title, excerpt }) => ({
      ...{ url, source, date, standing },
      copiedAt: copies.length > 0 ? copies.slice(0, COPIES_NAMED).map((copy) => copy.url) : undefined,
      quoted: { title: shorten(title, MAX_TITLE), opening: excerpt },
    }));
    const documents = views.stories.timelines
      .reportsOf(Number(story), REPORTS_SUMMARISED)
      .map(({ document }) => document);
    const summary = cursor ? undefined : tellStories(views, documents).stories[0]?.summary;
    return {
      result: {
        ...{ story, topics, sources, totalReports: found.reports, totalCopies: found.copies, updated },
        quoted: { title: shorten(found.title, MAX_TITLE), summary },
        reports,
      },
      next: timeline.next,
    };
  },
});

async function idOf({ story, url }: { story?: string; url?: string }, reading: Reading): Promise<string> {
  if (story) return story;
  if (!url) throw new UsageError("no-story", 'give "story", an id from "brief" or "search", or the "url" of a report');
  const id = reading.views.stories.storyOf((await documentAt(url, reading)).id);
  if (id) return id;
  throw new CrosscurrentError("unknown-story", 'that document is in no story: read it with "document"');
}
