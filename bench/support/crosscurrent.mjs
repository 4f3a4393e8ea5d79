import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIST_SEEDS } from "../web/generated-pages.mjs";
import { QUERY } from "../web/prose.mjs";
import { nextMessage, onLines, printed, scratchFolder, startNode, whileAlive } from "./processes.mjs";

const COMMAND = new URL("../../dist/src/app/cli/main.js", import.meta.url);
const PROBE = ["--expose-gc", "--import", new URL("probe.mjs", import.meta.url).href];

/** Default settings but for the pace, with one topic that grows a list. */
export function crawlConfig({ query = QUERY, list = LIST_SEEDS, concurrency = 64 } = {}) {
  return { topics: { bench: { query, lists: { grown: list } } }, fetch: { delay: "0ms", scope: "site", concurrency } };
}

/** A new store and its config, with the built command to run on them. */
export class Installation {
  constructor(config) {
    const folder = scratchFolder();
    this.data = join(folder, "data");
    this.config = join(folder, "crosscurrent.yaml");
    writeFileSync(this.config, JSON.stringify(config));
  }

  /** The headers that open the API, once `watch` has started. */
  get signedIn() {
    const token = process.env.CROSSCURRENT_TOKEN ?? readFileSync(join(this.data, ".access", "token"), "utf8");
    return { authorization: `Bearer ${token.trim()}` };
  }

  startIngest(rows) {
    return startNode(new URL("ingest.mjs", import.meta.url), [this.data, this.config, rows], PROBE);
  }

  start(...args) {
    return startNode(COMMAND, [...args, "--data", this.data, "--config", this.config, "--json"], PROBE);
  }
}

export async function apiOf(watch) {
  const [, url] = await printed(watch, "stderr", /API: (http:\/\/[\d.:]+)/);
  return url;
}

export function usageOf(child, { collectGarbage = false } = {}) {
  child.send({ collectGarbage });
  return nextMessage(child);
}

/** Gives a function that waits until a crawl has stored that many pages. */
export function progressOf(crawl) {
  let pages = 0;
  let check = () => {};
  onLines(crawl, () => check(++pages));
  return (wanted) => {
    const reached = new Promise((resolve) => {
      check = () => pages >= wanted && resolve();
      check();
    });
    return whileAlive(crawl, reached).then(() => pages);
  };
}

/** By how much each figure of each meter rises for a page, between a running crawl's pages `first` and `last`. */
export async function costBetween(meters, reach, first, last) {
  const mark = async (page) => [await reach(page), await Promise.all(Object.values(meters).map((read) => read()))];
  const [[start, before], [end, after]] = [await mark(first), await mark(last)];
  const riseOf = (meter) =>
    Object.keys(after[meter]).map((name) => [name, (after[meter][name] - before[meter][name]) / (end - start)]);
  return Object.fromEntries(Object.keys(meters).map((name, meter) => [name, Object.fromEntries(riseOf(meter))]));
}
