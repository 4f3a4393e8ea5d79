import { type Command, Option } from "commander";
import { wholeAddress } from "../../../core/address-forms.js";
import { requireAddress } from "../../../core/settings/address.js";
import { plural, shorten } from "../../../core/text.js";
import { markedUp } from "../../../stages/edits/compare/passages.js";
import type { DiffRow } from "../../../stages/edits/compare/rows.js";
import {
  EditQueries,
  type PageDiff,
  type PageStanding,
  type PageVersion,
  type WatchedPage,
} from "../../queries/edits.js";
import { localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { type Output, oneLine } from "../output.js";
import { realAddress } from "../real-address.js";

/** How much is shown of the unedited line on each side of an edit. */
const CONTEXT_LENGTH = 100;

interface DiffOptions {
  from?: number;
  to?: number;
  full?: boolean;
  list?: boolean;
}

export function addDiff(program: Command): void {
  program
    .command("diff")
    .description("show how a page was edited or, without an address, how the watched pages stand")
    .argument("[url]")
    .option("--from <version>", "the older version (default: the one before)", positiveInteger)
    .option("--to <version>", "the newer version (default: the last change; with --from, the newest)", positiveInteger)
    .option("--full", "also show the lines that were not edited")
    .addOption(new Option("--list", "list the page's versions").conflicts(["from", "to", "full"]))
    .action(diff);
}

async function diff(typed: string | undefined, options: DiffOptions, command: Command): Promise<void> {
  if (typed === undefined && Object.keys(options).length > 0) command.error("error: missing required argument 'url'");
  const invocation = invocationOf(command);
  const { output } = invocation;
  const address = typed && (await realAddress(invocation, typed));
  await reading(invocation, async (views) => {
    const queries = new EditQueries(views);
    if (address === undefined) return listPages(queries, output);
    // An ingested row or file may have an address that is not on the web.
    const url = wholeAddress(address) ?? requireAddress(address);
    if (options.list) return listVersions(queries, url, output);
    const found = queries.diff(url, options);
    await output.result(options.full ? found : { ...found, rows: found.rows.filter(isEdit) }, () =>
      describeDiff(found, options),
    );
  });
}

async function listPages(queries: EditQueries, output: Output): Promise<void> {
  const pages = queries.named();
  for (const page of pages) await output.result(page, describePage);
  if (pages.length === 0) output.note("No topic has pages. Give an address to see the edits of any stored document.");
}

async function listVersions(queries: EditQueries, url: string, output: Output): Promise<void> {
  let cursor: string | undefined;
  do {
    const { items, next } = queries.versions(url, { cursor });
    for (const version of items) await output.result(version, describeVersion);
    cursor = next;
  } while (cursor !== undefined);
}

function isEdit({ kind }: DiffRow): boolean {
  return kind !== "same" && kind !== "noise";
}

function describeTrouble({ state, message, since, notice }: PageStanding): string[] {
  const lines = [since && `${state} since ${localTime(since)}`, message, notice && `shown instead: ${notice}`];
  return lines.flatMap((line) => (line ? oneLine(line) : []));
}

function describePage(page: WatchedPage): string {
  const { url, state, edits, lastEdit, dueAt, restless, heldBack, conditions, unmet, unmatched } = page;
  const facts = [
    plural(edits, "edit"),
    lastEdit && `the last on ${localTime(lastEdit.time)}`,
    heldBack > 0 && `${plural(heldBack, "change")} held back`,
    unmet > 0 && `${plural(unmet, "edit")} held back by conditions`,
    dueAt && `next visit ${localTime(dueAt)}`,
  ];
  const details = [
    facts.filter(Boolean).join(", "),
    ...describeTrouble(page),
    ...unmatched.map((selector) => `nothing matches ${selector}`),
    ...conditions.map(({ when, state, detail }) => `when ${when}: ${state}, ${detail}`),
    ...restless.map((line) => `restless: ${line}`),
  ];
  return [`${state.padEnd(7)}  ${url}`, ...details.flatMap((line) => (line ? `         ${oneLine(line)}` : []))].join(
    "\n",
  );
}

function describeVersion({ version, time, kind, changes }: PageVersion): string {
  return `${String(version).padStart(4)}  ${localTime(time)}  ${kind}${changes > 0 ? `, ${plural(changes, "line")}` : ""}`;
}

function describeDiff(found: PageDiff, { full }: DiffOptions): string {
  const { from, to, changes, rows } = found;
  const head = [found.url, ...describeTrouble(found)].join("\n");
  const name = ({ version, time }: PageVersion): string => `version ${version} (${localTime(time)})`;
  if (to.version === 1 && from.version === 1 && !full) return `${head}\n${name(to)}: the first, so nothing was edited`;
  const isShown = (index: number): boolean => full || rows.slice(Math.max(0, index - 1), index + 2).some(isEdit);
  const lines = rows.flatMap((row, index) => {
    if (!isShown(index)) return index > 0 && isShown(index - 1) ? [""] : [];
    const mark = { same: " ", noise: " ", changed: "~", removed: "-", added: "+" }[row.kind];
    const text = markedUp(
      isEdit(row) ? row.parts : row.parts.flatMap((part) => (part.kind === "removed" ? [] : { ...part, kind: "same" })),
    );
    const under = row.under && (full || isEdit(row)) ? `${row.under}: ` : "";
    return text ? `${mark} ${under}${full || isEdit(row) ? text : shorten(text, CONTEXT_LENGTH)}` : [];
  });
  return [head, `${name(from)} to ${name(to)}: ${plural(changes, "line")} edited`, "", ...lines].join("\n").trimEnd();
}
