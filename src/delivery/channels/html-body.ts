import { escapeUTF8 as escapeHtml } from "entities";
import { htmlOf } from "../../briefs/formats/html.js";
import { entryOf } from "../entry.js";
import { isDigest } from "../outbox/digest.js";
import type { Message } from "./channel.js";

/** The HTML part of a mail. It loads nothing from anywhere. */
export function htmlBody(message: Message): string {
  if (isDigest(message)) return htmlOf(message.data.brief);
  const { title, url, text } = entryOf(message);
  const heading = url ? `<a href="${escapeHtml(url)}">${escapeHtml(title)}</a>` : escapeHtml(title);
  const paragraph = `<p>${escapeHtml(text).replaceAll("\n", "<br>")}</p>`;
  const style = "font-family: sans-serif; line-height: 1.4; max-width: 42em";
  return `<!doctype html>\n<html><body style="${style}">\n<h2>${heading}</h2>\n${paragraph}\n</body></html>`;
}
