import type { Label, Named, RuleTerm } from "../label.js";

/** A label as it is exported, and imported. */
interface LabelRecord {
  label: string;
  broader: string[];
  /** Terms as people write them. */
  alpha: string[];
  beta: string[];
  betaNeeded: number;
  /** Those of its terms that count only in a title or repeated. */
  stressed: string[];
  origin: "learned" | "taught";
  pinned: boolean;
  merged: Named[];
  /** The names that it had before. */
  formerly?: string[];
  /** The index's key for the term that it was learned from. */
  key?: string;
  /** The key of each spelling, which depends on a language that the spelling does not tell. */
  keys: [written: string, key: string][];
}

export function labelRecord(label: Label): LabelRecord {
  const { name, key, broader, alpha, beta, betaNeeded, pinned, merged = [], formerly } = label;
  const spell = ({ written }: RuleTerm): string => written;
  return {
    label: name,
    broader,
    alpha: alpha.map(spell),
    beta: beta.map(spell),
    betaNeeded,
    stressed: [...alpha, ...beta].filter(({ stressed }) => stressed).map(spell),
    origin: key === undefined ? "taught" : "learned",
    pinned: pinned === true,
    merged,
    formerly,
    key,
    keys: [...alpha, ...beta].map((term) => [term.written, term.key]),
  };
}
