import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { findList, itemEvidence, listItems } from "../../../src/app/queries/lists.js";
import { listsUpkeep } from "../../../src/stages/lists/upkeep.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { article, rss, serveSite } from "../../support/site.js";
import { listConfig, listHtml, listRow, OTHERS, SEEDS } from "./support.js";

const ALL = [...SEEDS, ...OTHERS];
const makers = ({ tables, settings }) => findList(tables, settings, "makers");
const itemsOf = (monitor) => listItems(monitor.tables, makers(monitor));
const itemOf = (monitor, name) => itemsOf(monitor).find(({ item }) => item === name);
const changes = (monitor) =>
  monitor.logged().flatMap(({ type, subject }) => (type.startsWith("list.") ? `${type.slice(10)} ${subject}` : []));
const onDay = (day, row) => ({ ...row, date: new Date(Date.UTC(2024, 0, day)).toISOString() });
const directory = (html) => ({ url: listRow(0, ALL).url, html });

async function grown() {
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([onDay(1, listRow(0, ALL))]);
  return monitor;
}

it("a new name joins from one page of a large directory on one host", async () => {
  const page = (n, names) => ({
    url: `https://one.example/${n}`,
    html: `<title>Page ${n}</title>${listHtml([...names.slice(n % 5), ...names.slice(0, n % 5)], n)}`,
  });
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows(Array.from({ length: 40 }, (_, n) => page(n, ALL)));
  await monitor.ingestRows([page(7, [...ALL, "Quorvex"])]);
  expect(itemOf(monitor, "Quorvex").status).toBe("confident");
});

const OPENING = "The fair opens on Monday. It lasts a week. Tickets are free. These makers will be there. ";

it("a plain directory with an introduction brings its names in", async () => {
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([{ url: "https://fair.example/1", text: [OPENING, ...ALL, "Quorvex"].join("\n\n") }]);
  expect(changes(monitor)).toContain("added Quorvex");
});

it("the lines of one plain article bring no name in, since its headings look the same", async () => {
  const monitor = await testMonitor(listConfig());
  const text = [OPENING.repeat(30), "HALL ONE", ...ALL, "HALL TWO", "Quorvex", "Advertisement"].join("\n\n");
  await monitor.ingestRows([{ url: "https://news.example/1", text }]);
  expect([itemOf(monitor, "HALL TWO").status, changes(monitor)]).toEqual(["candidate", []]);
  await monitor.ingestRows([{ url: "https://other.example/2", text: "Orders went to Voltara, Ionhaven and Lithora." }]);
  expect(changes(monitor)).toEqual(["added Lithora"]);
});

describe("a list outside the main text", () => {
  const page = (names, visit) => `<title>Makers</title><script>var visit = "${visit}";</script>
<nav>${listHtml(names)}</nav><main><article><p>${OPENING.repeat(8)}</p></article></main>`;

  it("gains and loses names though the text stays, and other mark-up makes no version", async () => {
    const monitor = await testMonitor(listConfig());
    const ingest = (names, visit) => monitor.ingestRows([directory(page(names, visit))]);
    await ingest(ALL, 1);
    expect(monitor.documents()[0].text).not.toContain("Lithora");
    expect(await ingest(ALL.toReversed(), 2)).toMatchObject({ unchanged: 1 });
    await ingest([...ALL, "Quorvex"], 3);
    await ingest([...ALL.slice(0, -1), "Quorvex"], 4);
    expect(changes(monitor).slice(OTHERS.length)).toEqual(["added Quorvex", "removed Lithora"]);
    expect(monitor.logged("document.changed")).toEqual([]);
  });

  it.each(["", `<main><p>${OPENING.repeat(8)}</p></main>`])(
    "takes nothing from a box of headlines, %#",
    async (between) => {
      const monitor = await testMonitor(listConfig());
      const links = (names) =>
        `<ul>${names.map((name) => `<li><a href="/${name.length}">${name}</a></li>`).join("")}</ul>`;
      for (const town of ["Skarra", "Tolmouth", "Wexby"]) {
        const box = links([`Storm hits ${town}`, `Rates rise in ${town}`]);
        const html = `<title>Makers</title><nav>${links(ALL)}</nav>${between}<aside>${box}</aside><article>${OPENING.repeat(9)}</article>`;
        await monitor.ingestRows([directory(html)]);
      }
      expect(changes(monitor).sort()).toEqual(OTHERS.map((name) => `added ${name}`).sort());
      expect(monitor.tables.journal.head).toBe(1);
    },
  );

  it("is seen to grow by a revisit, with no edit told", async () => {
    let [names, visits] = [ALL, 0];
    const site = await serveSite({ "/makers": () => page(names, ++visits) });
    const monitor = await watching(listConfig(SEEDS, { pages: [`${site.url}/makers`] }));
    await expect.poll(() => changes(monitor).length === OTHERS.length && visits > 3).toBe(true);
    expect(monitor.tables.journal.head).toBe(1);
    names = [...ALL, "Quorvex"];
    await expect.poll(() => changes(monitor)).toContain("added Quorvex");
    expect(monitor.logged("document.changed")).toEqual([]);
  });
});

