import { digest } from "../../core/hash.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { foldName, type Label } from "./label.js";

/** What a block or a merge took out of the model: all that is needed to undo it. */
export interface Removal {
  name: string;
  /** None if the name was no label then. Several if tags differ only in case. */
  labels: Label[];
  /** The labels that stood directly below, with their places then. */
  below: Pick<Label, "name" | "broader">[];
  /** The keys of the alpha terms that a merge gave to the label that stays. */
  gained: string[];
}

export type RemovalKind = "blocked" | "merged";

export class Removals {
  readonly #rows: Table<[kind: RemovalKind, name: string], Removal>;

  constructor(database: Database) {
    this.#rows = database.table("ontology.removals");
  }

  get(kind: RemovalKind, name: string): Removal | undefined {
    return this.#rows.get(rowKeyOf(kind, name));
  }

  all(kind: RemovalKind): Removal[] {
    return this.#rows.values({ prefix: [kind] });
  }

  put(tx: Transaction, kind: RemovalKind, removal: Removal): void {
    this.#rows.put(tx, rowKeyOf(kind, removal.name), removal);
  }

  take(tx: Transaction, kind: RemovalKind, name: string): Removal | undefined {
    const removal = this.get(kind, name);
    this.#rows.remove(tx, rowKeyOf(kind, name));
    return removal;
  }
}

/** A block is of a name in any case, and a merge of one label. */
function rowKeyOf(kind: RemovalKind, name: string): [RemovalKind, string] {
  return [kind, digest(kind === "blocked" ? foldName(name) : name)];
}
