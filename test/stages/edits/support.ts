import { expect } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { EditQueries } from "../../../src/app/queries/edits.js";
import { openViews } from "../../../src/app/queries/views.js";
import { recordDocument } from "../../../src/corpus/record-document.js";
import { EditDetector } from "../../../src/stages/edits/edit-detector.js";
import { analyse } from "../../../src/text/analyse.js";
import { analysisSettings } from "../../../src/workers/settings.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { scratchDatabase, scratchFolder } from "../../support/scratch.js";
import { article, serveSite } from "../../support/site.js";
import { tablesOf } from "../../support/tables.js";

export const URL = "https://maker.example/pricing";
export const INTRO =
  "Our solid-state battery packs are built in Bergen and shipped to ferry operators all over Europe.";

export const page = (...lines) => article("Pricing", [INTRO, ...lines]);
export const day = (number) => new Date(Date.UTC(2025, 0, 1 + number)).toISOString();

function withEdits(monitor) {
  return Object.assign(monitor, {
    edits: new EditQueries(monitor.tables),
    excerpts: () => monitor.logged("document.changed").map(({ data }) => data.excerpt),
  });
}

/** A monitor that has ingested these versions of one page, a day apart. */
export async function ingested(versions, config = {}) {
  const monitor = withEdits(await testMonitor(config));
  await monitor.ingestRows(versions.map((html, index) => ({ url: URL, date: day(index), html })));
  return monitor;
}

const MINUTE = 60_000;

/**
 * Has the stage alone judge a page's versions, and gives the events of each by its number from 0. A version is HTML, a JSON value, or a
 * function of the visit's time that gives either.
 */
export async function eventsAmong(versions, { gap = MINUTE + 7000, options } = {}) {
  const config = options ? { topics: { t: { query: "zeppelin", pages: [{ url: URL, ...options }] } } } : {};
  const data = scratchFolder();
  const [database, settings] = [scratchDatabase(data), loadSettings(config)];
  const { views } = openViews(database, settings);
  const deps = { ...views, settings, clock: Date.now };
  const { journal, events } = views.corpus;
  const detector = new EditDetector(deps);
  const times = versions.map((_, index) => new Date(Date.UTC(2025, 2, 4, 9, 11, 23) + index * gap));
  const pages = [];
  for (const [index, version] of versions.entries()) {
    const content = version instanceof Function ? version(times[index]) : version;
    const [type, body] =
      typeof content === "string" ? ["text/html", content] : ["application/json", JSON.stringify(content)];
    const raw = views.edits.named.focused({ url: URL, type, body });
    pages.push(await analyse({ content: { raw }, isCrawled: false }, analysisSettings(settings)));
  }
  database.write((tx) => {
    for (const [index, page] of pages.entries()) {
      const { kind } = recordDocument(tx, deps, page, { addresses: [URL], time: times[index].getTime(), reason: "" });
      if (kind !== "unchanged") detector.observe(tx, journal.get(journal.head));
    }
  });
  const logged = (type) => events.read(0, 1000).filter((event) => event.type === type);
  const monitor = withEdits({ tables: tablesOf(views), data, logged });
  const numbered = (type) =>
    monitor
      .logged(type)
      .map(({ time, data }) => ({ ...data, at: times.findIndex((one) => one.toISOString() === time) }));
  const changed = numbered("document.changed");
  return { monitor, numbered, changed, told: changed.map(({ at }) => at), excerpts: monitor.excerpts() };
}

const FRAME = `<header><a href="/">Fjellsport</a>
<nav><a href="/boots">Boots</a> <a href="/tents">Tents</a> <button>Menu</button></nav></header>
MAIN<footer><a href="/terms">Terms</a> © 2025 Fjellsport AS</footer>`;

/** A page of a site with a menu and a footer. */
export const framed = (title, body, head = "") =>
  `<!doctype html><html><head><title>${title}</title>${head}</head>
  <body>${FRAME.replace("MAIN", () => `<main><h1>${title}</h1>${body}</main>`)}</body></html>`;

export const product = (offer, head) =>
  framed(
    "Trail boot",
    `<p>A light boot for long walks, with a waxed upper and a sole that can be replaced.</p>${offer}`,
    head,
  );

/** A monitor that watches one page. `show` changes the page, and waits until that has been seen and committed. */
export async function watchedPage(first, { options, config, env } = {}) {
  const site = await serveSite({ "/p": first });
  const url = `${site.url}/p`;
  const topics = { packs: { query: "zeppelin", pages: [options ? { url, ...options } : url] } };
  const start = async (data, changes) => withEdits(await watching({ topics, ...config, ...changes }, data, env));
  const visits = async (count) => {
    // A page is visited again only once its last visit is committed.
    const wanted = site.hits("/p").length + count + 1;
    await expect.poll(() => site.hits("/p").length).toBeGreaterThanOrEqual(wanted);
  };
  const show = (next, count = 1) => {
    site.pages["/p"] = next;
    return visits(count);
  };
  const monitor = await start();
  await visits(1);
  return { site, url, monitor, start, show, visits };
}
