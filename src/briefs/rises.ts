import type { MonitorEvent } from "../core/event.js";
import type { TermTrending } from "../stages/ontology/announce.js";

/** Of `term.trending` events, the steepest first. "Lewis" and "WHO" give way to "John Lewis" and "World Health Organization". */
export function steepestRises(events: MonitorEvent[]): MonitorEvent[] {
  const shortForms = new Set(events.flatMap(({ subject = "" }) => shortFormsOf(subject)));
  return events.filter(({ subject = "" }) => !shortForms.has(subject)).sort((a, b) => excessOf(b) - excessOf(a));
}

function shortFormsOf(term: string): string[] {
  const words = term.split(" ");
  if (words.length === 1) return [];
  const initials = words.flatMap((word) => word.match(/^\p{Lu}/u) ?? []).join("");
  return [initials, ...words.slice(1).map((_, at) => words.slice(at + 1).join(" "))];
}

function excessOf({ data }: MonitorEvent): number {
  const { documents, expected } = data as TermTrending;
  return documents - expected;
}
