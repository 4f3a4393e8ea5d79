import { hostOf, webUrl } from "../../core/url.js";
import { entryOf } from "../entry.js";
import type { Message } from "./channel.js";

/** Each line is an element of a card, so a text of many short lines would outgrow it. */
const MAX_TEXT_LINES = 12;
const MAX_URL = 1000;

/** Plain text, and the page that it comes from. */
export interface Piece {
  text: string;
  url?: string;
}

/** One line of a message, before a channel gives it its own form. */
export interface Line {
  /** A `heading` opens a section and a `title` an item. An `aside` and the `ending` are our own remarks. */
  role: "heading" | "title" | "text" | "aside" | "ending";
  pieces: Piece[];
}

export function line(role: Line["role"], text: string, url?: string): Line {
  return { role, pieces: [{ text, url }] };
}

/** What a link is called where it stands beside its text. */
export function siteName(url: string): string {
  return hostOf(url).replace(/^www\./, "");
}

/** The line as plain text and links. A title is a link as a whole, and other text is followed by a link to its site. */
export function runsOf({ role, pieces }: Line): Piece[] {
  if (role === "title") return pieces;
  return pieces.flatMap(({ text, url }, index) => {
    const spaced = index === 0 ? text : ` ${text}`;
    return url ? [{ text: `${spaced} (` }, { text: siteName(url), url }, { text: ")" }] : [{ text: spaced }];
  });
}

/** Half an address is of no use, so one that would crowd out the text is left out. */
export function linkable(address = ""): string | undefined {
  const url = webUrl(address);
  return url && url.length <= MAX_URL ? url : undefined;
}

/** One event: its title, its text, and the site that the title leads to. */
export function eventLines(message: Message): Line[] {
  const { title, text, url } = entryOf(message);
  const texts = text.split("\n").filter((one) => one.trim() !== "");
  const kept = [...texts.slice(0, MAX_TEXT_LINES), texts.slice(MAX_TEXT_LINES).join(" ")].filter(Boolean);
  return [
    line("title", title, url),
    ...kept.map((one) => line("text", one)),
    ...(url ? [line("aside", siteName(url))] : []),
  ];
}
