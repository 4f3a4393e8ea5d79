import type { Observable, OperatorFunction } from "rxjs";
import type { Outcome } from "../src/corpus/outcome.js";
import type { Fallback } from "../src/corpus/set-aside.js";
import type { Transaction } from "../src/store/transaction.js";
import type { Analysis, AnalysisTask } from "../src/text/analyse.js";

export interface Analysed<Item> {
  item: Item;
  /** Unset where the item had nothing to read. */
  analysis?: Analysis;
}

/** Where the dataflow's work comes from. This is all that `ingest`, `crawl` and `watch` differ in. */
export interface Intake<Item> {
  /** Hands out an item only while a slot is free. */
  readonly items$: Observable<Item>;
  /** The same input must give the same events, so no stage may go by the time that its work takes. */
  readonly isReplay?: boolean;
  /** Requests wait for the main thread, so commits are kept short, though each page then costs more. */
  readonly isBesideApi?: boolean;
  taskOf(item: Item): AnalysisTask | undefined;
  /** Groups items into commits. */
  readonly batch: OperatorFunction<Analysed<Item>, Analysed<Item>[]>;
  /** Writes what became of an item, inside its batch's transaction. After a rollback it is called again. */
  record(tx: Transaction, analysed: Analysed<Item>): Outcome[];
  /** What becomes of an item whose `record` keeps throwing. */
  fallbackOf(analysed: Analysed<Item>): Fallback | undefined;
  /** Frees the slots of items that every stage has seen. */
  release(batch: Batch<Item>): void;
}

/** One commit, on its way through the stages. */
export interface Batch<Item = unknown> {
  items: Item[];
  outcomes: Outcome[];
  /** The journal's head after it. */
  head: number;
}
