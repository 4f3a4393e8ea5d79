import { describe, expect, it } from "vitest";
import { testMonitor } from "../support/monitor.js";

const SITE = "https://shop.example";
const TEXT =
  "The maker is recalling this product. Customers may return it to any branch, and will get their money back.";

const page = (path, title, canonical) => ({
  url: SITE + path,
  html: `<title>${title}</title><link rel="canonical" href="${canonical}"><article><h1>${title}</h1><p>${TEXT}</p></article>`,
});

async function stored(...rows) {
  const monitor = await testMonitor({ topics: { recalls: { query: "recall" } } });
  for (const row of rows) await monitor.ingestRows([row]);
  return { titles: monitor.documents().map(({ title }) => title), edits: monitor.logged("document.changed").length };
}

describe("pages with one text", () => {
  it.each(["/", "/recalls"])("stay apart under their own headlines, though all name %s", async (canonical) => {
    const titles = ["Recall of kettle K1", "Recall of kettle K2", "Recall of a bicycle"];
    expect(await stored(...titles.map((title, at) => page(`/${at}`, title, canonical)))).toEqual({ titles, edits: 0 });
  });

  it("stay apart from a front page that shows the same text", async () => {
    const { titles } = await stored(page("/", "Recall of a kettle", "/"), page("/1", "Recall of a bicycle", "/"));
    expect(titles).toEqual(["Recall of a kettle", "Recall of a bicycle"]);
  });

  const article = page("/kettle", "Recall of a kettle", "/kettle");
  const print = page("/print/kettle", "Print: Recall of a kettle", "/kettle");
  const mobile = page("/amp/kettle", "Recall of a kettle", "/kettle");

  it.each([
    ["an article and its print version", [article, print, print, article], "Recall of a kettle"],
    ["the same in the other order", [print, article, print], "Print: Recall of a kettle"],
    ["two forms of an article that is not stored", [mobile, print], "Recall of a kettle"],
  ])("are one document without an edit: %s", async (_, rows, title) => {
    expect(await stored(...rows)).toEqual({ titles: [title], edits: 0 });
  });

  it("still show a new headline at the document's own address", async () => {
    const edited = page("/kettle", "Recall of all kettles", "/kettle");
    expect(await stored(article, print, edited)).toEqual({ titles: ["Recall of all kettles"], edits: 1 });
  });
});
