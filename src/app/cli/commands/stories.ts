import type { Command } from "commander";
import { CrosscurrentError, UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import {
  DEFAULT_STORY_LIMIT,
  listStories,
  type StorySummary,
  storySummary,
  storyTimeline,
  type TimelineEntry,
} from "../../queries/stories.js";
import { numberIn } from "../../queries/stories-by-hand.js";
import { compareStory } from "../../queries/stories-comparison.js";
import type { Reads } from "../../queries/views.js";
import { localTime } from "../describe.js";
import { documentAddress } from "../document-address.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { type Output, oneLine } from "../output.js";
import { printPages } from "../print-pages.js";
import { realAddress } from "../real-address.js";
import { addChanges, describeStance } from "./stories-by-hand.js";
import { describeComparison } from "./stories-comparison.js";

interface StoriesOptions {
  limit?: number;
  minSources: number;
  topic?: string;
  compare?: boolean;
}

export function addStories(program: Command): void {
  const command = program
    .command("stories")
    .description("list stories, latest activity first, or show one story's reports")
    .argument("[story]", "a story's id, or the address of one of its documents")
    .option(
      "--limit <n>",
      `how many (default: ${DEFAULT_STORY_LIMIT} stories, or all of a story's reports)`,
      positiveInteger,
    )
    .option("--min-sources <n>", "only stories with this many independent sources", positiveInteger, 1)
    .option("--topic <name>", "only stories that match this topic")
    .option("--compare", "what a story's sources agree on, what only one says, and where their figures differ")
    .action(stories);
  addChanges(command);
}

async function stories(typed: string | undefined, options: StoriesOptions, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  if (options.compare && typed === undefined)
    throw new UsageError("no-story", "--compare needs a story's id or address");
  const story = typed && (await realAddress(invocation, typed));
  await reading(invocation, (views) =>
    story === undefined ? list(views, options, output) : show(views, story, options, output),
  );
}

async function list(views: Reads<"stories" | "matches">, options: StoriesOptions, output: Output): Promise<void> {
  const { limit = DEFAULT_STORY_LIMIT, minSources, topic } = options;
  const { shown, hasMore } = await printPages(
    output,
    limit,
    (page) => {
      const { stories, next } = listStories(views, { ...page, minSources, topic });
      return [stories, next];
    },
    describeStory,
  );
  if (hasMore) output.note("There may be more: raise --limit, or narrow the list with --min-sources or --topic.");
  if (shown === 0) output.note(describeNone(options));
}

function describeNone({ minSources, topic }: StoriesOptions): string {
  const conditions = [
    ...(topic === undefined ? [] : [`matches the topic "${topic}"`]),
    ...(minSources > 1 ? [`has ${minSources} independent sources`] : []),
  ];
  return conditions.length > 0 ? `No story ${conditions.join(" and ")}.` : "No stories yet.";
}

async function show(
  views: Reads<"stories" | "matches">,
  typed: string,
  options: StoriesOptions,
  output: Output,
): Promise<void> {
  const { limit = Number.POSITIVE_INFINITY } = options;
  const id = numberIn(typed) ?? storyAt(views, documentAddress(typed));
  const summary = id === undefined ? undefined : storySummary(views, id);
  if (!summary) throw new CrosscurrentError("unknown-story", `"${typed}" is neither a story's id nor a stored address`);
  const { story } = summary;
  if (!output.printsRecords) await output.result(summary, describeStory);
  const comparison = options.compare && compareStory(views, story);
  if (comparison) return output.lists({ story, ...comparison }, describeComparison);
  await printPages(
    output,
    limit,
    (page) => {
      const { reports, next } = storyTimeline(views, story, page);
      return [reports.map((report) => ({ story, ...report })), next];
    },
    describeReport,
  );
}

function storyAt(views: Reads<"stories">, url: string | undefined): string | undefined {
  const document = url === undefined ? undefined : views.corpus.documents.find(url);
  return document && views.stories.storyOf(document.id);
}

function describeStory(summary: StorySummary): string {
  const { story, title, first, tied, updated, sources, reports, copies, affair, stance } = summary;
  const counts = [plural(sources, "source"), plural(reports, "report")];
  if (copies > 0) counts.push(plural(copies, "copy", "copies"));
  return [
    `#${story}  ${oneLine(title) || "(no title)"}${describeStance(stance?.is)}`,
    `    ${counts.join(", ")}; latest ${localTime(updated)}`,
    ...(affair ? [`    affair ${affair.affair}: ${oneLine(affair.name)}`] : []),
    tied.length === 0
      ? `    first: ${first.url}\n`
      : `    tied for first: ${first.url} with ${tied.map(({ source }) => source).join(", ")}\n`,
  ].join("\n");
}

function describeReport({ date, isDated, source, title, url, copies }: TimelineEntry): string {
  return [
    `${localTime(date)}${isDated ? "" : " (seen)"}  ${source}  ${oneLine(title)}`,
    `    ${url}`,
    ...copies.map((copy) => `    copy: ${copy.url}`),
  ].join("\n");
}
