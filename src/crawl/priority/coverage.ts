import { IdTable } from "../../core/id-table.js";
import type { Topic } from "../../stages/relevance/topic.js";
import { termId } from "../../text/terms/term-id.js";
import type { CuesIn } from "./cues.js";

/** How much of a topic a few terms hold, from 0 to 1. */
export type Coverage = (terms: number[]) => number;

/** The keys that mean something to a topic, each in the row of its id. */
interface Cues {
  rows: IdTable;
  keys: string[];
}

const cuesByKeys = new WeakMap<ReadonlySet<string>, Cues>();

/** The topic's own coverage, for terms that come as ids. One is good for all links of a page. */
export function coverageOfIds(topic: Topic, cuesIn: CuesIn, language: string): Coverage {
  let known: (Cues & { coverageOf(keys: string[]): number }) | undefined;
  return (terms) => {
    known ??= { ...cuesOf(cuesIn(language)), coverageOf: topic.coverageIn(language) };
    let found: string[] | undefined;
    for (const term of terms) {
      const row = known.rows.find(term);
      if (row >= 0) found = [...(found ?? []), known.keys[row] ?? ""];
    }
    return found ? known.coverageOf(found) : 0;
  };
}

function cuesOf(keys: ReadonlySet<string>): Cues {
  const known = cuesByKeys.get(keys);
  if (known) return known;
  const cues: Cues = { rows: new IdTable(0), keys: [] };
  for (const key of keys) cues.keys[cues.rows.open(termId(key))] = key;
  cuesByKeys.set(keys, cues);
  return cues;
}
