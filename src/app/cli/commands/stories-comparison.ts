import type { Comparison, Quotation } from "../../../stages/stories/compare/compare.js";
import { localTime } from "../describe.js";

export function describeComparison({ sources, agreed, alone, figures }: Comparison): string {
  const parts = [
    ...figures.map(({ label, kind, sentences }) => [
      kind === "rose" ? `A figure rose over time (${label}):` : `The figures differ (${label}):`,
      ...sentences.map((sentence) => quote(sentence, `${sentence.source}, ${localTime(sentence.date)}`)),
    ]),
    ...agreed.map(({ sentences }) => [
      `${sentences.length} of ${sources} sources agree:`,
      ...sentences.slice(0, 1).map((sentence) => quote(sentence)),
      ...sentences.slice(1).map(({ url }) => `        also ${url}`),
    ]),
    ...(alone.length > 0 ? [["Only one source says:", ...alone.map((sentence) => quote(sentence))]] : []),
  ];
  if (parts.length > 0 && figures.length === 0) parts.push(["No differing figures were found."]);
  const nothing =
    sources > 1
      ? "Their wording shows no shared point and no differing figure."
      : "There is no second source to compare.";
  return parts.map((lines) => lines.join("\n")).join("\n\n") || nothing;
}

function quote({ text, url, source }: Quotation, who = source): string {
  return `    ${who}: ${text}\n        ${url}`;
}
