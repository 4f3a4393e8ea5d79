import { type Command, Option } from "commander";
import { plural } from "../../../core/text.js";
import { MISS_KINDS, type MissKind } from "../../../stages/topics/misses.js";
import { unknownTopic } from "../../queries/feedback.js";
import { type MissRecord, missesPage, tallyOf } from "../../queries/judgements.js";
import { localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { oneLine } from "../output.js";

const PAGE_SIZE = 100;

export function addMisses(program: Command): void {
  program
    .command("misses")
    .description("list what a topic has passed over")
    .argument("<topic>", "its name")
    .addOption(
      new Option(
        "--kind <kind>",
        "the near misses that are most worth a mark, passing mentions, or what marks hold back",
      )
        .choices(MISS_KINDS)
        .default("near"),
    )
    .option("--limit <n>", "how many", positiveInteger, 20)
    .action(async (topic: string, { kind, limit }: { kind: MissKind; limit: number }, command: Command) => {
      const invocation = invocationOf(command);
      const { output, settings } = invocation;
      await reading(invocation, async (views) => {
        const { mentions, held, toJudge } = tallyOf(views, topic);
        const known = [
          ...new Set([...Object.keys(settings.topics), ...Object.keys(views.corpus.counters.group("matches"))]),
        ];
        if (!known.includes(topic) && mentions === 0) throw unknownTopic(topic, known);
        let [from, left]: [number | undefined, number] = [undefined, limit];
        do {
          const { items, next } = missesPage(views, topic, kind, { limit: Math.min(left, PAGE_SIZE), from });
          for (const item of items) await output.result(item, describeMiss);
          [from, left] = [next, left - items.length];
        } while (from !== undefined && left > 0);
        const unfinished = toJudge > 0 ? ` It has yet to judge ${plural(toJudge, "stored version")}.` : "";
        output.note(
          `"${topic}" has ${plural(mentions, "passing mention")}, and its marks hold back ${held}.${unfinished}`,
        );
      });
    });
}

function describeMiss({ time, title, url, reason, passage }: MissRecord): string {
  return [`${localTime(time)}  ${oneLine(title)}`, url, reason, passage.text].join("\n    ");
}
