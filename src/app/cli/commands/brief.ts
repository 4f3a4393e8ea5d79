import type { Command } from "commander";
import { plural } from "../../../core/text.js";
import type { BriefOptions } from "../../queries/brief/brief.js";
import { type BriefOutputOptions, withBriefOutput, writeBrief } from "../brief-output.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";

export function addBrief(program: Command): void {
  const command = program
    .command("brief")
    .description("sum up a period: its weightiest stories, then edits, new names and rising subjects")
    .option("--topic <name>", "only the reports that match this topic")
    .option("--from <day>", "the first day (default: a week before the last)")
    .option("--to <day>", "the last day (default: today, or that of an archive's latest report)")
    .option("--days <n>", "in place of --from: start this many days before the last", positiveInteger)
    .option("--limit <n>", "how many stories (default: 10)", positiveInteger);
  withBriefOutput(command).action(brief);
}

async function brief(options: BriefOptions & BriefOutputOptions, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output, settings } = invocation;
  const { briefOf } = await import("../../queries/brief/brief.js");
  await reading(invocation, async (views) => {
    const made = await briefOf(views, settings, options);
    await writeBrief(made, options, output);
    const more = made.total - made.stories.length;
    if (more > 0) output.note(`Raise --limit for ${plural(more, "more story", "more stories")}.`);
    if (made.total === 0 && made.latest) output.note(`For the latest week with news, give only --to ${made.latest}.`);
  });
}
