import type { FullRevision } from "../../corpus/corpus.js";
import { wordKeys } from "../../text/terms/analyse-text.js";
import type { OntologyView } from "../ontology/view.js";
import { remembered } from "./remembered.js";
import type { QueryUnit } from "./topic-query.js";

const known = remembered<QueryUnit[]>();

/** The document's labels that tags have taught, as words of its language. The array stays the same while they do. */
export function taughtLabelsOf(document: FullRevision, ontology: OntologyView["ontology"]): QueryUnit[] {
  const labels = ontology.taughtLabelsOf(document);
  return known(document, [labels.join("\n")], () =>
    labels.map((written) => ({ written, keys: wordKeys(written, document.language) })),
  );
}
