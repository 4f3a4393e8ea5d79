import { plural } from "../../core/text.js";
import { DAY } from "../../core/time.js";
import type { LabelDetail } from "../queries/label-detail.js";
import type { LabelChanges, LabelSummary, RetiredLabel, TrendingTerm } from "../queries/labels.js";
import { localDay } from "./describe.js";
import { oneLine, table } from "./output.js";

const BARS = " ▁▂▃▄▅▆▇█";
const CHART_WIDTH = 48;

/** A label with several broader ones stands under each, and its own narrower ones under the first. */
export function describeTree(labels: LabelSummary[]): string {
  const byName = new Map(labels.map((label) => [label.label, label]));
  const width = Math.max(...labels.map(({ documents }) => documents.toLocaleString("en").length));
  // In a young store, that a label is new says nothing.
  const isAllNew = labels.every(({ trend }) => trend === "new");
  const opened = new Set<string>();
  const lines: string[] = [];
  const draw = (label: LabelSummary, branch: string, trunk: string): void => {
    const notes = notesOn(isAllNew ? { ...label, trend: "steady" } : label);
    lines.push(`${label.documents.toLocaleString("en").padStart(width)}  ${branch}${oneLine(label.label)}${notes}`);
    if (opened.has(label.label)) return;
    opened.add(label.label);
    const below = label.narrower.flatMap((name) => byName.get(name) ?? []);
    for (const [at, narrower] of below.entries()) {
      const isLast = at === below.length - 1;
      draw(narrower, trunk + (isLast ? "└ " : "├ "), trunk + (isLast ? "  " : "│ "));
    }
  };
  for (const root of labels.filter(({ broader }) => broader.length === 0)) draw(root, "", "");
  return lines.join("\n");
}

export function describeLabel(detail: LabelDetail): string {
  const { label, formerly, broader, narrower, alpha, beta, betaNeeded, documents, recent, days, retired } = detail;
  const spell = (terms: LabelDetail["alpha"]): string =>
    terms.map(({ term, stressed }) => (stressed ? `${term}*` : term)).join(", ");
  const rows = [
    ["Origin", originOf(detail)],
    ["Retired", retired ? `On ${localDay(retired.time)}. ${retired.reason}` : ""],
    ["Formerly", formerly.join(", ")],
    [
      "Documents",
      `${documents.toLocaleString("en")}${retired ? "" : `, of which ${recent.toLocaleString("en")} recent`}`,
    ],
    ["Over time", chartOf(days)],
    ["Broader", broader.join(", ")],
    ["Narrower", narrower.join(", ")],
    ["Any one of", spell(alpha)],
    [`Any ${betaNeeded} of`, spell(beta)],
  ].filter(([, text]) => text !== "");
  const legend = [...alpha, ...beta].some(({ stressed }) => stressed)
    ? "\n  * counts only in the title, or repeated"
    : "";
  return `${oneLine(label)}${retired ? "  (retired)" : notesOn(detail)}\n${table(rows, "  ")}${legend}`;
}

export function describeRetired(retired: RetiredLabel[]): string {
  return table(retired.map(({ time, label, reason }) => [localDay(time), label, reason]));
}

export function describeChanges({
  added,
  rising,
  fading,
  retired,
  trending,
}: LabelChanges & { trending: TrendingTerm[] }): string {
  const counted = ({ label, recent, documents }: LabelSummary): string[] => [label, `${recent} recent of ${documents}`];
  const sections: [heading: string, rows: string[][]][] = [
    [
      "Trending terms",
      trending.map(({ time, term, documents }) => [localDay(time), term, plural(documents, "document")]),
    ],
    ["New labels", added.map(({ since, label, documents }) => [localDay(since), label, plural(documents, "document")])],
    ["Rising", rising.map(counted)],
    ["Fading", fading.map(counted)],
    ["Retired", retired.map(({ time, label, reason }) => [localDay(time), label, reason])],
  ];
  const shown = sections
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => `${heading}\n${table(rows, "  ")}`);
  return shown.join("\n\n") || "Nothing has changed lately.";
}

function originOf({ origin, added, since, retired }: LabelDetail): string {
  // Of some retired labels, an older store does not know when they came.
  if (since === retired?.time) return "";
  if (origin === "learned") return `${added ? "Pinned" : "Learned"} on ${localDay(since)}`;
  return `${added ? "Added" : "Taught by tags"} on ${localDay(since)}`;
}

function notesOn({ origin, added, pinned, merged, trend }: LabelSummary): string {
  const notes = [
    origin === "taught" && (added ? "yours" : "tag"),
    pinned && "pinned",
    merged.length > 0 && `with ${oneLine(merged.join(", "))}`,
    trend !== "steady" && trend,
  ].filter(Boolean);
  return notes.length > 0 ? `  (${notes.join("; ")})` : "";
}

function chartOf(days: LabelDetail["days"]): string {
  const [first, last] = [days[0]?.day, days.at(-1)?.day];
  if (first === undefined || last === undefined || first === last) return "";
  const placeOf = (day: string): number => (Date.parse(day) - Date.parse(first)) / DAY;
  const daysABar = Math.ceil((placeOf(last) + 1) / CHART_WIDTH);
  const counts = new Array<number>(Math.floor(placeOf(last) / daysABar) + 1).fill(0);
  for (const { day, documents } of days) {
    const bar = Math.floor(placeOf(day) / daysABar);
    counts[bar] = (counts[bar] ?? 0) + documents;
  }
  const most = Math.max(...counts);
  return `${first} ${counts.map((count) => BARS[Math.ceil((count / most) * (BARS.length - 1))]).join("")} ${last}`;
}
