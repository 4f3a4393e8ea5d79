import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { open, type RootDatabase } from "lmdb";

/**
 * Keeps one process from opening the store while another commits to it.
 *
 * On opening a file, lmdb 3.5 reads the number of the last commit and, a moment later and under no lock, publishes it
 * to all processes. If a commit fell in between, the next one starts from the state before it, and it is lost. The
 * turnstile is the write lock of an LMDB file that stays empty: it costs no disk access, and a kill frees it.
 */
export class Turnstile {
  readonly #file: RootDatabase;
  #isInside = false;

  constructor(folder: string) {
    this.#file = open({ path: join(folder, "turnstile.mdb"), overlappingSync: false });
  }

  pass<T>(work: () => T): T {
    if (this.#isInside) return work();
    this.#isInside = true;
    try {
      // In a list, since lmdb would wait for a result that has a `then`.
      return this.#file.transactionSync(() => [work()] as const)[0];
    } finally {
      this.#isInside = false;
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** A reader that may not write LMDB's lock file, as on a read-only disk, does without it, and so disturbs no writer. */
export function mayLock(storePath: string): boolean {
  const lockPath = `${storePath}-lock`;
  try {
    accessSync(existsSync(lockPath) ? lockPath : dirname(storePath), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
