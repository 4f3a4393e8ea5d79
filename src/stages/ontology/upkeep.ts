import type { Revision } from "../../corpus/journal.js";
import type { Part } from "../../corpus/retention/part.js";
import type { Transaction } from "../../store/transaction.js";
import { itemTablesOf } from "./counts/memory.js";
import { foldName } from "./label.js";
import type { OntologyDeps } from "./view.js";

export function ontologyUpkeep({ corpus: { database, documents, journal }, ontology }: OntologyDeps): Part {
  const tables = Object.values(itemTablesOf(database));
  return {
    forget(tx: Transaction, document: number): void {
      for (const table of tables) table.remove(tx, document);
      const current = journal.get(documents.get(document)?.revision ?? 0);
      if (current) ontology.tagged.remove(tx, current);
    },

    forgetVersion(tx: Transaction, version: Revision): void {
      ontology.tagged.remove(tx, version);
    },

    expire(tx: Transaction, before: number): boolean {
      ontology.expire(tx, before);
      return false;
    },

    *verify(isStored: (document: number) => boolean): Iterable<string> {
      const known = new Set([...tables.flatMap((table) => [...table.keys()]), ...ontology.tagged.documents()]);
      for (const document of known)
        if (!isStored(document)) yield `The ontology counts document ${document}, which is not stored.`;
      const blocked = new Set(ontology.blocked.map(({ name }) => foldName(name)));
      for (const { name } of ontology.removals.all("blocked"))
        if (!blocked.has(foldName(name))) yield `The ontology keeps the label "${name}" as blocked, which it is not.`;
      for (const { label } of ontology.archive.all())
        if (label.key === undefined) yield `The label "${label.name}" has retired, though it was not learned.`;
    },
  };
}
