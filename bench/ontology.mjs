// What maintenance and classification cost, beside the whole of ingest and as the store grows. Run `npm run build` first.
//
//   node bench/ontology.mjs [--documents 20000] [--from ROWS.jsonl] [--json]
//
// The rows are ingested as usual. The model is then wiped and learned again from the same journal with nothing else
// running, which gives its cost alone, commits included. Each figure is for the second half of the documents so far.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { firstValueFrom, Subject } from "rxjs";
import { labelTree } from "../dist/src/app/queries/labels.js";
import { openViews } from "../dist/src/app/queries/views.js";
import { silentLogger } from "../dist/src/core/logger.js";
import { atOnce } from "../dist/src/core/steps.js";
import { DAY, isoTime } from "../dist/src/core/time.js";
import { openMonitor } from "../dist/src/index.js";
import { itemTablesOf, recall } from "../dist/src/stages/ontology/counts/memory.js";
import { ONTOLOGY_STAGE } from "../dist/src/stages/ontology/decision.js";
import { Learner } from "../dist/src/stages/ontology/learner.js";
import { runStages } from "../dist/streams/run-stages.js";
import { scratchFolder } from "./support/processes.mjs";
import { atMost, readFlags, report } from "./support/report.mjs";
import { Prose } from "./web/prose.mjs";

const BATCH = 32;
const DOCUMENTS_A_DAY = 300;
const SENTENCES = 40;

const flags = readFlags({ documents: 20_000, from: "" });
const given = flags.from ? readFileSync(flags.from, "utf8").trim().split("\n") : undefined;
const total = Math.min(flags.documents, given?.length ?? Number.POSITIVE_INFINITY);
const folder = scratchFolder();
const monitor = await openMonitor({ data: join(folder, "store"), config: {} });
const { settings } = monitor;
const { database } = monitor.views.corpus;

function generatedRow(page) {
  const prose = new Prose(1, page);
  const date = isoTime(Date.UTC(2020, 0, 1) + (page / DOCUMENTS_A_DAY) * DAY);
  const text = Array.from({ length: SENTENCES }, () => prose.sentence()).join(" ");
  return JSON.stringify({ url: `https://site${page % 50}.example/${page}`, title: prose.headline(), date, text });
}

/** CPU time in milliseconds, of all threads and the kernel. */
async function timed(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function forgetModel() {
  const { corpus, ontology } = monitor.views;
  database.write((tx) => {
    ontology.save(tx, new Map(ontology.current.labels.map(({ name }) => [name, undefined])));
    for (const table of [
      ...Object.values(itemTablesOf(database)),
      database.table("ontology.notices"),
      database.table("ontology.retired"),
    ]) {
      for (const key of [...table.keys()]) table.remove(tx, key);
    }
    database.table("meta").remove(tx, "ontology-clock");
    corpus.journal.advance(tx, ONTOLOGY_STAGE, 0);
  });
}

/** The cost of each stretch of the journal that ends at one of `heads`. */
async function relearn(heads) {
  const { views, stages } = openViews(database, settings);
  const { corpus, ontology } = views;
  const { journal } = corpus;
  const deps = { corpus, ontology, settings, clock: Date.now, logger: silentLogger };
  const alone = stages.filter(({ name }) => name === ONTOLOGY_STAGE);
  const [batches$, learned$] = [new Subject(), new Subject()];
  batches$.pipe(runStages(alone, { isReplay: true }, corpus, silentLogger)).subscribe(learned$);
  const learnUpTo = async (head) => {
    const revisions = journal.between(journal.positionOf(ONTOLOGY_STAGE), head);
    const learned = firstValueFrom(learned$);
    batches$.next({ head });
    await learned;
    for (const revision of revisions) ontology.labelsOf(corpus.read(revision));
  };
  const costs = [];
  for (const head of heads) {
    const from = journal.positionOf(ONTOLOGY_STAGE);
    const cost = await timed(async () => {
      for (let at = from; at < head; at += BATCH) await learnUpTo(Math.min(head, at + BATCH));
    });
    const restartMs = await timed(() => new Learner(deps, atOnce(recall(itemTablesOf(database), settings.ontology))));
    costs.push({ ms: cost / (head - from), labels: ontology.current.labels.length, restartMs });
  }
  return costs;
}

const ends = [total / 20, total / 10, total / 2, total].map(Math.ceil);
const ingests = [];
for (const [at, end] of ends.entries()) {
  const start = ends[at - 1] ?? 0;
  const path = join(folder, "rows.jsonl");
  const rows = given?.slice(start, end) ?? Array.from({ length: end - start }, (_, n) => generatedRow(start + n));
  writeFileSync(path, rows.join("\n"));
  ingests.push({
    ms: (await timed(() => monitor.ingest([path]))) / rows.length,
    head: monitor.views.corpus.journal.head,
  });
}
forgetModel();
const learned = await relearn(ingests.map(({ head }) => head));
const treeMs = await timed(() => labelTree(openViews(database, settings).views));
await monitor.close();

const [small, large] = [1, 3].map((at) => ({
  documents: ends[at],
  labels: learned[at].labels,
  ingestMs: ingests[at].ms,
  ontologyMs: learned[at].ms,
  restartMs: learned[at].restartMs,
}));
const holds = report(flags, { sizes: [small, large], queries: [{ query: "labels", cpuMs: treeMs }] }, [
  atMost("share of ingest", large.ontologyMs / large.ingestMs, 0.333),
  atMost("cost at ten times the corpus", large.ontologyMs / small.ontologyMs, 1.3),
]);
process.exitCode = holds ? 0 : 1;
