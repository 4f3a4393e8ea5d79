import type { Command } from "commander";
import { plural } from "../../../core/text.js";
import { leftToGather } from "../../../stages/stories/affairs/backfill.js";
import { DEFAULT_STORY_LIMIT } from "../../queries/stories.js";
import {
  type AffairStory,
  type AffairSummary,
  affairSummary,
  affairTimeline,
  listAffairs,
} from "../../queries/stories-affairs.js";
import type { Reads } from "../../queries/views.js";
import { localTime } from "../describe.js";
import { deciding, invocationOf, reading, requireStore } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { type Output, oneLine } from "../output.js";
import { printPages } from "../print-pages.js";
import { change, describeStance, typedMatter } from "./stories-by-hand.js";

const STORY = "a story's id, or the address of one of its documents";

interface AffairsOptions {
  limit?: number;
  minStories: number;
  minSources: number;
  name?: string;
  topic?: string;
  largestFirst?: boolean;
  latestFirst?: boolean;
}

export function addAffairs(program: Command): void {
  const affairs = program
    .command("affairs")
    .description("list the stories that continue each other, or show one affair's timeline")
    .argument("[affair]", "an affair's id, or the address of one of its documents")
    .option(
      "--limit <n>",
      `how many (default: ${DEFAULT_STORY_LIMIT} affairs, or all of an affair's stories)`,
      positiveInteger,
    )
    .option("--min-stories <n>", "only affairs with this many stories", positiveInteger, 1)
    .option("--name <words>", "only affairs whose name, or one of a few headlines, has these words")
    .option("--topic <name>", "only affairs that are about this topic")
    .option("--largest-first", "begin with the affair that has most stories")
    .option("--min-sources <n>", "in a timeline, only stories with this many independent sources", positiveInteger, 1)
    .option("--latest-first", "in a timeline, begin with the latest story")
    .action(async (typed: string | undefined, options: AffairsOptions, command: Command) => {
      const invocation = invocationOf(command);
      const { output } = invocation;
      const find = typed === undefined ? undefined : await typedMatter(invocation, "affair", typed);
      await reading(invocation, async (views) => {
        const left = leftToGather(views);
        if (left > 0)
          output.note(
            `${plural(left, "page")} of this store have yet to be sorted into affairs: watch or ingest does that.`,
          );
        await (find ? show(views, find(views), options, output) : list(views, options, output));
      });
    });

  affairs
    .command("add")
    .description("put a story in an affair, for good")
    .argument("<story>", STORY)
    .argument("[affair]", "the affair (default: a new one)")
    .action((story: string, affair: string | undefined, _, command: Command) =>
      change(command, (stories) => stories.putInAffair(story, affair)),
    );
  affairs
    .command("remove")
    .description("take a story out of its affair, for good")
    .argument("<story>", STORY)
    .action((story: string, _, command: Command) => change(command, (stories) => stories.takeOutOfAffair(story)));
  affairs
    .command("join")
    .description("make one affair of two")
    .argument("<affair>", "an affair's id, or the address of one of its documents")
    .argument("<into>", "the affair that takes its stories")
    .action((affair: string, into: string, _, command: Command) =>
      change(command, (stories) => stories.joinAffairs(affair, into)),
    );
  affairs
    .command("rename")
    .description("give an affair a name of your own")
    .argument("<affair>", "its id")
    .argument("[name...]", "the name (default: it goes by its headlines again)")
    .action(async (affair: string, words: string[], _, command: Command) => {
      const invocation = invocationOf(command);
      requireStore(invocation);
      const named = await deciding(invocation, ({ stories }) => stories.renameAffair(affair, words.join(" ")));
      await invocation.output.result(named, ({ affair, name }) => `Affair ${affair} is now "${name}".`);
    });
}

async function list(views: Reads<"stories" | "matches">, options: AffairsOptions, output: Output): Promise<void> {
  const { limit = DEFAULT_STORY_LIMIT, minStories, name, topic } = options;
  const { shown, hasMore } = await printPages(
    output,
    limit,
    (page) => {
      const { affairs, next } = listAffairs(views, {
        ...page,
        minStories,
        name,
        topic,
        first: options.largestFirst ? "largest" : "latest",
      });
      return [affairs, next];
    },
    describeAffair,
  );
  if (hasMore) output.note("There may be more: raise --limit, or narrow the list with --min-stories or --name.");
  if (shown === 0)
    output.note(minStories > 1 || name || topic ? "No affair is like that." : "No story continues another yet.");
}

async function show(views: Reads<"stories">, affair: string, options: AffairsOptions, output: Output): Promise<void> {
  const { limit = Number.POSITIVE_INFINITY, minSources, latestFirst } = options;
  if (!output.printsRecords) await output.result(affairSummary(views, affair) as AffairSummary, describeAffair);
  await printPages(
    output,
    limit,
    (page) => {
      const { stories, next } = affairTimeline(views, affair, { ...page, minSources, latestFirst });
      return [stories.map((story) => ({ affair, ...story })), next];
    },
    describeStory,
  );
}

function describeAffair({ affair, name, stories, began, updated, latest, stance }: AffairSummary): string {
  return [
    `Affair ${affair}  ${oneLine(name)}${describeStance(stance)}`,
    `    ${plural(stories, "story", "stories")}, from ${localTime(began)} to ${localTime(updated)}`,
    ...(latest ? [`    latest: #${latest.story}  ${oneLine(latest.title)}`] : []),
    "",
  ].join("\n");
}

function describeStory({ story, date, title, sources, url, developments }: AffairStory): string {
  return [
    `${localTime(date)}  #${story}  ${oneLine(title)}  (${plural(sources, "source")})`,
    `    ${url}`,
    ...developments.flatMap((one) => [`    then ${localTime(one.date)}  ${oneLine(one.title)}`, `        ${one.url}`]),
  ].join("\n");
}
