import { describe, expect, it, vi } from "vitest";
import { packSource } from "../../src/text/packed-source.js";
import { Threads } from "../../src/workers/threads.js";
import { testMonitor } from "../support/monitor.js";
import { prose } from "../support/news.js";
import { article } from "../support/site.js";

const URL = "https://news.example/cells";
const CONFIG = { topics: { cells: { query: "sodium" } } };
const html = article("Sodium cells go to sea", ["The sodium cell is made of sodium and little else.", prose("cells")]);

/** A store that has the page as an earlier release might have read it, opened again. */
async function storeThatRead(title, text) {
  const earlier = await testMonitor(CONFIG);
  const { run } = Threads.prototype;
  const spy = vi.spyOn(Threads.prototype, "run").mockImplementation(async function (name, input, ...rest) {
    if (name !== "analyse") return run.call(this, name, input, ...rest);
    const [task, settings] = input;
    const asRead = { ...task, content: { raw: { ...task.content.raw, body: article(title, text) } } };
    return { ...(await run.call(this, name, [asRead, settings], ...rest)), packedSource: packSource(html, { text }) };
  });
  await earlier.ingestRows([{ url: URL, html }]);
  spy.mockRestore();
  await earlier.close();
  return testMonitor(CONFIG, earlier.data);
}

describe("a stored page that is now read better", () => {
  it.each([
    [
      "no second alert",
      "Sodium cells go to sea, says the Daily",
      `Sodium cells, by a sodium maker. ${prose("cells")}`,
      1,
    ],
    ["no late alert", "News", prose("cells"), 0],
  ])("gives %s and no other document when it comes again", async (_, title, text, alerts) => {
    const monitor = await storeThatRead(title, text);
    const [events, documents] = [monitor.logged(), monitor.documents()];
    expect(documents).toMatchObject([{ title, text }]);
    expect(monitor.logged("topic.matched")).toHaveLength(alerts);

    await monitor.ingestRows([{ url: URL, html }]);
    expect([monitor.logged(), monitor.documents()]).toEqual([events, documents]);
  });

  it.each([
    ["its source", { html: html.replace("little else", "salt") }, "Sodium cells go to sea"],
    ["the title in its row", { html, title: "Sodium at sea" }, "Sodium at sea"],
  ])("is read anew once %s changes", async (_, row, title) => {
    const monitor = await storeThatRead("News", prose("cells"));
    await monitor.ingestRows([{ url: URL, ...row }]);
    expect(monitor.documents()).toMatchObject([{ title, text: expect.stringContaining("The sodium cell") }]);
  });
});

describe("a page that names a stored one as canonical", () => {
  const naming = (page) => page.replace("<title>", `<link rel="canonical" href="${URL}"><title>`);

  it("is that document, however an earlier release read it", async () => {
    const monitor = await storeThatRead("News", prose("other"));
    await monitor.ingestRows([{ url: `${URL}/print`, html: naming(html) }]);
    expect(monitor.documents()).toMatchObject([{ url: URL, aliases: [`${URL}/print`] }]);
  });

  it("is a document of its own if it has other words", async () => {
    const monitor = await storeThatRead("News", prose("other"));
    await monitor.ingestRows([{ url: `${URL}/wind`, html: naming(article("Wind at sea", [prose("wind")])) }]);
    expect(monitor.documents()).toHaveLength(2);
  });
});
