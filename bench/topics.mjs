// What a document costs with many topics, against ten. See README.md.

import { loadSettings } from "../dist/src/app/config/load-settings.js";
import { openViews } from "../dist/src/app/queries/views.js";
import { Database } from "../dist/src/store/database.js";
import { article, rowsFile } from "./support/articles.mjs";
import { costBetween, Installation, progressOf, usageOf } from "./support/crosscurrent.mjs";
import { stop } from "./support/processes.mjs";
import { atMost, readFlags, report } from "./support/report.mjs";
import { word } from "./web/prose.mjs";
import { Random, times } from "./web/random.mjs";

const FEW = 10;
const PHRASES = 15;
/** The ranks of the words that phrases are made of: common ones, so that a document has dozens of them. */
const EVERYDAY = { from: 50, count: 500 };
/** Each topic has this many words of its own, which no other text has, and which its query lacks. */
const JARGON = { from: 2_000_000, count: 40 };
/** The rows before and after those that are measured. */
const MARGIN = 128;

const flags = readFlags({ topics: 1000, documents: 3000, seed: 1 });

function phrasesOf(topic) {
  const random = new Random(flags.seed, "topic", topic);
  return times(PHRASES, () => times(2, () => word(EVERYDAY.from + random.below(EVERYDAY.count))).join(" "));
}

/** The article, made to be about one of the topics. Some get far more than others, by Zipf's law. */
function onTopic(row, topics) {
  const random = new Random(flags.seed, row.url);
  const topic = random.rank(topics);
  const phrases = phrasesOf(topic);
  const jargon = () => word(JARGON.from + topic * JARGON.count + random.rank(JARGON.count));
  const lead = times(5, () => `The ${random.pick(phrases)} of ${jargon()} and ${jargon()} was in ${jargon()}.`);
  return { ...row, title: `${row.title} on ${random.pick(phrases)}`, text: `${lead.join(" ")} ${row.text}` };
}

async function outcomeOf({ data, config }) {
  const database = new Database(data, "read");
  const { corpus, topics, vocabularies } = openViews(database, loadSettings(config)).views;
  const matches = Object.values(corpus.counters.group("matches")).reduce((sum, count) => sum + count, 0);
  const outcome = {
    matchesADocument: matches / corpus.documents.size,
    topicsThatLearned: topics().filter((topic) => vocabularies.get(topic)).length,
  };
  await database.close();
  return outcome;
}

async function measure(documents, topics) {
  const queryOf = (topic) =>
    phrasesOf(topic)
      .map((phrase) => `"${phrase}"`)
      .join(", ");
  const installation = new Installation({
    topics: Object.fromEntries(times(topics, (topic) => [`topic${topic}`, { query: queryOf(topic) }])),
  });
  const rows = times(flags.documents + 3 * MARGIN, (number) => article(flags.seed, number, 100));
  const ingest = installation.startIngest(
    rowsFile(documents === "on topic" ? rows.map((row) => onTopic(row, topics)) : rows),
  );
  const { cost } = await costBetween(
    { cost: () => usageOf(ingest) },
    progressOf(ingest),
    MARGIN,
    MARGIN + flags.documents,
  );
  const { heapMb } = await usageOf(ingest, { collectGarbage: true });
  await stop(ingest, "SIGKILL");
  return {
    documents,
    topics,
    cpuMs: cost.cpuMs,
    mainThreadMs: cost.mainThreadMs,
    heapMb,
    ...(await outcomeOf(installation)),
  };
}

const [runs, targets] = [[], []];
for (const documents of ["off topic", "on topic"]) {
  const [few, many] = [await measure(documents, FEW), await measure(documents, flags.topics)];
  runs.push(few, many);
  targets.push(atMost(`cost a document ${documents}, times`, many.cpuMs / few.cpuMs, 1.3));
}
process.exit(report(flags, { runs }, targets) ? 0 : 1);
