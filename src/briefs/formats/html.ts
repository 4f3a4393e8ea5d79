import { escapeUTF8 as escapeHtml } from "entities";
import type { Brief } from "../brief.js";
import { type Block, outlineOf, printable, type Run } from "./outline.js";

const HEADINGS: Partial<Record<Block["kind"], string>> = { title: "h1", heading: "h2", headline: "h3" };
const INLINE_TAGS = { strong: "strong", citation: "sup", removed: "del", added: "ins" };

export const STYLE = `
@page { margin: 18mm 20mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif; color: #59636e } }
main { max-width: 42rem; margin: 3rem auto; padding: 0 1.25rem; font: 1.0625rem/1.55 Charter, Georgia, serif }
main { color: #1c2128; background: #fff; overflow-wrap: anywhere }
h1, h2, h3, sup, .subtitle, .facts, .source, .line, .warning { font-family: system-ui, sans-serif }
h1 { margin: 0; font-size: 2em; line-height: 1.2; letter-spacing: -0.01em }
h2 { margin: 2.6em 0 1em; padding-bottom: 0.4em; border-bottom: 2px solid; font-size: 0.8em; letter-spacing: 0.08em }
h2 { text-transform: uppercase }
h3 { margin: 1.5em 0 0; font-size: 1.15em; line-height: 1.3 }
h2 + h3 { margin-top: 0 }
p { margin: 0.6em 0 }
a { color: #0b5cad; text-decoration-color: #0b5cad55; text-underline-offset: 0.15em }
sup { margin-left: 0.15em; font-size: 0.65em; line-height: 0 }
sup a { text-decoration: none }
del { color: #a4262c; background: #fdecec }
ins { color: #14612f; background: #e4f6ea }
del + ins { margin-left: 0.25em }
section { break-inside: avoid }
.subtitle, .facts, .source { color: #59636e }
.subtitle { margin: 0.4em 0 1em; font-size: 0.9em }
.facts, .source { margin: 0.2em 0; font-size: 0.78em }
.facts:only-child { margin-top: 3em; padding-top: 0.8em; border-top: 1px solid #d1d9e0 }
.item { display: list-item; margin: 0.2em 0 0.2em 1.2em }
.line { margin: 0.3em 0 0.3em 1.2em; font-size: 0.85em }
.note, .warning { padding: 0.4em 0.9em; border-left: 3px solid #0b5cad; background: #f1f6fc }
.note + .note { margin-top: -0.6em }
.warning { border-color: #9a6700; background: #fff8e1; font-size: 0.85em }
@media print { main { max-width: none; margin: 0; padding: 0; font-size: 10.5pt } }
`;

/** One page that loads nothing from anywhere. */
export function htmlOf(brief: Brief): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(printable(brief.title))}</title>
<style>${STYLE}</style>
</head>
<body>
${mainOf(brief)}
</body>
</html>
`;
}

/** The page's content alone. */
export function mainOf(brief: Brief): string {
  const sections = outlineOf(brief).map((blocks) => `<section>\n${blocks.map(blockOf).join("\n")}\n</section>`);
  return `<main>\n${sections.join("\n")}\n</main>`;
}

function blockOf({ kind, runs, language }: Block): string {
  const tag = HEADINGS[kind] ?? "p";
  const lang = language && language !== "und" ? ` lang="${escapeHtml(language)}"` : "";
  return `<${tag} class="${kind}" dir="auto"${lang}>${runs.map(runOf).join("")}</${tag}>`;
}

function runOf({ text, url, style }: Run): string {
  const linked = url ? `<a href="${escapeHtml(url)}">${escapeHtml(text)}</a>` : escapeHtml(text);
  return style ? `<${INLINE_TAGS[style]}>${linked}</${INLINE_TAGS[style]}>` : linked;
}
