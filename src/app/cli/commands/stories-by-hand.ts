import { Argument, type Command } from "commander";
import { plural } from "../../../core/text.js";
import type { Matter, Stance } from "../../../stages/stories/stances.js";
import type { ChangeDecided, StoryVerbs } from "../../library/story-verbs.js";
import { type Followed, findMatter, listChanges, listFollowed, numberIn } from "../../queries/stories-by-hand.js";
import type { Reads } from "../../queries/views.js";
import { localTime } from "../describe.js";
import { documentAddress } from "../document-address.js";
import { deciding, type Invocation, invocationOf, reading, requireStore } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { oneLine } from "../output.js";
import { realAddress } from "../real-address.js";

const STANCE_COMMANDS = {
  follow: { does: "be told of a story's or an affair's news, whether or not a topic matches", did: "Following" },
  unfollow: { does: "stop following a story or an affair", did: "No longer following" },
  mute: { does: "keep a story or an affair out of the inbox, alerts, briefs and digests", did: "Muted" },
  unmute: { does: "bring a muted story or affair back", did: "Unmuted" },
};

export function addFollowing(program: Command): void {
  for (const verb of ["follow", "unfollow", "mute", "unmute"] as const) {
    const { does, did } = STANCE_COMMANDS[verb];
    program
      .command(verb)
      .description(does)
      .addArgument(new Argument("<kind>", "what it is").choices(["story", "affair"]))
      .argument("<id>", "its id, or the address of one of its documents")
      .action(async (kind: Matter["kind"], id: string, _, command: Command) => {
        const invocation = invocationOf(command);
        requireStore(invocation);
        const taken = await deciding(invocation, ({ stories }) =>
          stories[verb](kind === "story" ? { story: id } : { affair: id }),
        );
        await invocation.output.result(taken, ({ id, title }) => `${did} ${kind} ${id}: ${oneLine(title)}`);
      });
  }
  program
    .command("following")
    .description("list what is followed and muted, and how many reports have come since")
    .action((_, command: Command) => {
      const invocation = invocationOf(command);
      return reading(invocation, async (views) => {
        const all = listFollowed(views);
        for (const one of all) await invocation.output.result(one, describeFollowed);
        if (all.length === 0) invocation.output.note("Nothing is followed or muted.");
      });
    });
}

/** The subcommands of `stories`. */
export function addChanges(stories: Command): void {
  stories
    .command("split")
    .description("make a story of their own of some of a story's reports, with their copies")
    .argument("<url...>", "the reports")
    .action((urls: string[], _, command: Command) => change(command, (verbs) => verbs.split(urls)));
  stories
    .command("join")
    .description("make one story of two")
    .argument("<story>", "a story's id, or the address of one of its documents")
    .argument("<into>", "the story that takes its reports")
    .action((story: string, into: string, _, command: Command) => change(command, (verbs) => verbs.join(story, into)));
  stories
    .command("changes")
    .description("list the splits, joins and changes of affair that stand")
    .action((_, command: Command) => {
      const invocation = invocationOf(command);
      return reading(invocation, async (views) => {
        const { changes } = listChanges(views, { limit: Number.MAX_SAFE_INTEGER - 1 });
        for (const one of changes)
          await invocation.output.result(
            one,
            ({ change, time, description }) => `${change}  ${localTime(time)}  ${description}`,
          );
        if (changes.length === 0) invocation.output.note("No story has been changed by hand.");
      });
    });
  stories
    .command("undo")
    .description("take back a split, a join or a change of affair")
    .argument("[change]", "its number (default: the latest)", positiveInteger)
    .action(async (number: number | undefined, _, command: Command) => {
      const invocation = invocationOf(command);
      requireStore(invocation);
      const undone = await deciding(invocation, (monitor) => monitor.stories.undo(number));
      await invocation.output.result(undone, ({ description }) => `Undone: ${description}`);
    });
}

export async function change(command: Command, verb: (stories: StoryVerbs) => Promise<ChangeDecided>): Promise<void> {
  const invocation = invocationOf(command);
  requireStore(invocation);
  const made = await deciding(invocation, (monitor) => verb(monitor.stories));
  await invocation.output.result(
    made,
    ({ change, action, other, description = "Queued." }) =>
      `${description}${action === "split" ? ` The new story is ${other}.` : ""} To take it back: stories undo ${change}`,
  );
}

/** Gives the way to find the story or affair that was typed, once the store is open. */
export async function typedMatter(
  invocation: Invocation,
  kind: Matter["kind"],
  typed: string,
): Promise<(views: Reads<"stories">) => string> {
  const real = numberIn(typed) ?? documentAddress(await realAddress(invocation, typed)) ?? typed;
  return (views) => String(findMatter(views, kind, real));
}

export function describeStance(stance: Stance | undefined): string {
  return stance ? `  (${stance === "mute" ? "muted" : "followed"})` : "";
}

function describeFollowed({ stance, kind, id, title, since, reports }: Followed): string {
  const came = `${plural(reports, "report")} since ${localTime(since)}`;
  const shown = `${kind === "story" ? "stories" : "affairs"} ${id}`;
  const state = stance === "mute" ? "Muted" : "Following";
  return `${state} ${kind} ${id}  ${oneLine(title)}\n    ${came}${reports > 0 ? `; to read them: ${shown}` : ""}`;
}
