import {
  chmodSync,
  chownSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describeSize } from "../core/describe-size.js";
import { CrosscurrentError, messageOf, UsageError } from "../core/errors.js";
import { Database, FILE_NAME, hasStore } from "./database.js";
import { makeDataFolder, PRIVATE_FILE, PRIVATE_FOLDER } from "./privacy.js";
import { dropRetiredTables } from "./retired-tables.js";
import { lockForWriting } from "./writer-lock.js";

export function requireStore(folder: string): void {
  if (!hasStore(folder)) throw new CrosscurrentError("no-store", `there is no store in ${folder}`);
}

/**
 * Makes `target` a data folder that holds the store as it is now, and gives its size. A writer may run meanwhile.
 * `finish` has the last word on the copy.
 */
export async function backUp(folder: string, target: string, finish: (copy: Database) => void): Promise<number> {
  requireStore(folder);
  const path = join(target, FILE_NAME);
  if (existsSync(path)) throw new UsageError("backup-exists", `${target} holds a store already: name a new folder`);
  await withOpen(new Database(folder, "read"), (database) =>
    placeCopy(database, path, (draft) => renameSync(draft, path)),
  );
  await withOpen(new Database(target, "write"), finish);
  return statSync(path).size;
}

/** Gives the file's free pages back to the disk. `prepare` may free more first. Nobody else may have the store open. */
export async function compact(
  folder: string,
  prepare: (database: Database) => void,
): Promise<{ bytesBefore: number; bytesAfter: number }> {
  requireStore(folder);
  const lock = await lockForWriting(folder);
  try {
    return await withOpen(new Database(folder, "write"), async (database) => {
      const bytesBefore = database.sizeInBytes;
      requireSoleUse(database);
      dropRetiredTables(database);
      prepare(database);
      await replaceByCopy(database);
      return { bytesBefore, bytesAfter: database.sizeInBytes };
    });
  } finally {
    await lock.release();
  }
}

async function withOpen<T>(database: Database, work: (database: Database) => T | Promise<T>): Promise<T> {
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

function replaceByCopy(database: Database): Promise<void> {
  const { path, lastCommit } = database;
  const requireUntouched = (): void => {
    requireSoleUse(database);
    // A user's decision is posted without the writer's lock.
    if (database.lastCommit !== lastCommit)
      throw new CrosscurrentError("store-in-use", "the store was changed meanwhile, and is left as it is: try again");
  };
  return placeCopy(database, path, (draft) => {
    const { uid, gid } = statSync(path);
    chownSync(draft, uid, gid);
    // Windows neither replaces nor removes a file that is open.
    database.closeForReplacing(requireUntouched, () => {
      // LMDB's lock file describes the old one.
      rmSync(`${path}-lock`);
      renameSync(draft, path);
    });
  });
}

function requireSoleUse(database: Database): void {
  const [other] = database.otherUsers();
  if (other === undefined) return;
  throw new CrosscurrentError(
    "store-in-use",
    `process ${other} is reading the store in ${database.folder}: stop it first`,
  );
}

/** The copy gets its name only once it is whole and on disk, so a kill leaves nothing that looks like a store. */
async function placeCopy(database: Database, path: string, place: (draft: string) => void): Promise<void> {
  // LMDB makes a copy readable by all, so it is written in a folder that is not.
  const workshop = `${path}.partial`;
  const draft = join(workshop, FILE_NAME);
  const room = describeSize(database.usedBytes);
  try {
    makeDataFolder(dirname(path));
    rmSync(workshop, { recursive: true, force: true });
    mkdirSync(workshop, PRIVATE_FOLDER);
    await database.copyTo(draft);
    chmodSync(draft, PRIVATE_FILE);
    // Windows flushes only what is open for writing, and so no folder.
    flush(draft, "r+");
    place(draft);
    if (process.platform !== "win32") flush(dirname(path), "r");
  } catch (cause) {
    if (cause instanceof CrosscurrentError) throw cause;
    throw new CrosscurrentError("cannot-copy", `cannot write ${path} (about ${room}): ${messageOf(cause)}`, { cause });
  } finally {
    if (existsSync(workshop)) rmSync(workshop, { recursive: true });
  }
}

function flush(path: string, access: "r" | "r+"): void {
  const descriptor = openSync(path, access);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
