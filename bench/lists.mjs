// What lists cost, in CPU time, on pages generated from a seed. Run `npm run build` first.
//
//   node bench/lists.mjs [repeats] [learning] [round] [update] [largest] [everyPage]
//
// It prints one JSON line for each measurement, and exits 1 if one misses its target.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SignatureIndex } from "../dist/src/corpus/signatures/signature-index.js";
import { bootstrap } from "../dist/src/stages/lists/bootstrap.js";
import { MentionGraph } from "../dist/src/stages/lists/ranking/mention-graph.js";
import { rankGraph } from "../dist/src/stages/lists/ranking/ranking.js";
import { localWork } from "../dist/src/stages/lists/work.js";
import { learnWrappers } from "../dist/src/stages/lists/wrappers/learn.js";
import { Database } from "../dist/src/store/database.js";
import { itemKey } from "../dist/src/text/lists/item.js";
import { probesOf, signatureOf } from "../dist/src/text/lists/signature.js";
import { packSource } from "../dist/src/text/packed-source.js";

const USUAL_PAGE = 165_000;
const OPTIONS = { paper: false, wrapperType: 1, minContext: 1 };

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wordOf = (number) => String(number).replace(/\d/g, (digit) => "ba de fi go hu l m n r s".split(" ")[digit]);
const zipfWord = () => wordOf(Math.floor(3e4 ** random()));
const words = (count) => times(count, zipfWord).join(" ");
const MEMBERS = times(60, (n) => `V${wordOf(7000 + 37 * n)}${n % 3 ? "" : " Works"}`);
const SEEDS = MEMBERS.slice(0, 2);

const LAYOUTS = [
  (name) => `<li class="maker"><a href="/makers/${name.toLowerCase()}">${name}</a></li>`,
  (name, row) => `<tr><td>${row}</td><td><b>${name}</b></td><td>${words(3)}</td></tr>`,
  (name, row) => `<option value="${row}">${name}</option>`,
  (name) => `<div class="card"><h3>${name}</h3><p>${words(12)}</p></div>`,
];

/** Teasers and prose, in which a member comes up now and then, around one list for each usual page's worth of size. */
function generatedPage(size, layout) {
  const anyMember = () => (random() < 0.1 ? MEMBERS[Math.floor(random() ** 3 * MEMBERS.length)] : zipfWord());
  const block = () =>
    `<div class="teaser teaser--${zipfWord()}"><a href="/${times(4, zipfWord).join("-")}"><img src="/${zipfWord()}.jpg">` +
    `<h2>${words(7)}</h2></a><p>${words(20)} ${anyMember()} ${words(20)}.</p></div>\n`;
  const list = () =>
    [...MEMBERS.filter((_, n) => n < 2 || random() < 0.8), ...times(5, () => words(2))]
      .map((name) => [random(), name])
      .sort()
      .map(([, name], row) => LAYOUTS[layout % LAYOUTS.length](name, row))
      .join("\n");
  let page = "<!doctype html>";
  for (let lists = 0; page.length < size; )
    page += page.length > (lists + 0.5) * USUAL_PAGE && ++lists ? list() : block();
  return Buffer.from(page).toString();
}

/** The median of several runs, after two for the compiler. In milliseconds, the garbage collector's threads included. */
async function cpuTime(work, runs = 7) {
  const spent = [];
  for (let run = 0; run < runs + 2; run++) {
    const start = process.cpuUsage();
    await work(run);
    const { user, system } = process.cpuUsage(start);
    spent.push((user + system) / 1000);
  }
  return spent.slice(2).sort((a, b) => a - b)[runs >> 1];
}

