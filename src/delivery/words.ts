import { UsageError } from "../core/errors.js";
import { type Analysed, Passage } from "../text/query/passage.js";
import { PLUS, piecesOf } from "../text/query/pieces.js";
import { Query } from "../text/query/query.js";
import { analyseText } from "../text/terms/analyse-text.js";

/** One entry of a filter's `words`. Without an operator it is a phrase, in any case but that of a word in capitals. */
export function filterQueryOf(entry: string): Query {
  const isPhrase = piecesOf(entry).every(({ kind, text }) => kind === "word" && !PLUS.test(text));
  const uncased = entry.replace(/\p{L}+/gu, (word) => (word === word.toUpperCase() ? word : word.toLowerCase()));
  const query = new Query(isPhrase ? `"${uncased}"` : entry);
  if (query.problem()) throw new UsageError("empty-query", "expected a word or phrase");
  return query;
}

/** Whether an event's words satisfy any of the entries. */
export function wordsTest(entries: readonly string[]): (event: Omit<Analysed, "terms">) => boolean {
  const queries = entries.map(filterQueryOf);
  return (event) => {
    const { language } = event;
    const passage = new Passage({ ...event, terms: analyseText(event, language).terms });
    return queries.flatMap((query) => query.conditionIn(language) ?? []).some((one) => passage.satisfies(one));
  };
}
