import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { prose } from "../../support/news.js";
import { served } from "./support.js";

const ZONES = ["America/New_York", "Pacific/Kiritimati", "Asia/Kathmandu", "America/Santiago", "UTC"];
const ANIMALS = ["ocelot", "beaver", "marten"];
const QUERIES = {
  "": () => true,
  ocelot: (words) => words.includes("ocelot"),
  "ocelot beaver": (words) => words.includes("ocelot") || words.includes("beaver"),
  ICE: (words) => words.includes("ICE"),
  "mart* -beaver": (words) => words.includes("marten") && !words.includes("beaver"),
};
const search = (get, parameters) =>
  get(`/search?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== undefined))}`);

test("totals, facets and pages agree with brute force, under any filters and in any zone", async () => {
  const row = fc.record({
    site: fc.constantFrom("a.example", "www.a.example", "b.example", "c.example"),
    words: fc.subarray([...ANIMALS, "ice", "ICE"], { minLength: 1 }),
    tags: fc.subarray(["north", "south", "coast"]),
    // Around the night in which New York's clocks go back.
    hour: fc.nat(95),
    isBare: fc.boolean(),
  });
  const rows = fc.sample(row, { seed: 1, numRuns: 260 }).map(({ site, words, tags, hour, isBare }, at) => {
    const date = new Date(Date.UTC(2024, 10, 2, hour, 30)).toISOString().slice(0, isBare ? 10 : undefined);
    return {
      url: `https://${site}/${at}`,
      words,
      tags,
      date,
      language: "en",
      text: `We saw ${words.join(", ")} today. ${prose(`r${at}`)}`,
    };
  });
  const topics = Object.fromEntries(ANIMALS.map((query) => [query, { query, match: "mention" }]));
  const { monitor, get } = await served({ topics });
  await monitor.ingestRows(rows);
  await monitor.ingestRows(rows.slice(0, 10).map((one) => ({ ...one, text: `${one.text} It was mended.` })));
  const stored = new Map(monitor.documents().map((one) => [one.url, one]));
  const valuesOf = ({ url, date }, timeZone) => ({
    topics: stored.get(url).topics,
    labels: stored.get(url).labels,
    sources: [new URL(url).host.replace("www.", "")],
    days: [date.length === 10 ? date : new Date(date).toLocaleDateString("sv", { timeZone })],
  });
  const bruteForce = ({ q, topic, label, source, from = "0", to = "9", timeZone }) =>
    rows.filter((one) => {
      const { topics, labels, sources, days } = valuesOf(one, timeZone);
      const has = (values, wanted) => wanted === undefined || values.includes(wanted);
      return (
        QUERIES[q](one.words) &&
        has(topics, topic) &&
        has(labels, label) &&
        has(sources, source) &&
        days[0] >= from &&
        days[0] <= to
      );
    });
  const clicks = {
    topics: (topic) => ({ topic }),
    labels: (label) => ({ label }),
    sources: (source) => ({ source }),
    days: (day) => ({ from: day, to: day }),
  };

  const maybe = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
  const view = fc.record({
    q: fc.constantFrom(...Object.keys(QUERIES)),
    topic: maybe(...ANIMALS),
    label: maybe("north", "coast"),
    source: maybe("a.example", "b.example"),
    from: maybe("2024-11-02", "2024-11-03"),
    to: maybe("2024-11-03", "2024-11-04"),
    timeZone: fc.constantFrom(...ZONES),
    sort: maybe("newest"),
  });
  const totals = new Set();
  for (const asked of [
    { q: "ocelot beaver", timeZone: "UTC" },
    { q: "", timeZone: "UTC" },
    ...fc.sample(view, { seed: 1, numRuns: 30 }),
  ]) {
    if (asked.q === "") asked.sort = "newest";
    const name = JSON.stringify(asked);
    const { total, facets } = await search(get, asked);
    totals.add(total);
    expect(total, name).toBe(bruteForce(asked).length);
    for (const [facet, click] of Object.entries(clicks)) {
      const values = new Set(rows.flatMap((one) => valuesOf(one, asked.timeZone)[facet]));
      const expected = [...values].map((value) => [value, bruteForce({ ...asked, ...click(value) }).length]);
      const counts = Object.fromEntries(facets[facet].map(({ value, count }) => [value, count]));
      expect(counts, `${facet} of ${name}`).toEqual(Object.fromEntries(expected.filter(([, count]) => count > 0)));
    }
    const hits = [];
    let cursor: string | undefined;
    do {
      const page = await search(get, { ...asked, counts: false, limit: 70, cursor });
      hits.push(...page.items);
      cursor = page.next;
    } while (cursor);
    const shown = (all) => all.map(({ url, day }) => `${url} ${day}`).sort();
    expect(shown(hits), name).toEqual(
      shown(bruteForce(asked).map((one) => ({ ...one, day: valuesOf(one, asked.timeZone).days[0] }))),
    );
    const days = hits.map(({ day }) => day);
    if (asked.sort) expect(days, name).toEqual(days.toSorted().reverse());
  }
  expect(totals.size).toBeGreaterThan(15);
});

