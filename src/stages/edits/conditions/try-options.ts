import { InputError, messageOf, UsageError } from "../../../core/errors.js";
import { type Standing, standingOf } from "../../../text/conditions/evaluate.js";
import type { Seen } from "../../../text/conditions/sightings.js";
import type { RawDocument } from "../../../text/document.js";
import { extractDocument } from "../../../text/extract/extract.js";
import type { Focus } from "../../../text/extract/focus.js";
import type { ExtractionLimits } from "../../../text/extract/limits.js";
import { packSource } from "../../../text/packed-source.js";
import { type Match, matchesIn } from "../../../text/preview/preview.js";
import { watchedValues } from "../snapshot.js";

export interface Trial {
  matches: Match[];
  /** What would be watched, a line for each value, or why nothing would. */
  text?: string;
  problem?: string;
  conditions: Standing[];
}

/** Reads a page just as a visit with these options would. */
export async function tryOptions(
  raw: RawDocument,
  focus: Focus,
  conditions: string[],
  limits: ExtractionLimits,
): Promise<Trial> {
  let matches: Match[] = [];
  try {
    matches = matchesIn(raw, [...focus.select, ...focus.exclude]);
    const page = await extractDocument({ ...raw, focus }, limits);
    const values = watchedValues({
      ...page,
      url: raw.url,
      packedSource: packSource(page.source),
      time: 0,
      standIn: false,
    });
    const headings = new Set(values.map(({ heads }) => heads));
    const lines = values.map(({ text, under }) =>
      [...under.slice(-1).filter((name) => !headings.has(name)), text].join(": "),
    );
    return {
      matches,
      text: lines.join("\n"),
      conditions: conditions.map((when) => tried(when, { title: page.title, values })),
    };
  } catch (error) {
    if (error instanceof InputError) return { matches, problem: error.message, conditions: [] };
    throw error;
  }
}

function tried(when: string, seen: Seen): Standing {
  try {
    return standingOf(when, seen);
  } catch (error) {
    if (error instanceof UsageError) return { when, state: "unchecked", detail: messageOf(error) };
    throw error;
  }
}
