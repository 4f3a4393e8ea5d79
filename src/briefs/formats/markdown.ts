import type { Brief } from "../brief.js";
import { type Block, outlineOf, type Run } from "./outline.js";

const PREFIXES: Partial<Record<Block["kind"], string>> = {
  title: "# ",
  heading: "## ",
  headline: "### ",
  note: "> ",
  warning: "> ",
  source: "- ",
  line: "- ",
  item: "- ",
};
const MARKS = { strong: "**", added: "**", removed: "~~", citation: "" };

/** Mark-up anywhere in a line, and what readers of Markdown turn into a link or a formula by themselves. */
const MARK_UP = /[\\`*_[\]<>~|]|&(?=#?\w+;)|#(?=\s*$)|:(?=\/\/)|(?<=\bwww)\.|(?<=\w)@|\$(?!\d)/g;
/** What makes a heading, a list or a rule of a line that starts with it. */
const OPENING_MARK = /^[#+=-]|(?<=^\d+)[.)](?= |$)/;

export function markdownOf(brief: Brief): string {
  const blocks = outlineOf(brief).flat();
  const lines = blocks.map(({ kind, runs }, at) => {
    const isInList = PREFIXES[kind] === "- " && blocks[at + 1]?.kind === kind;
    const text = runs.map(runOf).join("").trim().replace(OPENING_MARK, "\\$&");
    return `${PREFIXES[kind] ?? ""}${text}\n${isInList ? "" : "\n"}`;
  });
  return `${lines.join("").trimEnd()}\n`;
}

function runOf({ text, url, style }: Run): string {
  // Emphasis that starts or ends with a space is not read as such.
  const [words, mark] = [text.trim(), style ? MARKS[style] : ""];
  if (!words) return text;
  const escaped = words.replace(MARK_UP, "\\$&");
  const linked = url ? `[${escaped}](${url.replace(/[()\\]/g, "\\$&")})` : escaped;
  // After "!", a link would be an image.
  const before = style === "citation" ? " " : text.slice(0, text.indexOf(words));
  return `${before}${mark}${linked}${mark}${text.slice(text.trimEnd().length)}`;
}
