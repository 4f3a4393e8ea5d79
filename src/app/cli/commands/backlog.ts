import type { Command } from "commander";
import { UsageError } from "../../../core/errors.js";
import type { Place } from "../../../corpus/inbox/shelves.js";
import { inboxPage } from "../../queries/inbox.js";
import type { InboxEntry } from "../../queries/inbox-entries.js";
import { localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { oneLine } from "../output.js";

const PAGE_SIZE = 100;

export function addBacklog(program: Command): void {
  program
    .command("backlog")
    .description("list the stories that matched but were not announced, because their source had them from the start")
    .option("--topic <name>", "only this topic's")
    .action(async ({ topic }: { topic?: string }, command: Command) => {
      const invocation = invocationOf(command);
      const { output, settings } = invocation;
      await reading(invocation, async (views) => {
        if (topic !== undefined && !settings.topics[topic] && views.corpus.counters.get("matches", topic) === 0)
          throw new UsageError("unknown-topic", `there is no topic "${topic}"`);
        let [from, count]: [Place | undefined, number] = [undefined, 0];
        do {
          const { entries, next } = inboxPage(views, { topic, state: "backlog", limit: PAGE_SIZE, from });
          for (const entry of entries) if (entry.kind === "story") await output.result(entry, describeEntry);
          [from, count] = [next, count + entries.length];
        } while (from);
        if (count === 0) output.note("Nothing was held back as backlog.");
      });
    });
}

function describeEntry({ time, title, url, topics }: InboxEntry & { kind: "story" }): string {
  return `${localTime(time)}  ${oneLine(title)}\n    ${url}  (${topics.join(", ")})`;
}
