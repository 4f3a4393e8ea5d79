import { expect, test } from "vitest";
import { documentsNamed } from "../../../src/app/queries/meant-address.js";
import { runCommand } from "../../support/cli.js";
import { prose } from "../../support/news.js";
import { served } from "./support.js";

const QUAKE = "https://www.news.example/World/quake";
const STORED = [
  QUAKE,
  "http://old.example/report/",
  "https://shop.example/item?id=1&size=2",
  "https://wiki.example/Mercury_(planet)",
  "https://wiki.example/Mercury_",
  "https://wiki.example/Acme_Inc.",
  "https://wiki.example/Acme_Inc",
  "https://blog.example/%d0%bc%d0%b8%d1%80",
  "https://status.example/",
  "https://status.example/#entry-1a2b",
  "https://two.example/page",
  "https://www.two.example/page/",
  "urn:report:7",
];

async function store() {
  const server = await served({ topics: { all: { query: "report" } } });
  await server.monitor.ingestRows(STORED.map((url, at) => ({ url, title: `Report ${at}`, text: prose(`row${at}`) })));
  const { documents } = server.monitor.views.corpus;
  return { ...server, named: (typed) => [...documentsNamed(documents, typed).values()].map(({ url }) => url) };
}

test("a stored document is found under any usual form of its address, and no other is", async () => {
  const { named } = await store();
  for (const url of STORED) for (const typed of [url, `<${url}>`, ` (${url}). `]) expect(named(typed)).toEqual([url]);
  const forms = {
    [QUAKE]: [
      "news.example/World/quake",
      "HTTP://NEWS.Example:80/World/quake/",
      "https://www.news.example./World/quake?utm_source=mail&smid=tw-share#comments",
      `[the quake](${QUAKE})`,
      `“${QUAKE}”,`,
      `("${QUAKE}")`,
      `${QUAKE}).`,
      "//news.example/World/quake",
      `https://www.google.com/url?rct=j&url=${QUAKE}&ct=ga`,
      `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(`${QUAKE}?utm_source=mail`)}&data=05`,
      `<${QUAKE}`,
      `\u200b${QUAKE}\n`,
      "https:// www.news.example/World/ quake",
      "https://www.news.example/World/qu\nake",
    ],
    "http://old.example/report/": ["old.example/report", "https://www.old.example/report#top"],
    "https://shop.example/item?id=1&size=2": ["shop.example/item/?size=2&fbclid=x&id=1"],
    "https://wiki.example/Mercury_(planet)": ["wiki.example/Mercury_(planet)", "wiki.example/Mercury_(planet))."],
    "https://wiki.example/Acme_Inc.": ["http://wiki.example/Acme_Inc."],
    "https://blog.example/%d0%bc%d0%b8%d1%80": ["blog.example/мир"],
    "https://status.example/": ["status.example", "status.example#top"],
    "https://status.example/#entry-1a2b": ["http://www.status.example#entry-1a2b"],
  };
  for (const [url, typed] of Object.entries(forms)) for (const one of typed) expect(named(one), one).toEqual([url]);
  for (const other of [
    "news.example/world/quake",
    "news.example/World",
    `https://checker.example/url?url=${QUAKE}`,
    "news.example:8080/World/quake",
    "eu.news.example/World/quake",
    `${QUAKE}?page=2`,
    "shop.example/item?id=2&size=2",
    "shop.example/item",
    "status.example/#entry-ffff",
    "status.example/#/incident/4",
    "quake",
    "",
  ])
    expect(named(other), other).toEqual([]);
});

test("the API, the library and the commands all take such a form", async () => {
  const { monitor, get, send } = await store();
  const typed = " <HTTP://News.example/World/quake/?utm_medium=x#top> ";
  const query = new URLSearchParams({ url: typed });
  expect(await get(`/document?${query}`)).toMatchObject({ url: QUAKE });
  expect(await get(`/crossref?${query}`)).toMatchObject({ status: 200 });
  expect(await send("POST", "/feedback", { url: typed, topic: "all", verdict: "relevant" })).toMatchObject({
    status: 200,
  });
  expect(await monitor.unmark(typed, { topic: "all" })).toMatchObject({ topics: ["all"] });
  await expect(monitor.mark("status.example/#entry-ffff", "relevant")).rejects.toMatchObject({
    code: "unknown-document",
  });
  for (const command of [["diff"], ["stories"], ["crossref", "--offline"]]) {
    const { code, stdout, stderr } = await runCommand([...command, typed, "--data", monitor.data]);
    expect([code, stdout + stderr], command[0]).toEqual([0, expect.stringContaining(QUAKE)]);
  }
});

test("a form that fits two different documents is refused with both", async () => {
  const { get } = await store();
  expect(await get("/document?url=http://two.example/page/")).toMatchObject({
    status: 400,
    code: "ambiguous-address",
    error: expect.stringContaining("https://two.example/page or https://www.two.example/page/"),
  });
});
