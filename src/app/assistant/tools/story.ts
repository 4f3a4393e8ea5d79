import { z } from "zod";
import { tellStories } from "../../../briefs/stories.js";
import { CrosscurrentError, UsageError } from "../../../core/errors.js";
import { shorten } from "../../../core/text.js";
import type { Quotation } from "../../../stages/stories/compare/compare.js";
import { type StorySummary, storySummary, storyTimeline } from "../../queries/stories.js";
import { compareStory } from "../../queries/stories-comparison.js";
import { citedUrl, defineTool, limitInput, MAX_TITLE, quoted, type Reading } from "../tool.js";
import { documentAt } from "./document.js";

const REPORTS_SUMMARISED = 200;
const COPIES_NAMED = 3;
/** Of each kind, since an answer must stay short. */
const POINTS = 3;

export const summaryOutput = z
  .array(z.object({ text: z.string(), url: citedUrl }))
  .describe("Sentences that the sources share, each as it stands in the report at its url.");

const sentences = z.array(z.object({ text: z.string(), url: citedUrl }));

const comparisonOutput = z.object({
  agreed: z.array(z.object({ text: z.string(), url: citedUrl, alsoAt: z.array(citedUrl) })),
  alone: sentences.describe("What only one source says."),
  figures: z.array(
    z.object({
      label: z.string(),
      kind: z.enum(["differs", "rose"]).describe("`rose` if each later report has a higher figure."),
      sentences,
    }),
  ),
});

const affairOutput = z.object({
  name: z.string(),
  totalStories: z.int(),
  nearest: z
    .array(z.object({ story: z.string(), date: z.string(), title: z.string(), url: citedUrl }))
    .describe("Its stories just before and after this one, in order of time."),
});

export const storyTool = defineTool({
  name: "story",
  title: "Follow one story",
  description:
    "Gives one story, which is all reports of one event: its summary, how many independent sources it has, " +
    "and its reports in order of time, so that you can tell who was first. The first page also has what the sources " +
    "agree on, what only one says, where their figures differ, and the affair: the stories before and after it. Give `story` or `url`.",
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
    quoted: quoted({
      title: z.string(),
      summary: summaryOutput.optional(),
      comparison: comparisonOutput.optional(),
      affair: affairOutput.optional(),
    }),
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
      const advice = 'give the url of a report, or take an id from "brief" or "search"';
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
        quoted: {
          title: shorten(found.title, MAX_TITLE),
          summary,
          ...(!cursor && { comparison: comparisonOf(reading, story), affair: affairOf(reading, found) }),
        },
        reports,
      },
      next: timeline.next,
    };
  },
});

function comparisonOf({ views }: Reading, story: string): z.infer<typeof comparisonOutput> | undefined {
  const found = compareStory(views, story);
  if (!found || found.sources < 2) return undefined;
  const cited = ({ text, url }: Quotation): { text: string; url: string } => ({ text, url });
  return {
    agreed: found.agreed
      .slice(0, POINTS)
      .flatMap(({ sentences: [first, ...rest] }) =>
        first ? { ...cited(first), alsoAt: rest.slice(0, POINTS).map(({ url }) => url) } : [],
      ),
    alone: found.alone.slice(0, POINTS).map(cited),
    figures: found.figures.slice(0, POINTS).map(({ label, kind, sentences }) => ({
      ...{ label, kind },
      sentences: [...new Map(sentences.map((one) => [one.amount, cited(one)])).values()].slice(0, POINTS),
    })),
  };
}

function affairOf({ views }: Reading, { story, affair }: StorySummary): z.infer<typeof affairOutput> | undefined {
  if (!affair) return undefined;
  const all = views.stories.affairs.storiesOf(Number(affair.affair));
  const at = all.indexOf(Number(story));
  const nearest = all.slice(Math.max(0, at - POINTS), at + POINTS + 1).flatMap((id) => {
    const first = id === Number(story) ? undefined : storySummary(views, String(id))?.first;
    return first ? { story: String(id), date: first.date, title: shorten(first.title, MAX_TITLE), url: first.url } : [];
  });
  return { name: affair.name, totalStories: affair.stories, nearest };
}

async function idOf({ story, url }: { story?: string; url?: string }, reading: Reading): Promise<string> {
  if (story) return story;
  if (!url) throw new UsageError("no-story", 'give "story", an id from "brief" or "search", or the "url" of a report');
  const id = reading.views.stories.storyOf((await documentAt(url, reading)).id);
  if (id) return id;
  throw new CrosscurrentError("unknown-story", 'that document is in no story: read it with "document"');
}
