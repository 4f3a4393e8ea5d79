import { concat, concatMap, EMPTY, first, type Observable, type OperatorFunction, of } from "rxjs";
import { startSlice } from "../src/core/steps.js";
import type { Corpus } from "../src/corpus/corpus.js";
import type { Outcome } from "../src/corpus/outcome.js";
import { recordBatch } from "../src/corpus/record-batch.js";
import type { Fallback } from "../src/corpus/set-aside.js";
import type { Transaction } from "../src/store/transaction.js";
import type { Analysed, Batch } from "./intake.js";

interface CommitOptions<Item> {
  fallbackOf?(analysed: Analysed<Item>): Fallback | undefined;
  /** A commit ends with its slice of time, and the rest of its batch goes into the next. */
  isSliced?: boolean;
}

/** A commit waits until `learnedUpTo$` reaches the journal's head, so the model that it meets is no matter of timing. */
export function commitBatches<Item>(
  record: (tx: Transaction, analysed: Analysed<Item>) => Outcome[],
  corpus: Corpus,
  learnedUpTo$: Observable<number>,
  { fallbackOf = (): undefined => undefined, isSliced = false }: CommitOptions<Item> = {},
): OperatorFunction<Analysed<Item>[], Batch<Item>> {
  const commit = (batch: Analysed<Item>[]): Observable<Batch<Item>> =>
    learnedUpTo$.pipe(
      first((revision) => revision >= corpus.journal.head),
      concatMap(() => {
        const isOver = isSliced ? startSlice() : undefined;
        const { taken, outcomes } = recordBatch(corpus, batch, { record, fallbackOf, isOver });
        const committed = { items: taken.map(({ item }) => item), outcomes, head: corpus.journal.head };
        return concat(of(committed), taken.length < batch.length ? commit(batch.slice(taken.length)) : EMPTY);
      }),
    );
  return concatMap(commit);
}
