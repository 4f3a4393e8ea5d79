import { type Command, Option } from "commander";
import { plural } from "../../../core/text.js";
import { holdsMask } from "../../../corpus/secrets/masks.js";
import {
  DEFAULT_SEARCH_LIMIT,
  SEARCH_ORDERS,
  type SearchHit,
  type SearchOptions,
  type SearchPage,
  searchPage,
} from "../../queries/search.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { oneLine, table } from "../output.js";
import { realAddress } from "../real-address.js";

export function addSearch(program: Command): void {
  program
    .command("search")
    .description("find stored documents by words, best first")
    .argument("[word...]", "words, a query or an address; with a filter and no words, the newest come first")
    .option("--topic <name>", "only documents that this topic matches")
    .option("--label <label>", "only documents with this label or a narrower one")
    .option("--source <site>", "only documents from this site")
    .option("--from <date>", "only documents of this date or later")
    .option("--to <date>", "only documents of this date or earlier")
    .option("--time-zone <zone>", "whose days are meant, such as Europe/Berlin (default: this machine's)")
    .addOption(new Option("--sort <order>", "which come first").choices(SEARCH_ORDERS))
    .option("--counts", "count the results by topic, label, source and day, rather than list them")
    .option("--offset <n>", "skip this many results", (typed) => (typed === "0" ? 0 : positiveInteger(typed)))
    .option("--limit <n>", "how many results", positiveInteger, DEFAULT_SEARCH_LIMIT)
    .action(search);
}

/**
 * Keeps the parser from taking the `-uranium` of `search Iran -uranium` for an option, or `-Venezuela` for `-V`, by a
 * space in front of it. An option that lacks a dash, such as `-limit`, is left to be refused.
 */
export function withExclusionsAsWords(program: Command, args: string[]): string[] {
  const command = program.commands.find((one) => one.name() === "search");
  const options = [...program.options, ...(command?.options ?? [])];
  const takesValue = (arg: string | undefined): boolean =>
    options.some(({ long, required }) => required && long === arg);
  const start = args.findIndex((arg, at) => !arg.startsWith("-") && !takesValue(args[at - 1]));
  if (args[start] !== "search") return args;
  const isExclusion = (arg: string): boolean => /^-[^-]./s.test(arg) && !options.some(({ long }) => long === `-${arg}`);
  return args.map((arg, at) => (at > start && isExclusion(arg) && !takesValue(args[at - 1]) ? ` ${arg}` : arg));
}

async function search(parts: string[], options: SearchOptions & { counts?: boolean }, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const typed = parts.map((part) => part.trim()).join(" ");
  const words = holdsMask(typed) ? await realAddress(invocation, typed) : typed;
  const page = await reading(invocation, (views) => searchPage(views, settings, words, options));
  const { hits, total, isTotalExact, facets, timeZone } = page;
  if (options.counts) return output.result({ total, timeZone, ...facets }, () => describeCounts(page));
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