const DATED = {
  bare: "2024-03-10",
  eve: "2024-03-10T04:59:00Z",
  first: "2024-03-10T05:00:00Z",
  last: "2024-03-11T03:59:00Z",
  next: "2024-03-11T04:00:00Z",
  april: "2024-04-01T12:00:00Z",
};
const ROWS = Object.entries(DATED).map(([name, date]) => ({
  url: `https://news.example/${name}`,
  date,
  text: `Iran and ${name === "eve" ? "uranium" : name === "next" ? "Venezuela" : "oil"}. ${prose(name)}`,
}));
const namesOf = (hits) =>
  hits
    .map(({ url }) => url.split("/").at(-1))
    .sort()
    .join(" ");

test("a period is read in the user's zone, also on a day of 23 hours", async () => {
  const monitor = await testMonitor();
  await monitor.ingestRows(ROWS);
  const within = async (from, to, timeZone = "America/New_York") =>
    namesOf(await monitor.search("", { from, to, timeZone }));
  expect(await within("2024-03-10", "10 March 2024")).toBe("bare first last");
  expect(await within("2024-03-10", "2024-03-10", "Asia/Tokyo")).toBe("bare eve first");
  expect(await within("2024-03-10 11:30 pm", "2024-03-11T00:00")).toBe("bare last next");
  expect(await within("2024-03-11T04:00:00Z", "2024-03-11 05:00 +01:00")).toBe("next");
  for (const month of ["2024-03", "March 2024"]) expect(await within(month, month)).toBe("bare eve first last next");
  expect(await within("2024-04", "2024")).toBe("april");
  await expect(within("2024-03-11", "2024-03-10")).rejects.toMatchObject({ code: "bad-date" });
  await expect(within("2024", "2024", "Mars/Olympus")).rejects.toMatchObject({ code: "bad-time-zone" });
});

test("the API says how it read a search or what it refuses, and pages do not shift when documents arrive", async () => {
  const { monitor, get } = await served();
  await monitor.ingestRows(ROWS);
  expect((await search(get, { q: "oil, gas -Iran" })).reading).toMatchObject({
    kind: "query",
    text: "(oil OR gas) AND NOT Iran",
  });
  expect(await search(get, { q: "<www.news.example/eve/?utm_source=x>" })).toMatchObject({
    reading: { kind: "address" },
    items: [{ url: "https://news.example/eve" }],
  });
  for (const [field, value] of Object.entries({ topic: "none", source: "a b", timeZone: "Mars", to: "2020-01-01" }))
    expect(await search(get, { q: "oil", from: "2024-01-01", [field]: value })).toMatchObject({ field });

  const first = await search(get, { sort: "newest", limit: 3 });
  await monitor.ingestRows([{ url: "https://news.example/late", date: "2024-04-02", text: prose("late") }]);
  const second = await search(get, { sort: "newest", limit: 3, cursor: first.next });
  expect([namesOf([...first.items, ...second.items]), second.next]).toEqual([namesOf(ROWS), undefined]);
});

