import { z } from "zod";
import { UsageError } from "../../../core/errors.js";
import { isoTime, optionalIsoTime } from "../../../core/time.js";
import { offlineSince } from "../../../crawl/connectivity.js";
import { sourcesOf } from "../../queries/sources.js";
import { defineTool, limitInput, pageOf, type Reading } from "../tool.js";

const IN_TROUBLE = ["failing", "degraded", "overdue"];

export const topicsTool = defineTool({
  name: "topics",
  title: "List the topics",
  description:
    "Lists the topics that the user watches, by the names that the other tools take, and says how fresh the store is. " +
    "Look here before you tell the user that nothing happened.",
  input: z.strictObject({ limit: limitInput(100, 200) }),
  output: z.object({
    now: z.string(),
    documents: z.int(),
    lastStored: z.string().optional().describe("The time of the document that was stored last."),
    offlineSince: z.string().optional().describe("The monitor has had no network since then."),
    sources: z.int().describe("The feeds and sites that are polled."),
    sourcesInTrouble: z.int().describe("Those that fail, lose articles or are overdue. Their news may be missing."),
    topics: z.array(
      z.object({
        name: z.string(),
        query: z.string().optional().describe("What the user asked for."),
        matched: z.int().describe("How many documents have matched."),
      }),
    ),
  }),
  async answer({ limit }, reading, after?: string) {
    const { views, settings } = reading;
    const { database, documents, counters, journal } = views.corpus;
    const rest = topicNames(reading)
      .filter((name) => after === undefined || name > after)
      .map((name) => ({ name, query: settings.topics[name]?.query, matched: counters.get("matches", name) }));
    const topics = pageOf(rest, limit);
    const sources = sourcesOf(views).filter(({ state }) => state !== "retired");
    const result = {
      now: isoTime(Date.now()),
      documents: documents.size,
      lastStored: optionalIsoTime(journal.get(journal.head)?.time),
      offlineSince: optionalIsoTime(offlineSince(database)),
      sources: sources.length,
      sourcesInTrouble: sources.filter(({ state }) => IN_TROUBLE.includes(state)).length,
      topics,
    };
    return { result, next: rest.length > topics.length ? topics.at(-1)?.name : undefined };
  },
});

/** The store knows those that have matched, so the names are there also without a config. */
function topicNames({ views, settings }: Reading): string[] {
  return [...new Set([...Object.keys(settings.topics), ...Object.keys(views.corpus.counters.group("matches"))])].sort();
}

/** The topic that a model means, in whatever case it wrote the name. */
export function topicNamed(typed: string, reading: Reading): string {
  const names = topicNames(reading);
  const name = [typed, ...names].find((one) => names.includes(one) && one.toLowerCase() === typed.toLowerCase());
  if (name !== undefined) return name;
  const choice = names.length > 0 ? `"topics" lists them: ${names.slice(0, 20).join(", ")}` : "the user watches none";
  throw new UsageError(
    "unknown-topic",
    `there is no topic "${typed}": ${choice}. For any other subject, give "search" a query`,
  );
}
