import { randomUUID } from "node:crypto";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { open, type RootDatabase, type RootDatabaseOptions } from "lmdb";
import { PRIVATE_FILE } from "./privacy.js";

/** More than a new store takes. */
const ROOM_TO_START = 2 ** 20;
/**
 * lmdb maps a file again each time that it outgrows its map, and keeps the old ones, so its pages would count twice
 * towards the process's memory. A large map costs only addresses, except on Windows, where the file takes its size.
 */
const MAP = process.platform === "win32" ? {} : { mapSize: 2 ** 30 };

/** Opens one of a data folder's LMDB files. What it creates is closed to other users. */
export function openFile(path: string, options: RootDatabaseOptions = {}): RootDatabase {
  // Without overlapping sync, a commit that has returned is on disk, so its events may be delivered.
  const fixed = { path, overlappingSync: false, permissionsMode: PRIVATE_FILE };
  return open({ ...MAP, ...options, ...fixed });
}

/** LMDB maps a new lock file before the disk has given it any room, so on a full disk the process would die of SIGBUS. */
export function requireRoomForLock(path: string): void {
  if (statSync(`${path}-lock`, { throwIfNoEntry: false })?.blocks) return;
  const probe = `${path}-${randomUUID()}`;
  try {
    writeFileSync(probe, Buffer.alloc(ROOM_TO_START));
  } finally {
    rmSync(probe, { force: true });
  }
}

/** The ids of the processes that read a file, once for each of their places in its lock table. */
export function readersOf(file: RootDatabase): number[] {
  file.readerCheck();
  return Array.from(file.readerList().matchAll(/^\s*(\d+) /gm), ([, pid]) => Number(pid));
}
