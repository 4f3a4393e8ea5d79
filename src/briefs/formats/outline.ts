import { plural } from "../../core/text.js";
import type { Brief, BriefItem, BriefReport, BriefStory } from "../brief.js";
import { describeDays } from "../days.js";

/** Besides those that the summary cites, a story lists reports up to this number. */
const REPORTS_LISTED = 4;
/** What XML forbids, what steers a terminal, and what reverses the direction of the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u2028-\u202e\u2066-\u2069]/gu;

/** Plain text on one line. */
export interface Run {
  text: string;
  /** Always http(s). */
  url?: string;
  style?: "strong" | "citation" | "removed" | "added";
}

export interface Block {
  kind:
    | "title"
    | "subtitle"
    | "heading"
    | "headline"
    | "facts"
    | "text"
    | "note"
    | "warning"
    | "source"
    | "line"
    | "item";
  runs: Run[];
  language?: string;
}

/** What a brief says, in reading order, for each format to set in its own way. A group of blocks is best kept on one page. */
export function outlineOf(brief: Brief): Block[][] {
  const { title, subtitle, note, warnings, stories, sections } = brief;
  const head = [
    block("title", title),
    ...paragraphs("subtitle", subtitle),
    ...paragraphs("text", note).map(asListItem),
    ...warnings.map((warning) => block("warning", warning)),
  ];
  return [
    head,
    ...headed("Stories", stories.map(storyBlocks)),
    ...sections.flatMap(({ heading, items }) => headed(heading, items.map(itemBlocks))),
    ...paragraphs("facts", leftOutOf(brief)).map((last) => [last]),
  ];
}

/** One sentence on all that is not shown, if anything is. */
export function leftOutOf({ stories, total = 0, leftOut }: Brief): string | undefined {
  const more = total > stories.length ? [plural(total - stories.length, "more story", "more stories")] : [];
  return more.length + leftOut.length > 0 ? `Left out: ${[...more, ...leftOut].join("; ")}.` : undefined;
}

/** A story's days, how widely it was reported, and whose words its summary is, lest a view pass for the sender's. */
export function factsOf({ from, to, began, sources, reports, summary }: BriefStory): string {
  const cited = new Set(summary.flatMap(({ url }) => reports.find((report) => report.url === url)?.source ?? []));
  const voice = cited.size > 0 ? [`in the words of ${new Intl.ListFormat("en-GB").format(cited)}`] : [];
  const counts = [plural(sources, "source"), ...(reports.length > sources ? [plural(reports.length, "report")] : [])];
  return [describeDays(from, to), counts.join(", "), ...(began ? [`began ${describeDays(began)}`] : []), ...voice].join(
    " · ",
  );
}

/** The reports that a story lists, by their numbers: those that its summary cites, then other sources' own. */
export function listedReports({ summary, reports }: BriefStory): BriefReport[] {
  const listed = new Set(summary.flatMap(({ url }) => reports.find((report) => report.url === url) ?? []));
  for (const report of reports.filter(({ isCopy }) => !isCopy)) {
    if (listed.size >= REPORTS_LISTED) break;
    if (![...listed].some(({ source }) => source === report.source)) listed.add(report);
  }
  return [...listed];
}

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}

function headed(heading: string, [first, ...rest]: Block[][]): Block[][] {
  return first ? [[block("heading", heading), ...first], ...rest] : [];
}

function storyBlocks(story: BriefStory): Block[] {
  const { title, language, summary, reports, note } = story;
  const listed = listedReports(story);
  const sentences = summary.flatMap(({ text, url }, at): Run[] => {
    const number = listed.findIndex((report) => report.url === url) + 1;
    return [{ text: at > 0 ? ` ${text}` : text }, { text: `[${number}]`, url, style: "citation" }];
  });
  const sources = listed.map(({ url, title, source }, at) => {
    return block(
      "source",
      `[${at + 1}] `,
      ...(title ? [{ text: title, url }, ` · ${source}`] : [{ text: source, url }]),
    );
  });
  const more = reports.length - listed.length;
  return [
    { ...block("headline", title), language },
    block("facts", factsOf(story)),
    ...(summary.length > 0 ? [{ ...block("text", ...sentences), language }] : []),
    ...noteBlocks(note),
    ...sources,
    ...(more > 0 ? [block("source", `and ${plural(more, "more report")}`)] : []),
  ];
}

function itemBlocks({ title, url, text, lines = [], note }: BriefItem): Block[] {
  const edits = lines.map(({ under, parts }) => {
    const runs = parts.map(({ kind, text }): Run => ({ text, style: kind === "same" ? undefined : kind }));
    // On paper, and without colour, a line that is new as a whole has nothing to stand out against.
    const isAllNew = parts.every(({ kind }) => kind === "added");
    return block("line", ...(under ? [`${under}: `] : []), ...(isAllNew ? ["Added: "] : []), ...runs);
  });
  const name: Run = { text: title, url, style: "strong" };
  return [block("text", name, ...(text ? [` · ${text}`] : [])), ...edits, ...noteBlocks(note)];
}

/** Labelled, or it would look like a quotation from the source. */
function noteBlocks(note = ""): Block[] {
  return paragraphs("note", note.trim() && `Note: ${note.trim()}`);
}

/** A line that the user began with a dash. */
function asListItem(paragraph: Block): Block {
  const item = /^[-*•] +(.+)/.exec(paragraph.runs[0]?.text ?? "")?.[1];
  return item ? block("item", item) : paragraph;
}

function paragraphs(kind: Block["kind"], text = ""): Block[] {
  return text.split("\n").flatMap((line) => (line.trim() ? block(kind, line.trim()) : []));
}

function block(kind: Block["kind"], ...pieces: (string | Run)[]): Block {
  const runs = pieces.map((piece): Run => (typeof piece === "string" ? { text: piece } : piece));
  return {
    kind,
    runs: runs.map(({ text, url, style }) => ({
      text: printable(text),
      url: linkTo(url),
      style,
    })),
  };
}

/** Not `webUrl`, whose module would bring the list of public suffixes into the dashboard. */
function linkTo(url = ""): string | undefined {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
}
