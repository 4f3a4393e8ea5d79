import type { FullRevision } from "../../corpus/corpus.js";

/** Gives the last answer for the document if each part of `basis` is still the same, and else asks anew. */
export type Remembered<Answer> = (document: FullRevision, basis: unknown[], ask: () => Answer) => Answer;

/** The commit, the crawl and the stages all ask about the same revision. An answer lasts no longer than that is in memory. */
export function remembered<Answer>(): Remembered<Answer> {
  const memory = new WeakMap<FullRevision, { basis: unknown[]; answer: Answer }>();
  return (document, basis, ask): Answer => {
    const known = memory.get(document);
    if (known?.basis.every((part, at) => part === basis[at])) return known.answer;
    const answer = ask();
    memory.set(document, { basis, answer });
    return answer;
  };
}