describe("an outage", () => {
  const [KNOWN, UNKNOWN] = [
    "<title>Down for maintenance</title><p>Back soon.</p>",
    "<title>Huoltokatko</title><p>Palaamme pian.</p>",
  ];
  const later = (day) => onDay(day, { url: `https://other.example/${day}`, text: "It rained all day." });

  it.each([KNOWN, UNKNOWN])("removes nothing, and its end announces only what is new: %s", async (html) => {
    const monitor = await grown();
    await monitor.ingestRows([onDay(2, directory(html))]);
    expect(itemEvidence(monitor.tables, makers(monitor), "Lithora")[0].after).toMatch(/^Lithora/);
    expect(listsUpkeep(monitor.tables).holdsVersion(monitor.tables.journal.get(1))).toBe(true);
    await monitor.ingestRows([onDay(3, listRow(0, [...ALL, "Quorvex"])), later(60)]);
    expect(changes(monitor).slice(OTHERS.length)).toEqual(["added Quorvex"]);
  });

  it.each([
    [KNOWN, 0],
    [UNKNOWN, OTHERS.length],
  ])("is taken for the list's end after a month, unless it is a known error page: %s", async (html, removed) => {
    const monitor = await grown();
    await monitor.ingestRows([onDay(2, directory(html))]);
    await monitor.ingestRows([later(30)]);
    expect(monitor.subjects("list.item-removed")).toEqual([]);
    await monitor.ingestRows([later(40)]);
    expect(monitor.subjects("list.item-removed")).toHaveLength(removed);
  });

  it("removes nothing while the list is out of the config either", async () => {
    const first = await grown();
    await first.close();
    const without = await testMonitor({}, first.data);
    await without.ingestRows([onDay(2, directory(UNKNOWN))]);
    await without.close();
    const monitor = await testMonitor(listConfig(), first.data);
    await monitor.ingest([]);
    expect(monitor.subjects("list.item-removed")).toEqual([]);
  });
});

describe("a name that has left", () => {
  it("is listed as removed, can be brought back, and that can be undone", async () => {
    const monitor = await grown();
    await monitor.ingestRows([onDay(2, listRow(0, ALL.slice(0, -1)))]);
    const removed = itemOf(monitor, "Lithora");
    expect(removed).toMatchObject({ status: "removed", until: "2024-01-02T00:00:00.000Z" });
    await monitor.accept("makers", ["lithora"]);
    expect(itemOf(monitor, "Lithora").status).toBe("accepted");
    await monitor.reset("makers", ["Lithora"]);
    expect(itemOf(monitor, "Lithora")).toEqual(removed);
    await monitor.ingestRows([onDay(3, listRow(0, ALL))]);
    expect(itemsOf(monitor).filter(({ item }) => item === "Lithora")).toMatchObject([{ status: "confident" }]);
    expect([...listsUpkeep(monitor.tables).verify(() => true)]).toEqual([]);
  });

  it("is the member that it was, once its rejection is taken back", async () => {
    const monitor = await grown();
    const { status, since } = itemOf(monitor, "Lithora");
    await monitor.reject("makers", ["Lithora"]);
    await monitor.reset("makers", ["Lithora"]);
    await monitor.ingest([]);
    expect(itemOf(monitor, "Lithora")).toMatchObject({ status, since });
    expect(monitor.logged("list.item-added").slice(OTHERS.length)).toMatchObject([{ data: { isByUser: true } }]);
  });
});

