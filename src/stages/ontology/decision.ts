import type { Label, Named, RuleTerm } from "./label.js";

export const ONTOLOGY_STAGE = "ontology";

export const LABEL_ACTIONS = [
  "pin",
  "unpin",
  "block",
  "unblock",
  "merge",
  "unmerge",
  "add",
  "remove",
  "rename",
] as const;

export type LabelAction = (typeof LABEL_ACTIONS)[number];

export type LabelDecision =
  | { action: Exclude<LabelAction, "merge" | "add" | "rename">; label: Named }
  | { action: "merge"; label: Named; into: string }
  | { action: "add"; label: Named; terms: RuleTerm[] }
  | { action: "rename"; label: Named; to: string };

/** What the user can post to the stage. */
export type OntologyDecision = LabelDecision | { action: "import"; labels: Label[] };
