import type { Command } from "commander";
import { UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import type { CollectionChange, Collections } from "../../library/collections.js";
import {
  collectionBrief,
  collectionRows,
  collectionSummaries,
  findCollection,
  findItem,
  type SavedItem,
  type SavedReport,
  savedItems,
  savedReports,
} from "../../queries/collections/collections.js";
import { SAVED_ITEM_HEADINGS } from "../../queries/csv-headings.js";
import { zoneNamed } from "../../queries/search.js";
import { type BriefOutputOptions, withBriefOutput, writeBrief } from "../brief-output.js";
import { localTime } from "../describe.js";
import { documentAddress } from "../document-address.js";
import { acting, invocationOf, reading, requireStore } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { oneLine } from "../output.js";

const NAME = ["<collection>", "its name"] as const;
const POSITION = "an item's position, as `collections show` numbers it";

export function addCollections(program: Command): void {
  const parent = program.command("collections").description("keep documents and stories for good, with notes");
  const named = (name: string, description: string): Command =>
    parent
      .command(name)
      .description(description)
      .argument(...NAME);
  parent
    .command("show", { isDefault: true })
    .description("list the collections, or one's items, or print an item's saved text")
    .argument("[collection]", "its name")
    .argument("[item]", POSITION, positiveInteger)
    .action(show);
  named("save", "save a copy of a document or a story; the collection is made if it is new")
    .argument("<what>", "a document's address, or a story's id")
    .option("--story", "save the whole story of the document at this address")
    .option("--affair", "save all stories of the affair with this id")
    .option("--note <text>", "why it matters")
    .action(save);
  withBriefOutput(named("export", "write a collection as a brief; `show --csv` gives it as a table"))
    .option("--time-zone <zone>", "whose days are meant (default: this machine's)")
    .action(exportBrief);
  named("note", "write the note on an item, or without --item the introduction; an empty one takes it away")
    .argument("<text>")
    .option("--item <position>", POSITION, positiveInteger)
    .action((name: string, note: string, { item }: { item?: number }, command: Command) =>
      changing(command, (all) =>
        item ? all.annotate(name, idAt(all.items(name), item), note) : all.edit(name, { note }),
      ),
    );
  named("retitle", "give an item a headline of your own; an empty one brings back the report's")
    .argument("<item>", POSITION, positiveInteger)
    .argument("<headline>")
    .action((name: string, item: number, title: string, _: unknown, command: Command) =>
      changing(command, (all) => all.retitle(name, idAt(all.items(name), item), title)),
    );
  named("cut", "take a sentence out of an item's summary")
    .argument("<item>", POSITION, positiveInteger)
    .argument("<sentence>", "its place in the summary, from 1", positiveInteger)
    .action((name: string, item: number, sentence: number, _: unknown, command: Command) =>
      changing(command, (all) => {
        const items = all.items(name);
        return all.cut(name, idAt(items, item), items[item - 1]?.summary[sentence - 1]?.text ?? "");
      }),
    );
  named("move", "move an item to another position")
    .argument("<item>", POSITION, positiveInteger)
    .argument("<position>", "where it goes", positiveInteger)
    .action((name: string, item: number, to: number, _: unknown, command: Command) =>
      changing(command, (all) => all.move(name, idAt(all.items(name), item), to)),
    );
  named("remove", "take an item out")
    .argument("<item>", POSITION, positiveInteger)
    .action((name: string, item: number, _: unknown, command: Command) =>
      changing(command, (all) => all.remove(name, idAt(all.items(name), item))),
    );
  named("rename", "give a collection another name")
    .argument("<name>", "its new name")
    .action((key: string, name: string, _: unknown, command: Command) =>
      changing(command, (all) => all.edit(key, { name })),
    );
  named("delete", "delete a collection").action((name: string, _: unknown, command: Command) =>
    changing(command, (all) => all.delete(name)),
  );
  parent
    .command("undo")
    .description("take back the latest change to a collection; again for the one before")
    .action((_: unknown, command: Command) => changing(command, (all) => all.undo()));
}

async function show(
  name: string | undefined,
  position: number | undefined,
  _: unknown,
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  await reading(invocation, async (views) => {
    if (name === undefined) {
      const all = collectionSummaries(views.collections);
      if (all.length === 0) output.note("There are no collections: `collections save` makes one.");
      for (const one of all)
        await output.result(
          one,
          () => `${one.name}  (${plural(one.items, "item")}, changed ${localTime(one.updated)})`,
        );
      return;
    }
    const collection = findCollection(views.collections, name);
    const items = savedItems(views, collection, zoneNamed(undefined));
    if (position !== undefined) {
      const item = findItem(views.collections, collection, idAt(items, position));
      for (const report of savedReports(views.collections, item)) await output.result(report, describeReport);
    } else if (output.csv) {
      output.headings = SAVED_ITEM_HEADINGS;
      for (const row of collectionRows(items)) await output.result(row, String);
    } else {
      if (collection.note && !output.isJson) await output.result(collection, ({ note }) => `${note}\n`);
      for (const [at, item] of items.entries()) await output.result({ position: at + 1, ...item }, describeItem);
      if (items.length === 0) output.note(`Nothing is saved in "${collection.name}".`);
    }
  });
}

async function save(
  name: string,
  what: string,
  options: { story?: boolean; affair?: boolean; note?: string },
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  requireStore(invocation);
  const done = await acting(invocation, async (monitor) => {
    const id = /^#?(\d+)$/.exec(what.trim())?.[1];
    if (options.affair) return monitor.collections.save(name, { affair: id ?? what }, options);
    if (id) return monitor.collections.save(name, { story: id }, options);
    const url = await monitor.realAddress(documentAddress(what) ?? what);
    const document = options.story ? monitor.views.corpus.documents.find(url) : undefined;
    const story = document && monitor.views.stories.storyOf(document.id);
    if (document && !story) throw new UsageError("unknown-story", `${url} is in no story yet`);
    return monitor.collections.save(name, story ? { story } : { url }, options);
  });
  await invocation.output.result(done, ({ description }) => description);
}

async function exportBrief(
  name: string,
  options: BriefOutputOptions & { timeZone?: string },
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  await reading(invocation, (views) => {
    const collection = findCollection(views.collections, name);
    const brief = collectionBrief(collection, savedItems(views, collection, zoneNamed(options.timeZone)));
    return writeBrief(brief, options, invocation.output);
  });
}

async function changing(command: Command, change: (collections: Collections) => CollectionChange): Promise<void> {
  const invocation = invocationOf(command);
  requireStore(invocation);
  const done = await acting(invocation, async ({ collections }) => change(collections));
  await invocation.output.result(done, ({ description, change }) =>
    change ? `${description} \`collections undo\` takes that back.` : description,
  );
}

function idAt(items: SavedItem[], position: number): number {
  const item = items[position - 1];
  if (!item) throw new UsageError("unknown-item", `there is no item ${position}: the collection has ${items.length}`);
  return item.id;
}

function describeItem({ position, kind, title, from, reports, note, live }: SavedItem & { position: number }): string {
  const state = live ? (live.hasChanged ? "; has changed since" : "") : "; only this copy is left";
  const what = kind === "story" ? `story of ${plural(reports.length, "report")}` : "document";
  const lines = [
    `${position}. ${oneLine(title)}`,
    `${what}, ${from}${state}`,
    reports[0]?.url,
    note && `Note: ${oneLine(note)}`,
  ];
  return lines.filter(Boolean).join("\n    ");
}

function describeReport({ title, url, date, text }: SavedReport): string {
  return `${oneLine(title)}\n${url}  ${localTime(date)}\n\n${text ?? "(Its text was not kept.)"}\n`;
}
