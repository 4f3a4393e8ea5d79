import type { Command } from "commander";
import { CrosscurrentError, InputError, UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import { withoutCredentials } from "../../../core/url.js";
import type { CrossrefProgress } from "../../library/cross-reference.js";
import type { Monitor } from "../../library/monitor.js";
import { CrossReference, type CrossrefHit, DEFAULT_CROSSREF_LIMIT } from "../../queries/crossref.js";
import { localDay } from "../describe.js";
import { documentAddress } from "../document-address.js";
import { acting, invocationOf, reading } from "../invocation.js";
import { applyFetchOptions, type FetchOptions, positiveInteger, withFetchOptions } from "../options.js";
import { type Output, oneLine } from "../output.js";
import { realAddresses } from "../real-address.js";
import { stopSignal } from "../stop-signal.js";

interface CrossrefOptions extends FetchOptions {
  offline?: boolean;
  limit: number;
  maxPages: number;
  stream?: boolean;
}

export function addCrossref(program: Command): void {
  withFetchOptions(program.command("crossref"))
    .description("find other reports of the same thing")
    .argument("<url...>", "articles, or files that were ingested")
    .option("--offline", "use the store alone")
    .option("--limit <n>", "how many results for each address", positiveInteger, DEFAULT_CROSSREF_LIMIT)
    .option("--max-pages <n>", "how many pages to fetch at most for each address", positiveInteger, 100)
    .option("--stream", "print each result as soon as it ranks, rather than the best ones at the end")
    .action(crossref);
}

async function crossref(typed: string[], options: CrossrefOptions, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  const settings = applyFetchOptions(invocation.settings, options);
  const urls = (await realAddresses(invocation, typed)).map(itemAddress);
  if (options.offline) {
    return reading(invocation, (views) =>
      answerEach(urls.map(withoutCredentials), output, async (url) => {
        const hits = new CrossReference(views, settings, url).best(options.limit + 1);
        await printRanking(url, hits.slice(0, options.limit), output);
        if (hits.length > options.limit && !output.isJson) output.note("There are more: raise --limit.");
        if (!hits.some(confirms)) output.note(`No other source in the store reports ${url}.`);
      }),
    );
  }
  const signal = stopSignal();
  await acting({ ...invocation, settings }, (monitor) =>
    answerEach(urls, output, (url) => answerOnline(url, monitor, { ...options, signal }, output)),
  );
}

function itemAddress(typed: string): string {
  const url = documentAddress(typed);
  if (url) return url;
  throw new UsageError("bad-address", `"${typed}" is not a web address, or a path such as ./report.pdf`);
}

/** One bad address does not keep the others from their answers. */
async function answerEach(urls: string[], output: Output, answer: (url: string) => Promise<void>): Promise<void> {
  let failures = 0;
  for (const url of urls) {
    try {
      await answer(url);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `cannot cross-reference ${withoutCredentials(url)}: ${error.message}`;
      if (urls.length === 1) throw new CrosscurrentError(error.code, message);
      output.note(message);
      failures++;
    }
  }
  if (failures > 0) throw new CrosscurrentError("crossref-failed", `${failures} of ${urls.length} addresses failed`);
}

async function answerOnline(
  address: string,
  monitor: Monitor,
  options: CrossrefOptions & { signal: AbortSignal },
  output: Output,
): Promise<void> {
  const { limit, maxPages, scope, stream, signal } = options;
  const [{ lastValueFrom, tap }, { untilAborted }] = await Promise.all([
    import("rxjs"),
    import("../../../../streams/until-aborted.js"),
  ]);
  const url = withoutCredentials(address);
  const shown = new Set<string>();
  const show = ({ results, pages }: CrossrefProgress): void => {
    for (const [place, hit] of results.entries()) {
      if (shown.has(hit.url) || !(stream || hit.isSameEvent)) continue;
      shown.add(hit.url);
      if (stream) void output.result({ ...hit, rank: place + 1 }, describeHit);
      else output.note(`Found: ${hit.score.toFixed(2)}  ${hit.url}${markOf(hit)}`);
    }
    output.progress(() => `${pages} of at most ${maxPages} pages…`);
  };
  const progress$ = monitor.crossref(address, { limit, maxPages, staysOnSite: scope === "site" });
  const end = await lastValueFrom(progress$.pipe(untilAborted(signal), tap(show)), { defaultValue: undefined });
  if (!end) return;
  if (!stream) await printRanking(url, end.results, output);
  for (const { where, message } of end.failures ?? []) output.note(`${where}: ${message}`);
  const fetched = `${plural(end.pages, "page")} fetched`;
  if (end.results.some(confirms)) output.note(`Done: ${fetched}.`);
  else
    output.note(`No other source was found to report ${url} (${fetched}). More sources or a search provider may help.`);
}

function confirms({ isSameEvent, isCopy, isSameSource }: CrossrefHit): boolean {
  return isSameEvent && !isCopy && !isSameSource;
}

async function printRanking(url: string, hits: CrossrefHit[], output: Output): Promise<void> {
  if (!output.isJson && hits.length > 0) output.note(`For ${url}:\n`);
  for (const [place, hit] of hits.entries()) await output.result({ ...hit, rank: place + 1 }, describeHit);
}

function markOf({ isCopy, isOriginal, isSameEvent, isSameSource }: CrossrefHit): string {
  if (isCopy) return isOriginal ? " [original]" : " [copy]";
  if (!isSameEvent) return " [related]";
  return isSameSource ? " [same source]" : "";
}

function describeHit(hit: CrossrefHit): string {
  const { score, title, url, source, date, isDated, names, terms, copies } = hit;
  const details = [
    `${source}, ${isDated ? "" : "seen "}${localDay(date)}  ${url}`,
    ...(names.length > 0 ? [`names: ${names.join(", ")}`] : []),
    ...(terms.length > 0 ? [`terms: ${terms.join(", ")}`] : []),
    ...copies.map((copy) => `copy: ${copy}`),
  ];
  return `${[`${score.toFixed(2)}  ${oneLine(title) || "(no title)"}${markOf(hit)}`, ...details].join("\n      ")}\n`;
}
