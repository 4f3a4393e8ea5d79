import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { requireAddress } from "../../../core/settings/address.js";
import type { Proof } from "../../../stages/ontology/reasoner.js";
import type { Relevance } from "../../../stages/relevance/relevance.js";
import type { Match } from "../../../stages/topics/matches.js";
import { type Explanation, explain, type Visit } from "../../queries/explain.js";
import { localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { table } from "../output.js";
import { realAddress } from "../real-address.js";

type Row = [heading: string, text: string];

const HELD_BACK: Record<NonNullable<Match["heldBack"]>, string> = {
  backlog: "it was in a source's backlog",
  copy: "it is a copy of a document that was",
  story: "its story had been",
  example: "it is one of the topic's examples",
  marks: "your marks made it a match after it was read",
  muted: "its story was muted",
};

const VETOES: Record<NonNullable<Relevance["veto"]>, string> = {
  "avoided-word": "has a word, site or language that the query rules out",
  label: "has none of the topic's labels",
  feedback: "is, or is like, a document that you marked as not relevant",
};

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("say why an address was fetched, skipped or matched")
    .argument("<url>", "an address, or the path of an ingested file")
    .action(async (typed: string, _: unknown, command: Command) => {
      const invocation = invocationOf(command);
      const url = addressOf(await realAddress(invocation, typed));
      const explanation = await reading(invocation, (views) => explain(views, invocation.settings, url));
      await invocation.output.result(explanation, describeExplanation);
    });
}

function addressOf(typed: string): string {
  if (existsSync(typed)) return pathToFileURL(typed).href;
  return (/^[a-z][a-z+-]*:(?!\d+([/?#]|$))/i.test(typed) && URL.parse(typed)?.href) || requireAddress(typed);
}

function describeExplanation(explanation: Explanation): string {
  const { url, known, source, visits, document, labels, matches, otherTopics, marks } = explanation;
  if (!known)
    return `${url}\n  Never met: no source lists it, and no page that was read has a promising link to it within scope.`;
  const rows: Row[] = [
    ...(source ? sourceRows(source) : []),
    ...visits.flatMap(visitRows),
    ...(document ? documentRows(document) : []),
    ...labels.map(labelRow),
    ...matches.map(matchRow),
    ...otherTopics.map(otherTopicRow),
    ...marks.map(({ topic, verdict }): Row => ["Marked", `As ${verdict.replace("-", " ")} for "${topic}".`]),
  ];
  if (document && matches.length + otherTopics.length === 0)
    rows.push(["No match", "It matched no topic when it was read."]);
  return `${url}\n${table(rows, "  ")}`;
}

function sourceRows({
  kind,
  state,
  foundThrough,
  nextPoll,
  trouble,
  adoptedBecause,
}: NonNullable<Explanation["source"]>): Row[] {
  const found = foundThrough ? `found through ${foundThrough}` : "that you named";
  const origin = adoptedBecause ? `that was adopted because ${adoptedBecause}` : found;
  return [
    ["Source", `A ${kind ?? "source"} ${origin}; ${state}${nextPoll ? `, next poll at ${localTime(nextPoll)}` : ""}.`],
    ...(trouble ? [["Trouble", `${trouble.cause}. ${trouble.remedy}`] satisfies Row] : []),
  ];
}

function visitRows({ by, state, origin, priority, message, time, retryAt }: Visit): Row[] {
  const when = time ? ` at ${localTime(time)}` : "";
  const retry = retryAt ? ` Next attempt at ${localTime(retryAt)}.` : "";
  return [
    ["Found", `${origin} Priority ${priority.toFixed(2)}.`],
    [`In ${by}`, `${state}${when}${message ? `: ${message}` : ""}.${retry}`],
  ];
}

function documentRows({ url, title, date, aliases, copyOf, isSummary }: NonNullable<Explanation["document"]>): Row[] {
  const rows: Row[] = [["Stored", `"${title}" as ${url}, seen at ${localTime(date)}.`]];
  if (isSummary) rows.push(["Text", "Its feed's summary stands in for the page."]);
  if (copyOf) rows.push(["Copy of", copyOf]);
  return [...rows, ...aliases.map((alias): Row => ["Also at", alias])];
}

function labelRow({ label, rule, terms, path }: Proof): Row {
  const cause = rule === "tag" ? `your tag "${terms[0]}"` : `the ${rule} rule on ${terms.join(", ")}`;
  return [
    "Label",
    path.length > 1 ? `"${label}" through ${path.join(" → ")}, from ${cause}.` : `"${label}" by ${cause}.`,
  ];
}

function matchRow({ reason, score, heldBack }: Explanation["matches"][number]): Row {
  const announced = heldBack ? `Not announced: ${HELD_BACK[heldBack]}.` : "Announced.";
  return ["Matches", `${reason} Score ${score.toFixed(2)}. ${announced}`];
}

function otherTopicRow({
  topic,
  score,
  threshold,
  isMatch,
  isMentioned,
  terms,
  veto,
}: Explanation["otherTopics"][number]): Row {
  if (isMatch) return ["Suits", `"${topic}" as it is now, but was read before that.`];
  if (veto) return ["No match", `For "${topic}" it ${VETOES[veto]}.`];
  const cause = isMentioned
    ? `is a passing mention: it scores ${score.toFixed(2)}, below ${threshold}`
    : "has too few of its words";
  return ["No match", `For "${topic}" it ${cause}${terms.length > 0 ? ` (found: ${terms.join(", ")})` : ""}.`];
}
