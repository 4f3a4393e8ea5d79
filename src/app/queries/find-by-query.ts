import { LRUCache } from "lru-cache";
import type { Corpus } from "../../corpus/corpus.js";
import { rankCandidates } from "../../corpus/index/candidates.js";
import type { SearchResult } from "../../corpus/index/search.js";
import { type Occurrences, Passage } from "../../text/query/passage.js";
import type { Condition, Pattern } from "../../text/query/pattern.js";
import type { Query } from "../../text/query/query.js";
import { soughtIn } from "../../text/query/syntax.js";
import type { Ranked } from "../../text/terms/term.js";

/** Most searches end within this many, which spares sorting the rest. */
const RANKED_AT_FIRST = 200;
const QUERIES_REMEMBERED = 16;
const ROOM_TO_GROW = 1000;
const VERDICT = { no: 1, yes: 2 };

type Use = Pick<Occurrences, "written" | "keys">;

/** A current revision that the index offers. Both questions may read its text, so they are asked only as needed. */
export interface Candidate extends Ranked {
  isResult(): boolean;
  matched(): Use[];
}

/** A byte for each revision. Revisions never change, so narrowing or paging a search reads no text a second time. */
const verdictsByQuery = new WeakMap<Corpus, LRUCache<string, Uint8Array>>();

/**
 * The documents that may satisfy a query, best first. For plain words, those that have them as typed, or a synonym or
 * correction, come before those that have only another form, such as a compound.
 */
export async function* findByQuery(corpus: Corpus, query: Query): AsyncGenerator<Candidate> {
  const verdicts = verdictsOn(corpus, query);
  const remembered = (revision: number, judge: () => boolean): boolean => {
    const verdict = verdicts[revision] || (judge() ? VERDICT.yes : VERDICT.no);
    verdicts[revision] = verdict;
    return verdict === VERDICT.yes;
  };
  const hasDoubtfulWords = corpus.index.languages().some((language) => {
    const condition = query.conditionIn(language);
    return condition && soughtIn(condition).some(isDoubtful);
  });

  const given = new Set<number>();
  for (const limit of query.isPlain ? [RANKED_AT_FIRST, Number.POSITIVE_INFINITY] : []) {
    for (const result of corpus.index.search(query, { limit, accept: (one) => !given.has(one) })) {
      const { revision, score } = result;
      const matched = (): Use[] => usesOfDescription(readingOf(corpus, query, revision), result);
      given.add(revision);
      const isResult = (): boolean => !hasDoubtfulWords || remembered(revision, () => matched().length > 0);
      yield { revision, score, isResult, matched };
    }
    if (given.size < limit) break;
  }
  for (const { revision, score } of await rankCandidates(corpus.index, query, (one) => !given.has(one))) {
    const satisfies = (): boolean => {
      const reading = readingOf(corpus, query, revision);
      return reading?.passage.satisfies(reading.condition) ?? false;
    };
    const matched = (): Use[] => usesIn(readingOf(corpus, query, revision));
    yield { revision, score, isResult: (): boolean => remembered(revision, satisfies), matched };
  }
}

function verdictsOn(corpus: Corpus, { text }: Query): Uint8Array {
  const known = verdictsByQuery.get(corpus) ?? new LRUCache<string, Uint8Array>({ max: QUERIES_REMEMBERED });
  verdictsByQuery.set(corpus, known);
  const earlier = known.get(text);
  if (earlier && earlier.length > corpus.journal.head) return earlier;
  const verdicts = new Uint8Array(corpus.journal.head + ROOM_TO_GROW);
  verdicts.set(earlier ?? []);
  known.set(text, verdicts);
  return verdicts;
}

/** A text, and the query in its language. */
interface Reading {
  condition: Condition;
  passage: Passage;
}

function readingOf({ journal, documents, index }: Corpus, query: Query, number: number): Reading | undefined {
  const revision = journal.get(number);
  const condition = revision && query.conditionIn(revision.language);
  if (!revision || !condition) return undefined;
  const passage = new Passage({
    ...revision,
    terms: index.termsOf(number),
    get text(): string {
      return documents.textOf(number);
    },
  });
  return { condition, passage };
}

function usesIn(reading: Reading | undefined): Use[] {
  return reading ? soughtIn(reading.condition).flatMap((pattern) => reading.passage.find(pattern) ?? []) : [];
}

/** The index cannot tell ICE from ice, nor Boeing from the BOE. */
function isDoubtful({ isStrict, wordings: [asTyped = []] }: Pattern): boolean {
  return isStrict || asTyped.some(({ mayShareKey }) => mayShareKey);
}

/** A doubtful word counts only where the text bears it out. */
function usesOfDescription(reading: Reading | undefined, result: SearchResult): Use[] {
  if (!reading) return [];
  const missing = new Set(
    soughtIn(reading.condition)
      .filter((pattern) => isDoubtful(pattern) && !reading.passage.find(pattern))
      .flatMap(({ keys, isStrict, wordings: [asTyped = []] }) =>
        isStrict ? keys : asTyped.flatMap((word) => (word.mayShareKey ? word.keys : [])),
      ),
  );
  const uses = result.matched
    .map(({ key, written }) => ({ keys: key.split(" "), written }))
    .filter(({ keys }) => !keys.some((key) => missing.has(key)));
  return uses.length > 0 ? uses : usesIn(reading);
}