test("the command takes exclusions without quotes and the same filters, and shows the user's days", async ({
  onTestFinished,
}) => {
  const monitor = await testMonitor({ topics: { oil: { query: "oil", match: "mention" } } });
  await monitor.ingestRows(ROWS);
  const run = (...args) => runCommand(["--data", monitor.data, ...args]);
  const found = async (...args) => namesOf((await run("search", ...args, "--json")).lines());
  expect(await found("Iran", "-uranium", "--limit", 9, "-Venezuela")).toBe("april bare first last");
  expect(await found("--topic", "oil", "--to", "2024-03-10", "--time-zone", "Asia/Tokyo")).toBe("bare first");
  for (const slip of ["-limit", "--limt"]) expect(await run("search", "Iran", slip, 5)).toMatchObject({ code: 2 });
  expect((await run("search", "oil", "--counts")).stdout).toMatch(/^4 results\n\nTopics\n {2}oil {2}4\n/);

  vi.stubEnv("TZ", "America/New_York");
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await run("search", "uranium")).stdout).toContain("/eve  2024-03-09");
  expect((await run("search", "news.example/bare")).stdout).toContain("/bare  2024-03-10");
  expect((await run("stories", "news.example/bare")).stdout).toMatch(/^2024-03-10 {2}news/m);
});

test("a plain word does not find an acronym that only shares its stem", async () => {
  const { monitor, get } = await served();
  const texts = { jet: "Boeing sold a jet.", bank: "The BOE held its rate.", both: "The BOE lent to Boeing." };
  await monitor.ingestRows(
    Object.entries(texts).map(([name, text]) => ({ url: `https://news.example/${name}`, language: "en", text })),
  );
  const found = async (q) => (await search(get, { q })).items.map(({ url }) => url.split("/").at(-1)).sort();
  expect(await found("Boeing")).toEqual(["both", "jet"]);
  expect(await found("BOE")).toEqual(["bank", "both"]);
  expect(await found("Boeing rate")).toEqual(["bank", "both", "jet"]);
});

test("every report of a large story can be reached, with its copies folded", async () => {
  const { monitor, get } = await served();
  const event = "Quenlith opened its Nevilholm plant, and Mayor Ostrava praised Quenlith for the Nevilholm jobs.";
  const reports = Array.from({ length: 130 }, (_, at) => ({
    url: `https://site${at}.example/plant`,
    title: "Quenlith opens Nevilholm plant",
    date: "2024-03-10",
    text: `${event} ${prose(`a${at}`)} ${prose(`b${at}`)}`,
  }));
  const copies = Array.from({ length: 25 }, (_, at) => ({ ...reports[1], url: `https://copy${at}.example/plant` }));
  await monitor.ingestRows([...reports, ...copies]);
  const hits = [];
  let page = {};
  do {
    page = await get(`/crossref?url=site0.example/plant&limit=40${page.next ? `&cursor=${page.next}` : ""}`);
    hits.push(...page.items);
  } while (page.next);
  expect(hits).toHaveLength(page.total);
  expect(hits.length).toBeGreaterThan(100);
  expect(hits.flatMap(({ url, copies }) => [url, ...copies]).sort()).toEqual(
    [...reports.slice(1), ...copies].map(({ url }) => url).sort(),
  );
  expect(Math.max(...hits.map(({ copies }) => copies.length))).toBeGreaterThanOrEqual(25);
  const [original] = (await get("/crossref?url=copy3.example/plant")).items;
  expect(original).toMatchObject({ url: reports[1].url, isOriginal: true });
});
