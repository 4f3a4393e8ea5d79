import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Prose } from "../web/prose.mjs";
import { times } from "../web/random.mjs";
import { scratchFolder } from "./processes.mjs";

const SENTENCES = 24;
const SITES = 200;
const START = Date.UTC(2020, 0, 1);
const DAY = 86_400_000;

/** A row for `ingest`, of about 450 words. */
export function article(seed, number, perDay) {
  const prose = new Prose(seed, number);
  return {
    url: `https://site${number % SITES}.example/${number}`,
    date: new Date(START + (number * DAY) / perDay).toISOString(),
    title: prose.headline(),
    text: times(SENTENCES, () => prose.sentence()).join(" "),
  };
}

export function rowsFile(rows) {
  const path = join(scratchFolder(), "rows.jsonl");
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return path;
}
