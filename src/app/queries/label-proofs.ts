import type { StoredDocument } from "../../corpus/document-store.js";
import type { ItemAssertions } from "../../stages/ontology/exchange/turtle.js";
import type { Proof } from "../../stages/ontology/reasoner.js";
import { linkId } from "../../text/link-key.js";
import type { Reads } from "./views.js";

export function labelProofs(views: Reads<"ontology">, document: StoredDocument): Proof[] {
  const { ontology } = views;
  return ontology.current.classify(ontology.factsOf(views.corpus.current(document)));
}

/** What another reasoner needs to prove every document's labels. */
export function* itemAssertions({
  corpus: { documents, journal, links },
  ontology,
}: Reads<"ontology">): Generator<ItemAssertions> {
  const byAddress = new Map<number, number>();
  for (const { id, url, aliases } of documents.all())
    for (const address of [url, ...aliases]) byAddress.set(linkId(address), id);
  for (const { id, url, revision: number } of documents.all()) {
    const revision = journal.get(number);
    if (!revision) continue;
    const outlinks = new Set([...links.outlinksOf(id)].flatMap((link) => byAddress.get(link) ?? []));
    yield { id, url, title: revision.title, facts: ontology.factsOf(revision), outlinks: [...outlinks] };
  }
}
