// Measures how well documents are grouped and cross-referenced, or what that costs as the store grows.
// Run `npm run build` first.
//
//   node bench/stories.mjs [--documents 100000]
//   node bench/stories.mjs [--words N] [--dates published|seen|none] [--language L] [--threshold T] LABELLED.jsonl[.gz]...
//   node bench/stories.mjs --copies ARTICLES.jsonl[.gz]
//
// Without a file, documents are generated from a seed. A file's rows have `text`, and may have `title`, `date`, `source`
// and the true `story`; those without one are stored but not scored. --words cuts each text to a summary's length.
// --dates seen hides the dates but has each row turn up on its day; with none, all turn up at once. --language reads the
// texts as another language: "fi" has no stems or stop words. --copies plants altered copies, and counts those marked.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { loadSettings } from "../dist/src/app/config/load-settings.js";
import { CrossReference } from "../dist/src/app/queries/crossref.js";
import { listStories } from "../dist/src/app/queries/stories.js";
import { openViews } from "../dist/src/app/queries/views.js";
import { digest } from "../dist/src/core/hash.js";
import { silentLogger } from "../dist/src/core/logger.js";
import { DAY } from "../dist/src/core/time.js";
import { TermLists } from "../dist/src/corpus/index/term-lists.js";
import { recordDocument } from "../dist/src/corpus/record-document.js";
import { Clusterer } from "../dist/src/stages/stories/clusterer.js";
import { Database } from "../dist/src/store/database.js";
import { fingerprintsOf } from "../dist/src/text/fingerprints.js";
import { signatureOf } from "../dist/src/text/lists/signature.js";
import { packSource } from "../dist/src/text/packed-source.js";
import { analyseText } from "../dist/src/text/terms/analyse-text.js";
import { packTerms } from "../dist/src/text/terms/packed-terms.js";

const { values: flags, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    documents: { type: "string", default: "100000" },
    words: { type: "string" },
    dates: { type: "string", default: "published" },
    language: { type: "string", default: "en" },
    copies: { type: "boolean" },
    threshold: { type: "string" },
  },
});
const settings = loadSettings({ stories: { threshold: flags.threshold && Number(flags.threshold) } });
const BATCH = 32;
const QUERIES = 300;
const DOCUMENTS_A_DAY = 300;

/** CPU time in milliseconds, the kernel's included. */
function timed(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const print = (figures) =>
  console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value)));

async function withStore(work) {
  const folder = mkdtempSync(join(tmpdir(), "crosscurrent-bench-"));
  const database = new Database(folder, "write");
  try {
    work(openViews(database, settings).views);
  } finally {
    await database.close();
    rmSync(folder, { recursive: true });
  }
}

/** Stores the rows, and gives the stage's cost for each, its commits included. */
function add(views, count, rowAt, store = record) {
  const { database, journal } = views.corpus;
  const deps = { ...views, settings, clock: Date.now, logger: silentLogger };
  const stage = new Clusterer(deps);
  let cost = 0;
  for (let start = 0; start < count; start += BATCH) {
    const head = journal.head;
    database.write((tx) => {
      for (let at = start; at < Math.min(count, start + BATCH); at++) store(tx, deps, rowAt(at));
    });
    // Every stage shares what `read` unpacks, so that is not this one's cost.
    const revisions = journal.between(head, journal.head).map((revision) => views.corpus.read(revision));
    cost += timed(() =>
      database.write((tx) => {
        for (const revision of revisions) stage.observe(tx, revision);
      }),
    );
  }
  return cost / count;
}

function record(tx, deps, { url, title, text, time }) {
  const terms = packTerms(analyseText({ title, text }, flags.language), text);
  const published = flags.dates === "published" ? time : undefined;
  const analysed = { title, text, terms, language: flags.language, mediaType: "text/plain", links: [], feeds: [] };
  recordDocument(
    tx,
    deps,
    {
      ...analysed,
      fingerprints: fingerprintsOf(title, text),
      packedSource: packSource("", { text }),
      signature: signatureOf(""),
    },
    { addresses: [url], time: time ?? Date.now(), published, reason: "" },
  );
}

/** By date and then at random, so that the order of a file gives no story away. */
function readRows(path) {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  const rows = lines.map((line) => {
    const { title = "", text, date, source = line, story } = JSON.parse(line);
    return {
      url: `https://${digest(source).toLowerCase()}.example/${digest(line)}`,
      title,
      text: flags.words ? text.split(/\s+/, Number(flags.words)).join(" ") : text,
      time: date && flags.dates !== "none" ? Date.parse(date) : undefined,
      order: (date ?? "") + digest(line),
      story,
    };
  });
  return rows.sort((a, b) => (a.order < b.order ? -1 : 1));
}

function quality(views, rows) {
  const truth = new Map(rows.filter(({ story }) => story !== undefined).map(({ url, story }) => [url, story]));
  const urls = [...truth.keys()];
  const idOf = (url) => views.corpus.documents.find(url).id;
  const sizesBy = (keyOf) => {
    const [keys, sizes] = [urls.map(keyOf), new Map()];
    for (const key of keys) sizes.set(key, (sizes.get(key) ?? 0) + 1);
    return keys.map((key) => sizes.get(key));
  };
  const found = (url) => views.stories.storyOf(idOf(url));
  const right = sizesBy((url) => `${truth.get(url)} ${found(url)}`);
  const [precision, recall] = [found, (url) => truth.get(url)].map((keyOf) =>
    mean(sizesBy(keyOf).map((size, at) => right[at] / size)),
  );
  const isFirstHitRight = (url) => {
    const hits = new CrossReference(views, settings, url).best(truth.size < rows.length ? 10 : 1);
    return truth.get(hits.find((hit) => truth.has(hit.url))?.url) === truth.get(url);
  };
  return {
    "first hit": mean(urls.map(isFirstHitRight)),
    precision,
    recall,
    "B-cubed F1": (2 * precision * recall) / (precision + recall),
    copies: rows.filter(({ url }) => views.stories.originalOf(idOf(url))).length,
  };
}

