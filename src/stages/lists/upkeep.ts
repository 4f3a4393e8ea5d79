import type { Part } from "../../corpus/retention/part.js";
import { itemKey, itemText } from "../../text/lists/item.js";
import { bearsOut } from "./list-store.js";
import type { ListsDeps } from "./view.js";

/** Retention's hook for the signatures and the lists' pages. A list is ranked again when it loses a page. */
export function listsUpkeep({ corpus: { documents, signatures }, lists }: ListsDeps): Part {
  return {
    forget(tx, document): void {
      const revision = documents.get(document)?.revision;
      if (revision !== undefined) signatures.remove(tx, revision);
      lists.forget(tx, document);
    },
    forgetVersion: (tx, { revision }): void => signatures.remove(tx, revision),
    // A list would lose its members as the directories that name them grew old. Each list keeps a bounded number,
    // also while it is out of the config, since it may come back.
    holds: (document): boolean => lists.ids().some((id) => bearsOut(lists.head(id, document))),
    // During an outage, a page's evidence is a version that has been superseded.
    holdsVersion: ({ document, revision }): boolean =>
      lists.ids().some((id) => lists.head(id, document)?.revision === revision),
    *verify(isStored): Iterable<string> {
      for (const id of lists.ids()) {
        const members = new Set(
          lists.members(id).flatMap(({ item, status }) => (status === "confident" ? itemKey(item) : [])),
        );
        for (const { item } of lists.formerMembers(id)) {
          if (members.has(itemKey(item)))
            yield `"${itemText(item)}" is both on the list "${id.join("/")}" and removed from it`;
        }
        for (const { document, url } of lists.heads(id)) {
          if (!isStored(document)) yield `the list "${id.join("/")}" rests on ${url}, which is not stored`;
          else if (!lists.page(id, document)) yield `the list "${id.join("/")}" lacks the wrappers of ${url}`;
        }
      }
    },
  };
}
