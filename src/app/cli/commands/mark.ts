import { Argument, type Command } from "commander";
import { UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import { VERDICTS, type Verdict } from "../../../stages/relevance/feedback.js";
import { marksPage, unknownTopic } from "../../queries/feedback.js";
import { deciding, type Invocation, invocationOf, reading, requireStore } from "../invocation.js";
import { oneLine } from "../output.js";

interface MarkOptions {
  topic?: string;
  from?: string;
}

export function addMark(program: Command): void {
  program
    .command("mark")
    .description("teach a topic by marking a stored document as relevant or not")
    .argument("[url]", "the document")
    .addArgument(new Argument("[verdict]", "what you make of it").choices([...VERDICTS, "clear"]))
    .option("--topic <name>", "the topic (default: the only one that it matched, or the only one)")
    .option(
      "--from <file>",
      "many marks at once: JSON Lines or CSV of url, topic and verdict, or - for the standard input",
    )
    .action(
      async (
        url: string | undefined,
        typed: Verdict | "clear" | undefined,
        { topic, from }: MarkOptions,
        command: Command,
      ) => {
        const invocation = invocationOf(command);
        if (from !== undefined && url === undefined) return markFrom(invocation, from, topic);
        if (from !== undefined || url === undefined || typed === undefined)
          throw new UsageError("bad-marks", "give either an address and a verdict, or --from with a file");
        const verdict = typed === "clear" ? undefined : typed;
        requireStore(invocation);
        const { topics } = await deciding(invocation, (monitor) =>
          verdict ? monitor.mark(url, verdict, { topic }) : monitor.unmark(url, { topic }),
        );
        const what = verdict ? `Marked as ${verdict.replace("-", " ")}` : "Cleared the mark";
        await invocation.output.result({ url, topics, verdict }, () => `${what} for ${topics.join(", ")}.`);
      },
    );

  program
    .command("marks")
    .description("list the marks; with --json, as `mark --from` reads them")
    .option("--topic <name>", "only this topic's")
    .action(({ topic }: MarkOptions, command: Command) => listMarks(invocationOf(command), topic));
}

async function markFrom(invocation: Invocation, path: string, topic: string | undefined): Promise<void> {
  const { readMarks } = await import("../read-marks.js");
  const marks = (await readMarks(path)).map((mark) => ({ ...mark, topic: mark.topic ?? topic }));
  requireStore(invocation);
  const { topics } = await deciding(invocation, (monitor) => monitor.markAll(marks));
  const whose = topics.length > 0 ? ` for ${topics.join(", ")}` : "";
  await invocation.output.result(
    { marks: marks.length, topics },
    () => `Took ${plural(marks.length, "mark")}${whose}.`,
  );
}

function listMarks(invocation: Invocation, only: string | undefined): Promise<void> {
  const { output, settings } = invocation;
  return reading(invocation, async (views) => {
    const known = [...new Set([...Object.keys(settings.topics), ...views.feedback.topics])];
    if (only !== undefined && !known.includes(only)) throw unknownTopic(only, known);
    const marks = (only === undefined ? known : [only]).flatMap((topic) => marksPage(views, topic).items);
    for (const mark of marks)
      await output.result(
        mark,
        ({ topic, verdict, title, url }) => `${topic}: ${verdict}  ${oneLine(title)}\n    ${url}`,
      );
    if (marks.length === 0) output.note("There are no marks.");
  });
}
