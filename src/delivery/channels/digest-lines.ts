import type { Brief, BriefItem, BriefStory } from "../../briefs/brief.js";
import { describeDays } from "../../briefs/days.js";
import { editInWords } from "../../briefs/edit-in-words.js";
import { plural, shorten } from "../../core/text.js";
import { entryOf, printable } from "../entry.js";
import { isDigest } from "../outbox/digest.js";
import type { Message } from "./channel.js";
import { eventLines, type Line, line, linkable, type Piece } from "./lines.js";

const MAX_TITLE = 200;
const MAX_TEXT = 600;
/** So many of each part are named before any is told in full, so that a busy day's stories crowd out nothing else. */
const LEADING = 2;

/** Whether a channel can take these lines in one message. */
type Fits = (lines: Line[]) => boolean;

/** One thing in a digest, and how much of it the message has room for. */
interface Item {
  forms: Record<"short" | "full", Line[]>;
  shown?: "short" | "full";
}

interface Part {
  heading: string;
  items: Item[];
}

/** All of a message, with its title. */
export function linesOf(message: Message, fits: Fits): Line[] {
  if (!isDigest(message)) return eventLines(message);
  const title = line("heading", entryOf(message).title);
  return [title, ...digestLines(message.data.brief, (lines) => fits([title, ...lines]))];
}

/** As much of a brief as fits. What does not is cut to its headline, or else counted. */
export function digestLines(brief: Brief, fits: Fits): Line[] {
  const parts = partsOf(brief);
  const lines = (): Line[] => layOut(brief, parts);
  const show = (items: Item[], form: "short" | "full"): void => {
    for (const item of items) {
      const before = item.shown;
      if (before === "full" || (form === "full" && !before)) continue;
      item.shown = form;
      if (!fits(lines())) item.shown = before;
    }
  };
  const leading = parts.flatMap(({ items }) => items.slice(0, LEADING));
  show(leading, "short");
  show(leading, "full");
  // Then a few at a time, from every part.
  for (let start = LEADING; parts.some(({ items }) => items.length > start); start += LEADING) {
    const next = parts.flatMap(({ items }) => items.slice(start, start + LEADING));
    show(next, "short");
    show(next, "full");
  }
  return lines();
}

function layOut({ subtitle, leftOut }: Brief, parts: Part[]): Line[] {
  const body = parts.flatMap(({ heading, items }) => {
    const missing = items.filter(({ shown }) => !shown).length;
    return [
      line("heading", heading),
      ...items.flatMap(({ forms, shown }) => (shown ? forms[shown] : [])),
      ...(missing > 0 ? [line("aside", `… and ${missing} more`)] : []),
    ];
  });
  const isCut = parts.some(({ items }) => items.some(({ shown }) => !shown));
  const ending = [
    ...(leftOut.length > 0 ? [`${isCut ? "Also left" : "Left"} out: ${leftOut.join("; ")}.`] : []),
    ...(isCut || leftOut.length > 0 ? ["The dashboard has the rest."] : []),
  ];
  return [
    ...(subtitle ? [line("aside", subtitle)] : []),
    ...body,
    ...(ending.length > 0 ? [line("ending", ending.join(" "))] : []),
  ];
}

function partsOf({ warnings, stories, sections }: Brief): Part[] {
  const warningItems = warnings.map((text): Item => {
    const lines = [line("text", clean(text))];
    return { forms: { short: lines, full: lines } };
  });
  return [
    { heading: "The monitor", items: warningItems },
    { heading: "Stories", items: stories.map(storyItem) },
    ...sections.map(({ heading, items }) => ({ heading, items: items.map(sectionItem) })),
  ].filter(({ items }) => items.length > 0);
}

function storyItem({ title, summary, sources, began, reports }: BriefStory): Item {
  const url = (reports.find((report) => report.title === title) ?? reports[0])?.url;
  const headline = line("title", clean(title, MAX_TITLE) || "(no title)", linkable(url));
  // Sentences that follow each other in one report share its link.
  const pieces = summary.map(({ text, url }, index): Piece => {
    return { text: clean(text), url: url === summary[index + 1]?.url ? undefined : linkable(url) };
  });
  const facts = [
    ...(sources > 1 ? [plural(sources, "source")] : []),
    ...(began ? [`began ${describeDays(began)}`] : []),
  ];
  const full = [
    headline,
    ...(pieces.length > 0 ? [{ role: "text" as const, pieces }] : []),
    ...(facts.length > 0 ? [line("aside", facts.join(" · "))] : []),
  ];
  return { forms: { short: [headline], full } };
}

function sectionItem({ title, url, text, lines = [] }: BriefItem): Item {
  const headline = line("title", clean(title, MAX_TITLE) || "(no title)", linkable(url));
  const texts = [text, ...lines.map(editInWords)].map((one) => clean(one)).filter(Boolean);
  return { forms: { short: [headline], full: [headline, ...texts.map((one) => line("text", one))] } };
}

function clean(text: string, length = MAX_TEXT): string {
  return shorten(printable(text).replace(/\s+/g, " "), length);
}
