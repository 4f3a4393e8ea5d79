import { shorten } from "../../core/text.js";
import { entryOf } from "../entry.js";
import { isDigest } from "../outbox/digest.js";
import type { Message } from "./channel.js";
import { digestLines } from "./digest-lines.js";
import { type Line, siteName } from "./lines.js";

/** How one service is kept from reading text as mark-up. */
export interface Markup {
  text(text: string): string;
  link(url: string): string;
  /** A link that shows `label`, where the service has such. */
  labelled?(label: string, url: string): string;
  strong?(escaped: string): string;
}

export const NO_MARKUP: Markup = { text: (text: string): string => text, link: (url: string): string => url };

/** Whoever reads a header decodes "=?…?=" in it as an encoded word (RFC 2047). */
export const IN_HEADER: Markup = { ...NO_MARKUP, text: (text: string): string => text.replaceAll("=?", "=\u200b?") };

/** Escapes as much of the text as fits in `maxBytes` afterwards. Cutting later could break an escape in two. */
export function fit(text: string, maxBytes: number, markup: Markup): string {
  for (let length = Math.min(text.length, maxBytes); length > 0; length = Math.floor(length * 0.9)) {
    const escaped = markup.text(shorten(text, length));
    if (Buffer.byteLength(escaped) <= maxBytes) return escaped;
  }
  return "";
}

/** A zero-width space keeps a mention from calling anybody, also on servers that only imitate Slack or Discord. */
export function withoutMentions(text: string): string {
  return text.replace(/@(?=everyone|here|channel|all\b)/gi, "@\u200b");
}

/** What stands below a message's title, in at most `maxBytes` of UTF-8. */
export function textBody(message: Message, maxBytes: number, markup: Markup): string {
  if (isDigest(message)) {
    const fits = (lines: Line[]): boolean => Buffer.byteLength(asText(lines, markup)) <= maxBytes;
    return asText(digestLines(message.data.brief, fits), markup);
  }
  const { text, url } = entryOf(message);
  // Half an address is of no use, so one that is too long is left out.
  const line = url ? `\n${markup.link(url)}` : "";
  const link = line.length <= maxBytes / 2 ? line : "";
  return fit(text, maxBytes - Buffer.byteLength(link), markup) + link;
}

function asText(lines: Line[], markup: Markup): string {
  const { strong = (text: string): string => text } = markup;
  const cite = (url: string | undefined): string => {
    if (!url) return "";
    return markup.labelled ? ` (${markup.labelled(markup.text(siteName(url)), url)})` : `\n${markup.link(url)}\n`;
  };
  const written = lines.map(({ role, pieces }, index) => {
    const text = pieces.map((piece) => piece.text).join(" ");
    if (role === "heading") return `\n${strong(markup.text(text.toUpperCase()))}`;
    if (role === "ending") return `\n${markup.text(text)}`;
    if (role !== "title") return pieces.map((piece) => markup.text(piece.text) + cite(piece.url)).join(" ");
    // Addresses take much of the room, so a title gives none that its summary has.
    const [next, url] = [lines[index + 1], pieces[0]?.url];
    const isCited = next?.role === "text" && next.pieces.some((piece) => piece.url === url);
    return `\n• ${strong(markup.text(text))}${isCited ? "" : cite(url)}`;
  });
  return written
    .map((one) => one.trimEnd().replaceAll("\n ", "\n"))
    .join("\n")
    .trim();
}
