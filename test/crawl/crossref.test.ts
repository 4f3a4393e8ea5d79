import { firstValueFrom, lastValueFrom, toArray } from "rxjs";
import { describe, expect, it } from "vitest";
import { serveSearxng } from "../net/search/stand-in.js";
import { quake } from "../stages/stories/reports.js";
import { testMonitor, watching } from "../support/monitor.js";
import { link, offTopic, serveOutlet, topicOn } from "../support/news.js";
import { article, rss, serveSite } from "../support/site.js";
import { settled } from "../support/waiting.js";

function report(account, after = "") {
  const { title, text } = quake(account, "any");
  return article(title, text, { after });
}

const urlsOf = ({ results }) => results.filter(({ isSameEvent }) => isSameEvent).map(({ url }) => url);

it("finds other reports from the item's links, the known sources and the search provider", async () => {
  const site = await serveSite({
    "/linked": report(1),
    "/listed": report(2),
    "/searched": report(3),
    "/other": offTopic("other"),
  });
  site.pages["/item"] = report(0, link("/linked", "Valdera earthquake") + link("/other", "More"));
  site.pages["/feed.xml"] = rss([{ link: `${site.url}/listed` }]);
  const searxng = await serveSearxng([[`${site.url}/searched`]]);
  const monitor = await testMonitor({ ...topicOn(`${site.url}/feed.xml`), searchProvider: { searxng: searxng.url } });

  const steps = await lastValueFrom(monitor.crossref(`${site.url}/item`).pipe(toArray()));
  const expected = ["linked", "listed", "searched"].map((name) => `${site.url}/${name}`);
  expect(steps[0]).toEqual({ results: [], pages: 0 });
  expect(steps.flatMap(({ find }) => find?.url ?? []).sort()).toEqual(expected);
  expect(urlsOf(steps.at(-1)).sort()).toEqual(expected);
  expect(steps.at(-1).pages).toBe(4);
  expect(searxng.asked[0].q).toContain("Valdera");
});

it("answers from the store first, and follows a stored item's links without fetching it", async () => {
  const site = await serveSite({ "/linked": report(2) });
  const monitor = await testMonitor();
  const [url, stored] = [`${site.url}/item`, quake(1, "wire", { date: undefined })];
  await monitor.ingestRows([{ url, html: report(0, link("/linked", "Valdera")) }, stored]);
  const steps = await lastValueFrom(monitor.crossref(url).pipe(toArray()));
  expect(steps.map((step) => urlsOf(step).sort())).toEqual([[stored.url], [`${site.url}/linked`, stored.url]]);
  expect(site.hits("/item")).toEqual([]);
});

describe("on a site without end", () => {
  function endlessSite() {
    const onward = (path) => [1, 2, 3].map((n) => link(`${path}${n}`, "On")).join(" ");
    return serveSite({
      "/robots.txt": "",
      "/item": report(0, onward("/p")),
      "*": ({ url }) => offTopic(url, { after: onward(url) }),
    });
  }

  it("keeps to its budget", async () => {
    const [site, monitor] = [await endlessSite(), await testMonitor()];
    expect((await lastValueFrom(monitor.crossref(`${site.url}/item`, { maxPages: 5 }))).pages).toBe(5);
  });

  it("ends when finds dry up", async () => {
    const [site, monitor] = [await endlessSite(), await testMonitor()];
    const { pages } = await lastValueFrom(monitor.crossref(`${site.url}/item`, { maxPages: 1000 }));
    expect(pages).toBeGreaterThanOrEqual(40);
    expect(pages).toBeLessThan(60);
  });

  it("stops when nobody listens", async () => {
    const [site, monitor] = [await endlessSite(), await testMonitor()];
    await firstValueFrom(monitor.crossref(`${site.url}/item`));
    await expect.poll(() => monitor.ingest([]).then(() => "free", String)).toBe("free");
    expect(site.requests.length).toBeLessThan(5);
  });
});

describe.each([
  ["alone", testMonitor],
  ["beside a watch that is still starting", watching],
])("%s", (_, open) => {
  it.each([
    ["is missing", { status: 404 }, /404/],
    ["is unreachable", (request) => void request.socket.destroy(), /connection|closed/i],
    ["has no text", "<html><body><img src=a.png></body></html>", /no text/],
    ["is a feed", rss([]), /a feed, not a page/],
  ])("says that an item %s, and is free for the next", async (_, page, message) => {
    const site = await serveSite({ "/bad": page, "/item": report(0) });
    const monitor = await open();
    await expect(lastValueFrom(monitor.crossref(`${site.url}/bad`))).rejects.toThrow(message);
    expect(await lastValueFrom(monitor.crossref(`${site.url}/item`))).toEqual({ results: [], pages: 0 });
  });

  it("says that robots.txt forbids an item", async () => {
    const site = await serveSite({ "/robots.txt": "User-agent: *\nDisallow: /", "/item": report(0) });
    await expect(lastValueFrom((await open()).crossref(`${site.url}/item`))).rejects.toThrow("robots.txt");
    expect(site.hits("/item")).toEqual([]);
  });
});

it("leaves a watch running, which goes on to announce news", async () => {
  const outlet = await serveOutlet();
  Object.assign(outlet.pages, { "/item": report(0, link("/linked", "Valdera")), "/linked": report(1) });
  const monitor = await watching(topicOn(outlet.feed));
  await settled(monitor);
  expect(urlsOf(await lastValueFrom(monitor.crossref(`${outlet.url}/item`)))).toEqual([`${outlet.url}/linked`]);
  const news = outlet.publish("news");
  await expect.poll(() => monitor.subjects("topic.matched")).toEqual([news]);
});

it("takes two cross-references of one item in turn, since they share a frontier", async () => {
  const site = await serveSite({ "/linked": report(1), "/other": offTopic("other") });
  site.pages["/item"] = report(0, link("/linked", "Valdera earthquake") + link("/other", "More"));
  const monitor = await watching({});
  const both = await Promise.all([1, 2].map(() => lastValueFrom(monitor.crossref(`${site.url}/item`))));
  expect(both.map(urlsOf)).toEqual([[`${site.url}/linked`], [`${site.url}/linked`]]);
  expect([site.hits("/item").length, site.hits("/linked").length]).toEqual([1, 1]);
});
