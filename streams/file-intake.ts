import { bufferCount, defer, firstValueFrom, type Observable, pipe, Subject } from "rxjs";
import type { Outcome } from "../src/corpus/outcome.js";
import type { Recorder } from "../src/corpus/record-document.js";
import { recordInput, rowFallback } from "../src/corpus/record-input.js";
import type { Fallback } from "../src/corpus/set-aside.js";
import type { NamedPages } from "../src/stages/edits/named-pages.js";
import type { Transaction } from "../src/store/transaction.js";
import type { AnalysisTask } from "../src/text/analyse.js";
import { inInputOrder } from "./in-input-order.js";
import type { InputQueue, Numbered } from "./input-queue.js";
import type { Analysed, Batch, Intake } from "./intake.js";
import { untilAborted } from "./until-aborted.js";

/** By count, never by time, so that the same input is always cut into the same commits. */
const BATCH_SIZE = 32;
/** One batch is parsed while the one before it is committed. */
const SLOTS = 3 * BATCH_SIZE;

/** Files and rows, committed in input order. */
export class FileIntake implements Intake<Numbered> {
  readonly items$: Observable<Numbered>;
  readonly isReplay = true;
  readonly batch = pipe(
    inInputOrder<Analysed<Numbered>>(({ item }) => item.position),
    bufferCount(BATCH_SIZE),
  );
  readonly #released$ = new Subject<void>();
  readonly #headAtStart: number;
  readonly #commitThrough: (position: number) => void;
  #slotsTaken = 0;

  constructor(
    queue: InputQueue,
    private readonly deps: Recorder,
    private readonly pages: NamedPages,
    signal: AbortSignal,
  ) {
    const { inputs, commitThrough } = queue.remaining();
    this.#headAtStart = queue.headAtStart;
    this.#commitThrough = commitThrough;
    this.items$ = defer(() => this.#pull(inputs)).pipe(untilAborted(signal));
  }

  taskOf({ input }: Numbered): AnalysisTask | undefined {
    if (input.kind !== "document") return undefined;
    const readable = { raw: this.pages.focused(input.raw), title: input.title };
    return input.isPartial ? { standIn: readable, isCrawled: false } : { content: readable, isCrawled: false };
  }

  record(tx: Transaction, { item, analysis }: Analysed<Numbered>): Outcome[] {
    tx.afterCommit(() => this.#commitThrough(item.position));
    return [recordInput(tx, this.deps, item.input, analysis, this.#headAtStart)];
  }

  fallbackOf({ item, analysis }: Analysed<Numbered>): Fallback | undefined {
    return rowFallback({ input: item.input, analysis, headAtStart: this.#headAtStart });
  }

  release({ items }: Batch<Numbered>): void {
    this.#slotsTaken -= items.length;
    this.#released$.next();
  }

  async *#pull(inputs: AsyncIterable<Numbered>): AsyncGenerator<Numbered> {
    for await (const input of inputs) {
      this.#slotsTaken++;
      yield input;
      while (this.#slotsTaken >= SLOTS) await firstValueFrom(this.#released$);
    }
  }
}