const cut = (text, words) => text.split(" ", Math.ceil(words)).join(" ");
const edited = (text, share) => text.replace(/\S+/g, (word) => (random() < share ? zipfWord() : word));
const ALTERATIONS = {
  "credited and cut to a third": (text) =>
    `CITY (Wire) - ${cut(text, text.split(" ").length / 3)} All rights reserved.`,
  "first 40 words": (text) => cut(text, 40),
  "one word in 20 changed": (text) => edited(text, 0.05),
  "one word in 10 changed": (text) => edited(text, 0.1),
};

/** Every fifth article is followed, 20 articles on, by a copy at another site and under another headline. */
function withCopies(rows) {
  const kinds = Object.keys(ALTERATIONS);
  return rows.flatMap((row, at) => {
    const original = at % 5 === 0 && rows[at - 20];
    if (!original) return row;
    const kind = kinds[(at / 5) % kinds.length];
    const text = ALTERATIONS[kind](original.text);
    return [row, { url: `https://copy${at}.example/`, title: "From the wire", text, time: original.time, kind }];
  });
}

function copiesMarked({ corpus: { documents }, stories }, rows) {
  const isMarked = ({ url }) => stories.originalOf(documents.find(url).id) !== undefined;
  const shareOf = (kind) => mean(rows.filter((row) => row.kind === kind).map(isMarked));
  return Object.fromEntries(
    [...Object.keys(ALTERATIONS), undefined].map((kind) => [kind ?? "unaltered", shareOf(kind)]),
  );
}

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const WORDS = Array.from(
  { length: 2e5 },
  (_, rank) => `w${String(rank).replace(/\d/g, (digit) => "bcdfghjklm"[digit])}`,
);
const zipfWord = () => WORDS[Math.floor(WORDS.length ** random())];
const generatedUrl = (number) => `https://site${number % 97}.example/${number}`;
let eventWords = [];

/** 300 words by Zipf's law. A third of them come from the 30 of an event, which has four reports on average. */
function generatedRow(number) {
  if (number === 0 || random() < 0.25) eventWords = Array.from({ length: 30 }, zipfWord);
  const words = Array.from({ length: 300 }, () =>
    random() < 1 / 3 ? eventWords[Math.floor(random() * eventWords.length)] : zipfWord(),
  );
  const terms = new Map();
  words.forEach((key, position) => {
    if (!terms.has(key)) terms.set(key, { key, written: key, count: 0, inTitle: false, isName: false, position });
    terms.get(key).count++;
  });
  return {
    url: generatedUrl(number),
    title: `Report ${number}`,
    text: words.join(" "),
    time: Date.UTC(2020, 0) + Math.round((number / DOCUMENTS_A_DAY) * DAY),
    terms: { terms: [...terms.values()], words: words.length },
  };
}

const frequencies = new Map();

/** Leaves out the postings, which stories never read and which would take most of the run's time. */
function recordGenerated(tx, { corpus: { database, journal, documents } }, { url, title, text, time, terms: bag }) {
  const revision = journal.head + 1;
  const before = bag.terms.map(({ key }) => frequencies.get(key) ?? 0);
  for (const [at, { key }] of bag.terms.entries()) frequencies.set(key, before[at] + 1);
  const weighing = { gamma: settings.terms.gamma, documents: revision - 1, frequencies: before };
  new TermLists(database).add(tx, revision, "en", packTerms(bag, text), weighing);
  documents.putRevision(tx, { id: revision, url, aliases: [], revision, fingerprints: {} }, packSource("", { text }));
  journal.append(tx, {
    revision,
    document: revision,
    url,
    title,
    language: "en",
    time,
    published: time,
    tags: [],
    words: bag.words,
  });
}

function latency(work) {
  // The first round keeps the compiler's time out of the smallest store's figures, which would flatter the others.
  const [, times] = [1, 2].map(() => Array.from({ length: QUERIES }, () => timed(work)).sort((a, b) => a - b));
  return { mean: mean(times), p95: times[Math.floor(QUERIES * 0.95)] };
}

function scale(views, total) {
  const grow = (size) => {
    const stored = views.corpus.documents.size;
    return add(views, size - stored, (at) => generatedRow(stored + at), recordGenerated);
  };
  for (const size of [total / 10, total].map(Math.ceil)) {
    grow(Math.ceil(size / 2));
    const anyUrl = () => generatedUrl(Math.floor(random() * size));
    print({
      documents: size,
      "stage ms": grow(size),
      stories: views.stories.size,
      "crossref ms": latency(() => new CrossReference(views, settings, anyUrl()).best()),
      "page of stories ms": latency(() => listStories(views, { minSources: 3 })),
    });
  }
}

if (files.length === 0) await withStore((views) => scale(views, Number(flags.documents)));
for (const file of files) {
  const rows = flags.copies ? withCopies(readRows(file)) : readRows(file);
  await withStore((views) => {
    const cost = add(views, rows.length, (at) => rows[at]);
    print({
      file,
      documents: rows.length,
      ...(flags.copies ? copiesMarked : quality)(views, rows),
      "stage ms": cost,
    });
  });
}
