import { UsageError } from "../../core/errors.js";
import { isoTime } from "../../core/time.js";
import { type Replay, SetAside, type SetAsideItem } from "../../corpus/set-aside.js";
import { Frontier } from "../../crawl/frontier.js";
import { SourceTable } from "../../crawl/sources/source-table.js";
import { RevisitTable } from "../../stages/edits/revisit-table.js";
import type { Database } from "../../store/database.js";

export interface SetAsideEntry extends Pick<SetAsideItem, "id" | "kind" | "subject" | "stage" | "cause" | "failures"> {
  since: string;
}

export interface Replayed {
  /** How many have now gone through. */
  done: number;
  /** Those that threw again. */
  failed: number;
  /** Pages that are now due to be fetched again, and what a busy monitor has yet to get to. */
  waiting: number;
}

export function entryOf({ id, kind, subject, stage, cause, failures, since }: SetAsideItem): SetAsideEntry {
  return { id, kind, subject, stage, cause, failures, since: isoTime(since) };
}

/** Tries one item again, or all. Any process may: `decide` hands a decision to a stage, and waits for it. */
export async function replay(
  database: Database,
  id: string | undefined,
  decide: (stage: string, decision: Replay) => Promise<unknown>,
): Promise<Replayed> {
  const setAside = new SetAside(database, Date.now);
  const items = id === undefined ? setAside.list() : [itemWith(setAside, id)];
  for (const { kind, subject } of items) if (kind === "page") makeDue(database, subject);
  for (const stage of new Set(items.flatMap((item) => item.stage ?? []))) {
    await decide(stage, { replay: items.filter((item) => item.stage === stage).map((item) => item.id) });
  }
  const replayed = { done: 0, failed: 0, waiting: 0 };
  for (const before of items) {
    const after = setAside.get(before.id);
    if (after) replayed[after.failures > before.failures ? "failed" : "waiting"]++;
    else replayed.done++;
  }
  return replayed;
}

/** Gives an item up. The stages that waited behind it go on without what it would have written. */
export function dismiss(database: Database, id: string): void {
  const setAside = new SetAside(database, Date.now);
  database.write((tx) => setAside.remove(tx, itemWith(setAside, id).id));
}

function itemWith(setAside: SetAside, id: string): SetAsideItem {
  const item = setAside.get(id);
  if (!item) throw new UsageError("unknown-item", `nothing with the id "${id}" is set aside`);
  return item;
}

/** The address may be a page of any crawl, a source, or a page that is watched for edits. */
function makeDue(database: Database, url: string): void {
  const frontiers = Frontier.history(database, url)
    .filter(({ status }) => status === "waiting")
    .map(({ crawl }) => new Frontier(database, crawl));
  const [sources, revisits] = [new SourceTable(database), new RevisitTable(database)];
  const dueAt = Date.now();
  database.write((tx) => {
    for (const frontier of frontiers) frontier.postpone(tx, url, dueAt);
    const [source, page] = [sources.get(url), revisits.get(url)];
    if (source?.dueAt !== undefined) sources.put(tx, { ...source, dueAt });
    if (page) revisits.put(tx, { ...page, dueAt });
  });
}
