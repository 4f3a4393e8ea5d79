import type { Table } from "./table.js";
import type { Transaction } from "./transaction.js";

/** With LMDB's header, this fills a page of 4 KB, and four of them one of 16 KB. */
export const PAGE_BYTES = 4064;

/** Where a value lies among the bytes of all. */
type Span = [start: number, length: number];

/**
 * Bytes under rising keys, laid end to end over full pages. LMDB would round each long value up to whole pages, and
 * leave a third of a page empty beside middling ones. Values may be removed in any order.
 */
export class ValueLog {
  readonly #page = Buffer.alloc(PAGE_BYTES);

  constructor(
    private readonly spans: Table<number, Span>,
    private readonly pages: Table<number, Uint8Array>,
  ) {}

  has(key: number): boolean {
    return this.spans.has(key);
  }

  /** A copy, with a buffer of its own. */
  get(key: number): Uint8Array | undefined {
    const span = this.spans.get(key);
    if (!span) return undefined;
    const bytes = new Uint8Array(span[1]);
    for (const { number, from, to, offset } of piecesOf(span)) {
      const page = this.pages.peekBytes(number);
      if (!page) throw new Error(`a page of value ${key} is lost`);
      bytes.set(page.subarray(from, to), offset);
    }
    return bytes;
  }

  /** `key` must be above all that it holds. */
  append(tx: Transaction, key: number, bytes: Uint8Array): void {
    const last = this.spans.first({ reverse: true });
    if (last && last.key >= key) throw new Error(`value ${key} cannot follow value ${last.key}`);
    const span: Span = [last ? endOf(last.value) : 0, bytes.length];
    this.spans.put(tx, key, span);
    for (const { number, from, to, offset } of piecesOf(span)) {
      const page = from > 0 ? this.#copyOf(number) : this.#page.fill(0, to);
      page.set(bytes.subarray(offset, offset + to - from), from);
      this.pages.put(tx, number, page);
    }
  }

  /** Frees the pages that it had alone, and blanks its part of those that it shared. */
  remove(tx: Transaction, key: number): boolean {
    const span = this.spans.get(key);
    if (!span) return false;
    this.spans.remove(tx, key);
    const before = this.spans.first({ start: key, reverse: true });
    const gapStart = before ? endOf(before.value) : 0;
    const gapEnd = this.spans.first({ start: key })?.value[0] ?? Number.POSITIVE_INFINITY;
    for (const { number, from, to } of piecesOf(span)) {
      if (gapStart <= number * PAGE_BYTES && (number + 1) * PAGE_BYTES <= gapEnd) this.pages.remove(tx, number);
      else this.pages.put(tx, number, this.#copyOf(number).fill(0, from, to));
    }
    return true;
  }

  keys(): Iterable<number> {
    return this.spans.keys();
  }

  lastKey(): number | undefined {
    return this.spans.lastKey();
  }

  /** How many pages it has beyond those that its values lie on. Negative if some are lost. */
  surplusPages(): number {
    let [needed, last] = [0, -1];
    for (const { value } of this.spans.entries()) {
      for (const { number } of piecesOf(value)) if (number > last) [needed, last] = [needed + 1, number];
    }
    return this.pages.size - needed;
  }

  #copyOf(number: number): Buffer {
    this.#page.fill(0).set(this.pages.peekBytes(number) ?? []);
    return this.#page;
  }
}

function endOf([start, length]: Span): number {
  return start + length;
}

/** For each page that a span touches: which part of the page that is, and where the part begins in the value. */
function piecesOf(span: Span): { number: number; from: number; to: number; offset: number }[] {
  const [start, end] = [span[0], endOf(span)];
  const pieces = [];
  for (let number = Math.floor(start / PAGE_BYTES); number * PAGE_BYTES < end; number++) {
    const pageStart = number * PAGE_BYTES;
    const from = Math.max(0, start - pageStart);
    pieces.push({ number, from, to: Math.min(PAGE_BYTES, end - pageStart), offset: pageStart + from - start });
  }
  return pieces;
}
