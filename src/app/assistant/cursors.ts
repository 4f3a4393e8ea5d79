import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { UsageError } from "../../core/errors.js";

const MAX_CHARACTERS = 8_000_000;

interface Bookmark {
  /** The tool and the arguments that the cursor belongs to. */
  question: unknown;
  place: unknown;
}

/**
 * Where each paged answer goes on. A ranking shifts as `watch` commits, so a place may have to name all that was given
 * already. That stays here, and the model gets a short word that it can copy without a slip.
 */
export class Cursors {
  readonly #bookmarks = new LRUCache<string, Bookmark>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (bookmark) => JSON.stringify(bookmark).length,
  });

  cursorFor(question: unknown, place: unknown): string {
    const cursor = randomBytes(6).toString("hex");
    this.#bookmarks.set(cursor, { question, place });
    return cursor;
  }

  /** A cursor can be used again, as when an answer was lost. */
  placeOf(cursor: string, question: unknown): unknown {
    const bookmark = this.#bookmarks.get(cursor);
    if (!bookmark) throw new UsageError("bad-cursor", "that cursor is unknown or has expired: start again without one");
    if (isDeepStrictEqual(bookmark.question, question)) return bookmark.place;
    const message = `that cursor belongs to another call: repeat ${JSON.stringify(bookmark.question)} with it`;
    throw new UsageError("bad-cursor", message);
  }
}
