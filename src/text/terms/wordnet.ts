import { openSync, readFileSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadNatural } from "./natural.js";

export const NOUN = 1;
export const VERB = 2;
const NEWLINE = 10;
const MAX_SYNONYMS = 4;
/** Enough for the words and the first pointers at the start of any line of a data file. */
const WORD_LIST_BYTES = 1024;

export interface Sense {
  /** Of speech. */
  part: number;
  file: number;
  /** Of its line in the data file. */
  offset: number;
  /** 1 for the word's commonest sense in this part of speech. */
  rank: number;
  /** How often it was met in WordNet's tagged texts. */
  uses: number;
}

let nounFile: string | undefined;
/** It stays open, since to open it costs more than to read a line. */
let nouns: number | undefined;
const lineBuffer = Buffer.alloc(WORD_LIST_BYTES);
let senseIndex: Buffer | undefined;

/** Lower-case nouns that have the same usual sense as this one: "car" gives "automobile", but not "railcar". */
export function synonymsOf(noun: string): string[] {
  const sense = usualSenseOf(noun);
  const words = sense === undefined ? [] : wordsOfSense(sense);
  // A sense that capitalises the word is a name's.
  if (!words.includes(noun)) return [];
  return words
    .filter((word) => word !== noun && /^[a-z][a-z_-]{2,}$/.test(word) && usualSenseOf(word) === sense)
    .slice(0, MAX_SYNONYMS)
    .map((word) => word.replaceAll("_", " "));
}

/** `word` is lower-case and uninflected. */
export function isEnglishWord(word: string): boolean {
  return sensesOf(word).length > 0;
}

/** The index has a sorted line for each sense: `word%part:file:... offset rank uses`. */
export function sensesOf(word: string): Sense[] {
  senseIndex ??= readFileSync(join(dirname(nounFilePath()), "index.sense"));
  const index = senseIndex;
  const lineAt = (start: number): string => index.toString("latin1", start, index.indexOf(NEWLINE, start));
  const prefix = `${word}%`;
  let low = 0;
  let high = index.length;
  while (low < high) {
    const start = index.lastIndexOf(NEWLINE, Math.max(0, ((low + high) >>> 1) - 1)) + 1;
    const line = lineAt(start);
    if (line < prefix) low = start + line.length + 1;
    else high = start;
  }
  const senses: Sense[] = [];
  for (let line = lineAt(low); line.startsWith(prefix); line = lineAt(low)) {
    const [part = 0, file = 0, ...rest] = line.slice(prefix.length).split(/[: ]/).map(Number);
    const [offset = 0, rank = 0, uses = 0] = rest.slice(-3);
    senses.push({ part, file, offset, rank, uses });
    low += line.length + 1;
  }
  return senses;
}

function usualSenseOf(noun: string): number | undefined {
  return sensesOf(noun).find(({ part, rank }) => part === NOUN && rank === 1)?.offset;
}

export function wordsOfSense(offset: number): string[] {
  const [, , , count = "0", ...rest] = lineOfSense(offset).split(" ");
  return rest.slice(0, 2 * Number.parseInt(count, 16)).filter((_, at) => at % 2 === 0);
}

/** The senses of which a noun's sense is a kind. */
export function sensesAbove(offset: number): number[] {
  return pointersOf(offset, "@");
}

/** The senses that are kinds of a noun's sense. Of very many, the first. */
export function sensesBelow(offset: number): number[] {
  return pointersOf(offset, "~");
}

/** The senses of which a noun's sense is a part: Oregon, for Portland. */
export function wholesOf(offset: number): number[] {
  return pointersOf(offset, "#p");
}

function pointersOf(offset: number, symbol: string): number[] {
  return Array.from(lineOfSense(offset).matchAll(new RegExp(` ${symbol} (\\d{8}) n `, "g")), ([, target]) =>
    Number(target),
  );
}

/** The start of a line of the data file: `offset file part count word id word id... pointers`, the upward ones first. */
function lineOfSense(offset: number): string {
  nouns ??= openSync(nounFilePath(), "r");
  const length = readSync(nouns, lineBuffer, { position: offset });
  return lineBuffer.toString("latin1", 0, length).split("\n", 1)[0] as string;
}

/** natural finds the files. We read them ourselves, since it makes a system call for each byte. */
function nounFilePath(): string {
  nounFile ??= new (loadNatural<new () => { nounData: { filePath: string } }>("wordnet/wordnet"))().nounData.filePath;
  return nounFile;
}