function report(figures, isMet) {
  const round = (_, value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  console.log(JSON.stringify({ ...figures, met: isMet }, round));
  if (isMet === false) process.exitCode = 1;
}

async function learning() {
  const cost = async (size, count) => {
    const pages = times(count, (layout) => generatedPage(size, layout));
    return (await cpuTime(() => pages.map((page) => learnWrappers({ source: page }, SEEDS, OPTIONS)))) / count;
  };
  const [usual, tenfold] = [await cost(USUAL_PAGE, 40), await cost(10 * USUAL_PAGE, 4)];
  const ratio = tenfold / usual;
  report({ bench: "learning", "165 KB ms": usual, "1.65 MB ms": tenfold, ratio, target: "about 10" }, ratio <= 12);
}

async function round() {
  const pages = times(64, (n) => generatedPage(10e6 / 64, n));
  const cost = (sources, paper) => {
    const found = sources.map((source, n) => ({
      url: `https://site${n}.example/`,
      held: SEEDS.length,
      source: () => source,
      text: () => undefined,
    }));
    const options = { ...OPTIONS, paper, iterations: 1, pagesPerRound: found.length, randomSeed: 1 };
    return cpuTime(async () => (await bootstrap(SEEDS, () => found, localWork, options)).top(100));
  };
  const figures = {
    ms: await cost(pages, false),
    "with unpacking ms": await cost(
      pages.map((page) => packSource(page)),
      false,
    ),
    "paper ms": await cost(pages, true),
  };
  report({ bench: "a round of 64 pages, 10 MB", ...figures, target: "108 ms" }, figures.ms <= 108);
}

async function update() {
  const [kept, runs] = [200, 9];
  const pages = times(kept + runs + 2, (n) => packSource(generatedPage(USUAL_PAGE, n)));
  const verdicts = { given: new Set(SEEDS.map(itemKey)), rejected: new Set() };
  const add = (graph, n) =>
    graph.set({ url: `https://site${n}.example/`, wrappers: learnWrappers({ source: pages[n] }, SEEDS, OPTIONS) });
  const rank = async (graph) => (await rankGraph(graph, verdicts, localWork.rank)).top(1000);
  let graph;
  const afresh = await cpuTime(() => {
    graph = new MentionGraph();
    for (let n = 0; n < kept; n++) add(graph, n);
    return rank(graph);
  }, 3);
  const onePage = await cpuTime((run) => {
    add(graph, kept + run);
    return rank(graph);
  }, runs);
  const share = onePage / afresh;
  report(
    { bench: "a list of 200 pages", "afresh ms": afresh, "one page ms": onePage, share, target: 0.1 },
    share <= 0.1,
  );
}

/** The longest that a ranking holds the main thread: while it turns the largest graph allowed into arrays. */
async function largest() {
  const graph = new MentionGraph();
  for (let page = 0; page < 200; page++) {
    const keys = times(500, (n) => (n < 250 ? `member ${n}` : `stray ${page} ${n}`));
    const mentions = keys.map((key, offset) => ({ key, item: key, offset }));
    graph.set({ url: `https://site${page}.example/`, wrappers: [{ pattern: "", firmness: 1, mentions }] });
  }
  const verdicts = { given: new Set(["member 0", "member 1"]), rejected: new Set() };
  report({ bench: "100,000 mentions", "snapshot ms": await cpuTime(() => graph.snapshot(verdicts), 3) });
}

/** What every document pays, whether or not it holds a list. */
async function everyPage() {
  const pages = times(32, (n) => generatedPage(USUAL_PAGE, n));
  const signing = (await cpuTime(() => pages.map(signatureOf))) / pages.length;
  const signatures = pages.map(signatureOf);
  const folder = mkdtempSync(join(tmpdir(), "crosscurrent-bench-"));
  const database = new Database(folder, "write");
  const index = new SignatureIndex(database);
  const absent = times(10, (n) => probesOf(`Absent${n}`));
  const [perRun, runs] = [2560, 3];
  const indexing = await cpuTime((run) => {
    for (let after = run * perRun; after < (run + 1) * perRun; after += signatures.length) {
      database.write((tx) => signatures.map((signature, n) => index.add(tx, after + n + 1, signature)));
      index.find(absent, 2, { after, through: after + signatures.length });
    }
  }, runs);
  const stored = perRun * (runs + 2);
  const search = await cpuTime(() => index.find(absent.slice(0, 2), 2, { after: 0, through: stored }));
  report({
    bench: "every page",
    "signature ms": signing,
    "index and trial ms": indexing / perRun,
    "signature bytes": signatures[0].length,
    [`search of ${stored} ms`]: search,
  });
  await database.close();
  rmSync(folder, { recursive: true });
}

async function repeats() {
  const [first, second] = SEEDS;
  const pages = {
    "in prose": [`<p>${`${first} `.repeat(100_000)}${second}</p>`, SEEDS],
    "in cells": [times(100_000, (n) => `<li>${SEEDS[n % 2]}</li>`).join(""), SEEDS],
    "in varied contexts": [times(100_000, (n) => `<i id=${n}>${SEEDS[n % 2]}</i>${n}`).join(""), SEEDS],
    "as pairs": [times(100_000, (n) => `${SEEDS[n % 2]},x\n`).join(""), SEEDS.map((seed) => [seed, "x"])],
  };
  const figures = {};
  for (const [name, [page, seeds]] of Object.entries(pages)) {
    figures[`${name} ms`] = await cpuTime(() => learnWrappers({ source: page }, seeds, OPTIONS), 1);
  }
  const isMet = Math.max(...Object.values(figures)) <= 1000;
  report(
    { bench: "100,000 repeats", ...figures, "peak MB": process.resourceUsage().maxRSS / 1024, target: "1 s" },
    isMet,
  );
}

// The repeats come first, so that the peak of memory is theirs.
const wanted = process.argv.slice(2);
for (const measure of [repeats, learning, round, update, largest, everyPage]) {
  if (wanted.length === 0 || wanted.includes(measure.name)) await measure();
}
