import type { Standing } from "../../text/conditions/evaluate.js";
import type { Reads } from "./views.js";

/** How the choices and conditions of a page fare on its latest version. */
export interface OptionsStanding {
  conditions: Standing[];
  /** How many edits were held back because they met no condition. */
  unmet: number;
  /** The entries of `select` and `exclude` that match nothing. */
  unmatched: string[];
}

export function optionsStanding(
  { corpus, edits }: Reads<"edits">,
  url: string,
  revision: number | undefined,
): OptionsStanding {
  const conditions = edits.conditionsOf(url);
  const latest = corpus.journal.get(revision ?? 0);
  if (!latest) {
    const detail = "the page has not been read yet";
    return { conditions: conditions.map((when) => ({ when, state: "waiting", detail })), unmet: 0, unmatched: [] };
  }
  const { document, title, unmatched = [] } = latest;
  if (conditions.length === 0) return { conditions: [], unmet: 0, unmatched };
  const seen = { title, values: edits.valuesOf(latest.revision) };
  return {
    conditions: edits.conditions.standingsOf(document, conditions, seen),
    unmet: edits.conditions.unmetOf(document),
    unmatched,
  };
}
