import type { Term } from "./counts/sample.js";
import type { Properties, RuleTerm } from "./label.js";

/** What the change sensors report: table III of the SemXDM paper. */
export type InputChange =
  | { type: "newItem"; tags: string[] }
  | { type: "newTerm"; terms: Term[] }
  | { type: "coOccurrence"; terms: Term[] }
  | { type: "appliedModification"; request: ModificationRequest };

/** Every change that the model can undergo: table IV, and the user's renaming. */
export type ModificationRequest =
  | { type: "AddTerm"; label: string; term: RuleTerm }
  | {
      type: "AddLabel";
      label: string;
      reason: string;
      properties: Properties;
    }
  | { type: "DeleteLabel"; label: string; reason: string }
  | { type: "RenameLabel"; label: string; from: string }
  | { type: "AddHRelation" | "DeleteHRelation"; label: string; broader: string }
  | { type: "AddAlphaTerm" | "DeleteAlphaTerm"; label: string; term: RuleTerm }
  | { type: "AddBetaTerm" | "DeleteBetaTerm"; label: string; term: RuleTerm; betaNeeded: number };

export type Requests = Iterable<ModificationRequest>;
