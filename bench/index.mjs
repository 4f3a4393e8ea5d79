// Measures text analysis and the term index as the store grows. Run `npm run build` first.
//
//   node bench/index.mjs [--documents 100000] [--batch 64] [--from ARTICLES.jsonl[.gz]]
//
// Documents are generated from a seed. With --from, they are that file's rows (`title`, `text`), each used once.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { TermIndex } from "../dist/src/corpus/index/term-index.js";
import { Database } from "../dist/src/store/database.js";
import { Query } from "../dist/src/text/query/query.js";
import { analyseText } from "../dist/src/text/terms/analyse-text.js";
import { packTerms } from "../dist/src/text/terms/packed-terms.js";
import { termSettings } from "../dist/src/text/terms/settings.js";

const { values: flags } = parseArgs({
  options: {
    documents: { type: "string", default: "100000" },
    batch: { type: "string", default: "64" },
    from: { type: "string" },
  },
});
const settings = termSettings.parse({});
const rows = flags.from && readRows(flags.from);
const total = Math.min(Number(flags.documents), rows?.length ?? Number.POSITIVE_INFINITY);
const QUERIES = 200;

function readRows(path) {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  return lines.map((line) => ({ title: "", text: "", ...JSON.parse(line) }));
}

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** About 400 terms, as in a 900-word article, drawn by Zipf's law from five million. */
function generatedBag() {
  const terms = new Map();
  for (let position = 0; position < 520; position++) {
    const rank = Math.floor(5e6 ** random());
    const key = `w${rank.toString(36)}x`;
    const term = terms.get(rank) ?? { key, written: key, count: 0, inTitle: position < 6, isName: false, position };
    term.count++;
    terms.set(rank, term);
  }
  return { terms: [...terms.values()], words: 900 };
}

/** CPU time in milliseconds, the kernel's included. */
function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function timed(work) {
  const start = now();
  await work();
  return now() - start;
}

async function p95(inputs, work) {
  // A first pass keeps the compiler's time out of the smallest store's figures, which would flatter the others.
  for (const input of inputs) await work(input);
  const times = [];
  for (const input of inputs) times.push(await timed(() => work(input)));
  return times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)];
}

/** Adds revisions up to `last`, and gives the cost of those from `measuredFrom`. */
function grow(database, index, last, measuredFrom) {
  const cost = { documents: 0, words: 0, analysis: 0, adding: 0, slowest: 0 };
  while (index.size < last) {
    const first = index.size + 1;
    const started = now();
    const bags = Array.from({ length: Math.min(Number(flags.batch), last - first + 1) }, (_, at) =>
      packTerms(rows ? analyseText(rows[first + at - 1], "en", settings) : generatedBag(), ""),
    );
    const analysed = now();
    database.write((tx) => {
      bags.forEach((bag, at) => {
        const before = now();
        index.add(tx, first + at, bag, "en");
        cost.slowest = Math.max(cost.slowest, now() - before);
      });
    });
    if (first < measuredFrom) continue;
    cost.adding += now() - analysed;
    cost.analysis += analysed - started;
    cost.documents += bags.length;
    cost.words += bags.reduce((sum, bag) => sum + bag.words, 0);
  }
  return cost;
}

async function measure(database, index, size) {
  const cost = grow(database, index, size, size / 2);
  const samples = Array.from({ length: QUERIES }, () => index.termsOf(1 + Math.floor(random() * size)));
  const queries = samples.map((terms) => new Query(terms.slice(0, 3).map((term) => term.written)));
  const vectors = samples.map((terms) => new Map(terms.map((term) => [term.key, term.weight])));
  const reopen = () => new TermIndex(database, settings).documentFrequency("battery");
  const figures = {
    documents: size,
    ...(rows && { "analysis ms/900 words": (cost.analysis / cost.words) * 900 }),
    "add ms": cost.adding / cost.documents,
    "slowest add ms": cost.slowest,
    "search p95 ms": await p95(queries, (query) => index.search(query, { limit: 10 })),
    "rank p95 ms": await p95(vectors, (vector) => index.rank(vector, { limit: 10 })),
    "open p95 ms": await p95(samples.slice(0, 40), reopen),
    "disk KB/document": database.sizeInBytes / size / 1024,
    "heap MB": process.memoryUsage().heapUsed / 2 ** 20,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]));
}

const folder = mkdtempSync(join(tmpdir(), "crosscurrent-bench-"));
const database = new Database(folder, "write");
try {
  const index = new TermIndex(database, settings);
  for (const size of [total / 10, total / 2, total].map(Math.ceil))
    console.log(JSON.stringify(await measure(database, index, size)));
} finally {
  await database.close();
  rmSync(folder, { recursive: true });
}
