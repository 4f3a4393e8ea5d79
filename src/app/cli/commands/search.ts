import { type Command, Option } from "commander";
import { plural } from "../../../core/text.js";
import { HIT_HEADINGS } from "../../queries/csv-headings.js";
import {
  DEFAULT_SEARCH_LIMIT,
  SEARCH_ORDERS,
  type SearchHit,
  type SearchOptions,
  type SearchPage,
  searchHits,
  searchPage,
} from "../../queries/search.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { oneLine, table } from "../output.js";
import { searchWords, withSearchFilters } from "../search-options.js";

export function addSearch(program: Command): void {
  withSearchFilters(program.command("search"))
    .description("find stored documents by words, best first")
    .argument("[word...]", "words, a query or an address; with a filter and no words, the newest come first")
    .addOption(new Option("--sort <order>", "which come first").choices(SEARCH_ORDERS))
    .option("--counts", "count the results by topic, label, source and day, rather than list them")
    .option("--offset <n>", "skip this many results", (typed) => (typed === "0" ? 0 : positiveInteger(typed)))
    .option("--limit <n>", "how many results", positiveInteger, DEFAULT_SEARCH_LIMIT)
    .action(search);
}

async function search(parts: string[], options: SearchOptions & { counts?: boolean }, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const words = await searchWords(invocation, parts);
  if (output.csv && !options.counts) {
    output.headings = HIT_HEADINGS;
    return reading(invocation, async (views) => {
      for await (const hit of searchHits(views, settings, words, options)) await output.result(hit, describeHit);
    });
  }
  const limit = options.counts ? 0 : options.limit;
  const page = await reading(invocation, (views) => searchPage(views, settings, words, { ...options, limit }));
  const { hits, total, isTotalExact, facets, timeZone } = page;
  if (options.counts) return output.lists({ total, timeZone, ...facets }, () => describeCounts(page));
  for (const hit of hits) await output.result(hit, describeHit);
  if (hits.length === 0) output.note(describeNone(page));
  else if (!isTotalExact && !output.isJson)
    output.note(`There are more: go on with --offset ${total - 1}, or see --counts.`);
}

function describeHit({ score, title, url, day, snippet }: SearchHit): string {
  return `${score.toFixed(2)}  ${oneLine(title) || "(no title)"}\n      ${url}  ${day}\n      ${snippet}\n`;
}

function describeNone({ total, reading: read }: SearchPage): string {
  if (total > 0) return `The offset is past the last of ${plural(total, "result")}.`;
  const capitals = read?.asWritten.length ? ` Only these capitals count: ${read.asWritten.join(", ")}.` : "";
  return `Nothing matches.${read?.kind === "query" ? ` It was read as ${read.text}.` : ""}${capitals}`;
}

function describeCounts({ total, facets: { topics, labels, sources, days }, timeZone }: SearchPage): string {
  const sections = Object.entries({ Topics: topics, Labels: labels, Sources: sources, [`Days in ${timeZone}`]: days })
    .filter(([, counts]) => counts.length > 0)
    .map(
      ([heading, counts]) =>
        `${heading}\n${table(
          counts.map(({ value, count }) => [value, count]),
          "  ",
        )}`,
    );
  return [plural(total, "result"), ...sections].join("\n\n");
}
