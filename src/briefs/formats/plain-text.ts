import type { Brief } from "../brief.js";
import { type Block, outlineOf, type Run } from "./outline.js";

/** For a terminal or the body of a mail. Each address stands on a line of its own, where it can be clicked. */
export function plainTextOf(brief: Brief): string {
  const groups = outlineOf(brief).map((blocks) => blocks.flatMap(linesOf).join("\n"));
  return `${groups.join("\n\n")}\n`;
}

function linesOf({ kind, runs }: Block): string[] {
  const text = runs.map(runOf).join("");
  const addresses = runs.flatMap(({ url, style }) => (url && style !== "citation" ? `      ${url}` : []));
  if (kind === "heading") return [text.toUpperCase(), ""];
  if (kind === "item") return [`- ${text}`];
  if (kind === "note" || kind === "warning") return [`> ${text}`];
  return [kind === "source" || kind === "line" ? `  ${text}` : text, ...addresses];
}

function runOf({ text, style }: Run): string {
  if (style === "removed") return `[-${text}-]`;
  if (style === "added") return `{+${text}+}`;
  return style === "citation" ? ` ${text}` : text;
}
