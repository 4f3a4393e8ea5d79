import type { Command } from "commander";
import type { ListDecision } from "../../../stages/lists/living/membership.js";
import { itemKey, itemText } from "../../../text/lists/item.js";
import {
  findList,
  type ItemEvidence,
  itemEvidence,
  listItems,
  listSummaries,
  parseItemOf,
} from "../../queries/lists.js";
import { deciding, invocationOf, reading } from "../invocation.js";
import { type FormatOptions, printItems, withFormatOption } from "../list-output.js";
import { oneLine, printable } from "../output.js";

const LIST_NAME = "its name, or topic/name";

const VERDICTS = {
  accept: {
    description: "keep items on a list for good, or bring them back, and learn from them",
    done: "accepted into",
  },
  reject: {
    description: "keep items off a list for good, and distrust the wrappers that found them",
    done: "rejected from",
  },
  split: { description: "take wrong aliases from their members, as items of their own", done: "no longer an alias in" },
  reset: { description: "take back an accept, a reject or a split", done: "left to the ranking of" },
};

export function addLists(program: Command): void {
  const lists = program.command("lists").description("show the topics' lists, and accept or reject their items");
  const showing = lists
    .command("show", { isDefault: true })
    .description("print the seeds and members of one list, or of all")
    .argument("[list]", LIST_NAME)
    .option("--all", "also print the removed and rejected items, and the candidates");
  withFormatOption(showing).action(show);
  lists
    .command("why")
    .description("print the pages and wrappers behind an item")
    .argument("<list>", LIST_NAME)
    .argument("<item>")
    .action(why);
  for (const verdict of ["accept", "reject", "split", "reset"] as const) {
    lists
      .command(verdict)
      .description(VERDICTS[verdict].description)
      .argument("<list>", LIST_NAME)
      .argument("<item...>")
      .action((name, items, _, command) => judge(verdict, name, items, command));
  }
}

async function show(
  name: string | undefined,
  options: FormatOptions & { all?: boolean },
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const lists = await reading(invocation, (views) => {
    const wanted = name === undefined ? listSummaries(views, settings) : [findList(views, settings, name)];
    return wanted.map((summary) => ({
      ...summary,
      items: listItems(views, summary).filter(
        ({ status }) => options.all || status === "seed" || status === "accepted" || status === "confident",
      ),
    }));
  });
  if (lists.length === 0) output.note("There are no lists: add one under a topic's `lists:` in the config.");
  if (output.printsRecords || options.format !== "table")
    return printItems(
      output,
      lists.flatMap(({ items }) => items),
      options,
    );
  for (const [index, { topic, list, isPaused, items }] of lists.entries()) {
    await output.write(
      printable(`${index > 0 ? "\n" : ""}${topic}/${list}${isPaused ? " (not in the config)" : ""}\n`),
    );
    await printItems(output, items, options);
  }
}

async function why(name: string, text: string, _: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { evidence, until } = await reading(invocation, (views) => {
    const list = findList(views, invocation.settings, name);
    const item = parseItemOf(list, text);
    const row = listItems(views, list).find((one) => itemKey(one.item) === itemKey(item));
    return { evidence: itemEvidence(views, list, item), until: row?.until };
  });
  for (const one of evidence) await invocation.output.result(one, describeEvidence);
  if (evidence.length === 0) invocation.output.note(`No page of this list has "${text}"${until ? " any more" : ""}.`);
  if (until) invocation.output.note(`It left the list at ${until}.`);
}

function describeEvidence({ url, wrapper, offset, before, after }: ItemEvidence): string {
  const excerpt = oneLine(before.slice(-40) + after.slice(0, 60));
  return `${url}\n    wrapper  ${oneLine(wrapper)}\n    at ${offset}: ${excerpt}`;
}

async function judge(verdict: ListDecision["verdict"], name: string, items: string[], command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const decision = await deciding(invocation, (monitor) => monitor[verdict](name, items));
  await invocation.output.result(
    decision,
    () => `${decision.items.map(itemText).join(", ")}: ${VERDICTS[verdict].done} ${decision.list}.`,
  );
}
