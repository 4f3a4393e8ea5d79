import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** By a frame's file and function. A sample goes to the innermost frame on its stack that has a stage. */
const STAGES = Object.entries({
  "garbage collection": / \(garbage collector\)$/,
  "loading code": /node:internal\/modules\//,
  commit: /lmdb.* (transactionSync|commitTxn)$/,
  "messages between threads": /node:internal\/(worker|per_context\/messageport)|src\/workers\//,
  fetch: /src\/net\/|undici|node:net|node:internal\/stream/,
  extraction: /src\/text\/(extract|fingerprints|listings)/,
  "packing the source": /packed-source\.js packSource/,
  terms: /analyse-text\.js analyseText|packed-terms\.js packTerms/,
  "links and frontier": /src\/crawl\/|packed-links\.js packLinks/,
  index: /src\/corpus\/index\/term-index\.js (add|retire)$/,
  "documents and events": /record-document\.js/,
  ontology: /src\/stages\/ontology\//,
  stories: /src\/stages\/stories\//,
  lists: /src\/(stages|text)\/lists\//,
  topics: /src\/stages\/(relevance|topics)\//,
  edits: /src\/stages\/edits\//,
  other: /streams\/(follow-journal|commit-batches)/,
});

/**
 * Divides a run's CPU time among the stages, by the profiles that `node --cpu-prof` left in a folder. It counts samples
 * rather than their times: a thread that waits for the disk or for a core takes none.
 */
export function cpuByStage(folder, { cpuMs, mainThreadMs, helpersMs }) {
  const samples = { main: [], workers: [] };
  for (const file of readdirSync(folder)) {
    const threadId = file.split(".")[4];
    const profile = JSON.parse(readFileSync(join(folder, file), "utf8"));
    samples[threadId === "0" ? "main" : "workers"].push(stagesOfSamples(profile));
  }
  const [main, workers] = [samples.main.flat(), samples.workers.flat()];
  const share = (all, stage) => all.filter((one) => one === stage).length / all.length;
  const helpers = { stage: "V8's compiler and collector", mainThreadMs: 0, otherThreadsMs: helpersMs };
  const stages = STAGES.map(([stage]) => ({
    stage,
    mainThreadMs: share(main, stage) * mainThreadMs,
    otherThreadsMs: share(workers, stage) * (cpuMs - mainThreadMs - helpersMs),
  }));
  return [...stages, helpers].sort((a, b) => b.mainThreadMs + b.otherThreadsMs - a.mainThreadMs - a.otherThreadsMs);
}

function stagesOfSamples({ nodes, samples }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const stages = new Map();
  const assign = ({ id, callFrame, children = [] }, outer) => {
    const frame = `${callFrame.url} ${callFrame.functionName}`;
    const stage = STAGES.find(([, pattern]) => pattern.test(frame))?.[0] ?? outer;
    if (callFrame.functionName !== "(idle)") stages.set(id, stage);
    for (const child of children) assign(byId.get(child), stage);
  };
  assign(nodes[0], "other");
  return samples.flatMap((id) => stages.get(id) ?? []);
}
