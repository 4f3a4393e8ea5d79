import { compress, decompress } from "../../../text/compress.js";
import type { Lesson } from "./lesson.js";

/** Its keys and spellings are nearly the same, so together they compress to a third. Format 1 has plain lessons. */
export type StoredLesson = Lesson | (Omit<Lesson, "keys" | "spellings"> & { words: Uint8Array });

export function packLesson({ keys, spellings, ...rest }: Lesson): StoredLesson {
  return { ...rest, words: compress(Buffer.from(`${keys}\n${spellings}`)) };
}

export function unpackLesson(stored: StoredLesson): Lesson {
  if (!("words" in stored)) return stored;
  const { words, ...rest } = stored;
  const lines = decompress(words).toString().split("\n");
  const half = lines.length / 2;
  return { keys: lines.slice(0, half).join("\n"), spellings: lines.slice(half).join("\n"), ...rest };
}
