import { UsageError } from "../../core/errors.js";
import { Query } from "../../text/query/query.js";
import { spellOut } from "../../text/query/spell-out.js";
import type { Settings } from "../config/settings.js";
import { type Candidate, findByQuery } from "./find-by-query.js";
import { documentsNamed } from "./meant-address.js";
import type { Reads } from "./views.js";

/** How the words were read. */
export interface QueryReading {
  kind: "description" | "query" | "address";
  text: string;
  /** The words that match only with their capitals. */
  asWritten: string[];
}

export type Candidates = AsyncIterable<Candidate> | Iterable<Candidate>;

export function candidatesOf(
  { corpus }: Reads,
  settings: Settings,
  words: string,
): { candidates: Candidates; reading?: QueryReading } {
  // A bare domain is also a name that texts mention, and so is an address in quotes.
  const named =
    words.includes("/") && !/^\s*["“]/.test(words) ? [...documentsNamed(corpus.documents, words).values()] : [];
  if (named.length > 0) {
    const reading: QueryReading = { kind: "address", text: named.map(({ url }) => url).join(" "), asWritten: [] };
    return { candidates: named.map(({ revision }) => unranked(revision)), reading };
  }
  const query = new Query(words, settings.terms);
  const languages = corpus.index.languages();
  const problem = query.problem(languages);
  if (problem) throw new UsageError("empty-query", problem);
  const condition = [...languages, "en"].map((language) => query.conditionIn(language)).find(Boolean);
  const kind = query.isPlain ? "description" : "query";
  return {
    candidates: findByQuery(corpus, query),
    reading: condition && { kind, text: spellOut(condition), asWritten: query.asWritten },
  };
}

export function* everything({ corpus: { index } }: Reads): Generator<Candidate> {
  for (const language of index.languages())
    for (const revision of index.revisionsIn(language)) yield unranked(revision);
}

export function* oldestFirst({ corpus }: Reads): Generator<Candidate> {
  for (const { revision } of corpus.documents.all()) yield unranked(revision);
}

function unranked(revision: number): Candidate {
  return { revision, score: 0, isResult: () => true, matched: () => [] };
}