describe("a list that grows from news", () => {
  const news = (n, text, title = `Report ${n}`) => ({ url: `https://news.example/${n}`, title, text });
  const reports = ["Orders went to", "Analysts favour", "The fair drew", "Critics named"].map((opening, n) =>
    news(n, `Quill, Tarn and Cy Marl met. ${opening} Ada Quill, Bo Tarn and ${n % 2 ? "Marl" : "Sen. Cy Marl"}.`),
  );
  async function grownFromNews() {
    const monitor = await testMonitor(listConfig(["Ada Quill", "Bo Tarn"]));
    await monitor.ingestRows(reports);
    return monitor;
  }

  it("announces a member once, and its topic matches the alias unless that is somebody else", async () => {
    const monitor = await grownFromNews();
    expect(monitor.logged("list.item-added")).toMatchObject([{ subject: "Cy Marl", data: { aliases: ["Marl"] } }]);
    await monitor.ingestRows([
      news(
        10,
        "On Monday Marl resigned. Friends say that Marl had planned it, and that Marl will write a book.",
        "Marl resigns",
      ),
      news(
        11,
        "The singer Rita Marl is on tour. Fans say that Marl has never been better, and Marl agrees.",
        "Marl on tour",
      ),
    ]);
    expect(monitor.subjects("topic.matched").filter((url) => /1\d$/.test(url))).toEqual(["https://news.example/10"]);
  });

  it("splits a wrong alias off, judges it by itself, and takes that back", async () => {
    const monitor = await grownFromNews();
    const names = () => monitor.tables.lists.namesOf("batteries").map(({ name }) => name);
    await expect(monitor.split("makers", ["Cy Marl"])).rejects.toMatchObject({ code: "unknown-alias" });
    await monitor.split("makers", ["marl"]);
    expect(names()).not.toContain("Marl");
    expect(itemsOf(monitor)[3]).toMatchObject({ item: "Marl", status: "candidate", isSplit: true });
    await monitor.reject("makers", ["Marl"]);
    expect(itemsOf(monitor).slice(2)).toMatchObject([
      { item: "Cy Marl", status: "confident" },
      { item: "Marl", status: "rejected", isSplit: true },
    ]);
    await monitor.reset("makers", ["Marl"]);
    expect(itemsOf(monitor).slice(2)).toMatchObject([{ item: "Cy Marl", status: "confident", aliases: ["Marl"] }]);
    expect(changes(monitor)).toEqual(["added Cy Marl"]);
  });

  it("takes a verdict on an alias for one on its member", async () => {
    const monitor = await grownFromNews();
    await monitor.reject("makers", ["Marl"]);
    await monitor.ingest([]);
    expect(itemsOf(monitor).slice(2)).toMatchObject([{ item: "Cy Marl", status: "rejected" }]);
    expect(monitor.tables.lists.namesOf("batteries").map(({ name }) => name)).not.toContain("Marl");
  });
});

it("a page that bears a list out is revisited, though it matches no topic and its time is long over", async () => {
  const html = (names) => ({
    headers: { "content-type": "text/html" },
    body: `<title>Directory</title><main>${listHtml(names)}</main>`,
  });
  const site = await serveSite({
    "/makers": html(ALL),
    "/other": article("Weather", "It rained all day on the coast."),
  });
  const entries = ["/makers", "/other"].map((path) => ({ link: site.url + path }));
  site.pages["/feed.xml"] = { headers: { "content-type": "application/rss+xml" }, body: rss(entries) };
  const monitor = await watching({
    ...listConfig(SEEDS, { sources: [`${site.url}/feed.xml`] }),
    edits: { followFor: "1ms" },
  });
  await expect.poll(() => site.hits("/makers").length).toBeGreaterThan(3);
  site.pages["/makers"] = html([...ALL, "Quorvex"]);
  await expect.poll(() => monitor.subjects("list.item-added")).toContain("Quorvex");
  expect(site.hits("/other")).toHaveLength(1);
});

it("a list of format 1 keeps its members, announces nothing that it had seen, and goes on growing", async () => {
  const fixture = (extension) => readFileSync(new URL(`../../fixtures/store-format-1.${extension}`, import.meta.url));
  const data = scratchFolder();
  writeFileSync(join(data, "store.mdb"), brotliDecompressSync(fixture("mdb.br")));
  const monitor = await testMonitor(JSON.parse(fixture("json")).config, data);
  const { database, lists } = monitor.tables;
  const id = ["batteries", "makers"];
  // As if the older rules had not been sure of the last one.
  const [left, ...members] = lists.members(id).toReversed();
  database.write((tx) => lists.putMembers(tx, id, members));
  const before = changes(monitor).length;
  await monitor.ingestRows([{ url: "https://other.example/", text: "It rained all day." }]);
  expect([changes(monitor).slice(before), lists.members(id)]).toEqual([[], members]);

  await monitor.ingestRows([listRow(0, [...makers(monitor).seeds, ...members.map(({ item }) => item), left.item])]);
  expect(changes(monitor).slice(before)).toEqual([`added ${left.item}`]);
});
