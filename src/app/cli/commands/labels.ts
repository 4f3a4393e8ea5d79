import { readFile, stat } from "node:fs/promises";
import type { Command } from "commander";
import { messageOf, UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import { LABEL_ACTIONS, type LabelAction } from "../../../stages/ontology/decision.js";
import { labelDetail } from "../../queries/label-detail.js";
import { labelChanges, labelTree, retiredLabels, trendingTerms } from "../../queries/labels.js";
import { deciding, invocationOf, reading, requireStore } from "../invocation.js";
import { describeChanges, describeLabel, describeRetired, describeTree } from "../label-output.js";
import { positiveInteger } from "../options.js";
import { printable } from "../output.js";

const MAX_MODEL_BYTES = 50_000_000;

const ACTIONS: Record<LabelAction, { description: string; done: string }> = {
  pin: {
    description: "keep a label for good, bring a retired one back, or make one of a word or phrase",
    done: "is pinned",
  },
  unpin: { description: "undo a pin", done: "is no longer pinned" },
  block: { description: "remove a label, and never learn it again", done: "is blocked" },
  unblock: { description: "bring a blocked label back as it was", done: "is no longer blocked" },
  merge: { description: "make a label part of another for good", done: "is merged into" },
  unmerge: { description: "make a merged label one of its own again", done: "is a label of its own again" },
  add: { description: "make a label of your own, for the documents that stress one of the terms", done: "is added" },
  remove: { description: "take away a label that you added", done: "is removed" },
  rename: { description: "give a label another name; the old one still finds it", done: "is its name now" },
};

export function addLabels(program: Command): void {
  const labels = program
    .command("labels")
    .description("show the tree of subjects, and add, rename, pin, block or merge its labels");
  labels
    .command("show", { isDefault: true })
    .description("print the tree with counts, or one label's rules and history")
    .argument("[label...]")
    .action((words: string[], _: unknown, command: Command) =>
      words.length > 0 ? showLabel(words.join(" "), command) : showTree(command),
    );
  labels
    .command("changes")
    .description("print what is trending, new, rising, fading and retired")
    .option("--limit <n>", "how many of each", positiveInteger, 10)
    .action(showChanges);
  labels
    .command("retired")
    .description("print the labels that have retired; they keep their documents")
    .action((_: unknown, command: Command) => showRetired(command));
  for (const action of LABEL_ACTIONS) {
    const command = labels.command(action).description(ACTIONS[action].description).argument("<label>");
    if (action === "merge") command.argument("<into>", "the label that stays");
    if (action === "rename") command.argument("<name>", "its new name");
    if (action === "add") command.argument("[terms...]", "words or phrases; by default its name");
    command.action(() => act(action, command));
  }
  labels
    .command("import")
    .description("add the labels and rules that `export ontology` wrote")
    .argument("<file>")
    .action(importModel);
}

async function showTree(command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  const { labels, counted, blocked } = await reading(invocation, labelTree);
  if (labels.length === 0) {
    output.note(
      `There are no labels yet. A subject becomes one when ${invocation.settings.ontology.minSupport} documents are about it.`,
    );
  } else if (output.printsRecords) {
    for (const label of labels) await output.result(label, String);
  } else {
    await output.write(`${printable(describeTree(labels))}\n`);
    output.note(`${plural(labels.length, "label")}, counted in the latest ${plural(counted, "document")}.`);
  }
  if (blocked.length > 0) output.note(`Blocked: ${blocked.join(", ")}.`);
}

async function showLabel(name: string, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  await invocation.output.result(await reading(invocation, (views) => labelDetail(views, name)), describeLabel);
}

async function showRetired(command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  const retired = await reading(invocation, retiredLabels);
  if (retired.length === 0) output.note("No label has retired.");
  else if (output.printsRecords) for (const label of retired) await output.result(label, String);
  else await output.write(`${printable(describeRetired(retired))}\n`);
}

async function showChanges({ limit }: { limit: number }, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const changes = await reading(invocation, async (views) => ({
    trending: trendingTerms(views, limit),
    ...(await labelChanges(views, limit)),
  }));
  await invocation.output.lists(changes, describeChanges);
}

async function act(action: LabelAction, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const [typed = "", ...rest] = command.args;
  if (action !== "pin" && action !== "block" && action !== "add") requireStore(invocation);
  const terms = rest.flatMap((term) => term.split(",")).filter((term) => term.trim() !== "");
  const request = { action, label: typed, into: rest[0], to: rest[0], terms };
  const { label, into } = await deciding(invocation, (monitor) => monitor.decideLabel(request));
  await invocation.output.result(
    { action, label, into },
    () => `"${label}" ${ACTIONS[action].done}${into ? ` "${into}"` : ""}.`,
  );
}

async function importModel(path: string, _: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { decodeText } = await import("../../../text/extract/decode.js");
  const text = decodeText(await readModelFile(path));
  const { imported } = await deciding(invocation, (monitor) => monitor.importLabels(text));
  await invocation.output.result({ imported }, () => `${plural(imported, "label")} imported.`);
}

async function readModelFile(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size > MAX_MODEL_BYTES) throw new Error(`it is larger than ${MAX_MODEL_BYTES / 1e6} MB`);
    return await readFile(path);
  } catch (error) {
    throw new UsageError("bad-model", `cannot read ${path}: ${messageOf(error)}`);
  }
}
