// Measures the CPU time that each step of analysing a page costs. Run `npm run build` first.
//
//   node bench/extraction.mjs PAGES.jsonl[.gz]
//
// Each row has `url` and `html`. A bare run of htmlparser2 over the same pages shows how fast the machine is.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Parser } from "htmlparser2";
import { analyse } from "../dist/src/text/analyse.js";
import { decodeText } from "../dist/src/text/extract/decode.js";
import { DEFAULT_EXTRACTION_LIMITS } from "../dist/src/text/extract/extract.js";
import { readHtml } from "../dist/src/text/extract/html/html.js";
import { languageOf } from "../dist/src/text/extract/language.js";
import { fingerprintsOf } from "../dist/src/text/fingerprints.js";
import { signatureOf } from "../dist/src/text/lists/signature.js";
import { packSource } from "../dist/src/text/packed-source.js";
import { analyseText } from "../dist/src/text/terms/analyse-text.js";

const SETTINGS = { documents: DEFAULT_EXTRACTION_LIMITS, terms: {}, maxBytes: Number.POSITIVE_INFINITY };
const ROUNDS = 7;
const [path] = process.argv.slice(2);
if (!path) {
  console.error("Usage: node bench/extraction.mjs PAGES.jsonl[.gz]");
  process.exit(2);
}

const file = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
const pages = [];
for (const line of String(file).trim().split("\n")) {
  const { url, html } = JSON.parse(line);
  const raw = { url, type: "text/html; charset=utf-8", body: Buffer.from(html) };
  const { title, text, declaredLanguage } = readHtml(html, url, SETTINGS.documents);
  pages.push({ raw, html, title, text, declaredLanguage, language: await languageOf(title, text, declaredLanguage) });
}

const STEPS = {
  decoding: ({ raw }) => decodeText(raw.body, raw.type),
  "main text and links": ({ raw, html }) => readHtml(html, raw.url, SETTINGS.documents),
  language: ({ title, text, declaredLanguage }) => languageOf(title, text, declaredLanguage),
  terms: (page) => analyseText(page, page.language),
  fingerprints: ({ title, text }) => fingerprintsOf(title, text),
  compression: ({ raw }) => packSource(raw.body),
  "word filter for lists": ({ html }) => signatureOf(html),
  "all, ingested": ({ raw }) => analyse({ content: { raw }, isCrawled: false }, SETTINGS),
  "all, crawled": ({ raw }) => analyse({ content: { raw }, isCrawled: true }, SETTINGS),
  "htmlparser2 alone": ({ html }) => new Parser({ onopentag() {}, ontext() {} }).end(html),
};

// The steps take turns, so that a change in the machine's load meets them all.
const rounds = Object.fromEntries(Object.keys(STEPS).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, step] of Object.entries(STEPS)) {
    const start = process.cpuUsage();
    for (const page of pages) await step(page);
    const { user, system } = process.cpuUsage(start);
    rounds[name].push((user + system) / 1000 / pages.length);
  }
}

const median = (times) => Number(times.toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)].toFixed(2));
const meanKb = Math.round(pages.reduce((sum, { raw }) => sum + raw.body.length, 0) / pages.length / 1000);
const milliseconds = Object.fromEntries(Object.entries(rounds).map(([name, times]) => [name, median(times)]));
console.log(JSON.stringify({ pages: pages.length, meanKb, milliseconds }));
