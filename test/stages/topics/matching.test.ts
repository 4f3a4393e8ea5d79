import { describe, expect, it } from "vitest";
import { testMonitor } from "../../support/monitor.js";
import { CARS, CATS, row } from "./rows.js";

async function matched(topic, rows) {
  const monitor = await testMonitor({ topics: { only: topic } });
  await monitor.ingestRows(rows);
  const urls = monitor.subjects("topic.matched");
  return rows.filter(({ url }) => urls.includes(url)).map(({ title }) => title);
}

describe("a topic's query", () => {
  it("matches any form of its words, and names them as the document writes them", async () => {
    const monitor = await testMonitor({ topics: { cells: { query: "solid-state battery" } } });
    await monitor.ingestRows([row("Solid state batteries ship", "The first solid state batteries left the plant.")]);
    const [{ data }] = monitor.logged("topic.matched");
    expect(data.topic).toBe("cells");
    expect(data.terms.map((term) => term.toLowerCase()).sort()).toEqual(["batteries", "solid state"]);
  });

  it("needs both of two words", async () => {
    const rows = [row("Harbour", "The harbour was dredged."), row("Both", "The harbour crane was mended.")];
    expect(await matched({ query: "harbour crane" }, rows)).toEqual(["Both"]);
  });

  it("takes the words of a name for one, and counts all that it names", async () => {
    const monitor = await testMonitor({ topics: { only: { query: "hong kong protests" } } });
    await monitor.ingestRows([
      row("Shares rise", "Shares in Hong Kong rose. The exchange of Hong Kong closed early."),
      row(
        "Streets closed",
        "Protests filled Hong Kong. Police in Hong Kong expect more protests, and protests at night.",
      ),
    ]);
    expect(monitor.logged("topic.matched").map(({ data }) => [data.title, data.reason])).toEqual([
      ["Streets closed", expect.stringMatching(/mentions protests and Hong Kong 5 times in all\.$/i)],
    ]);
  });

  it("takes quoted words only side by side", async () => {
    const rows = [row("Apart", "The ion trap held no sodium."), row("Joined", "A sodium ion cell was tested.")];
    expect(await matched({ query: '"sodium ion"' }, rows)).toEqual(["Joined"]);
  });

  it("matches any one alternative", async () => {
    const rows = [row("A", "Otters returned."), row("B", "A beaver built a dam."), row("C", "A fox ran by.")];
    expect(await matched({ query: "otter, beaver" }, rows)).toEqual(["A", "B"]);
  });

  it("rules out a word to avoid", async () => {
    expect(await matched({ query: "jaguar -dealers" }, [CATS[0], CARS[0]])).toEqual([CATS[0].title]);
  });

  it("passes over one mention in a long text", async () => {
    const text = `${"The council met and talked about roads, schools and the budget. ".repeat(300)}An otter was seen.`;
    expect(await matched({ query: "otter" }, [row("Minutes", text)])).toEqual([]);
  });

  it("reads Japanese, which has no spaces", async () => {
    const rows = [
      row("全固体電池の量産", "新しい全固体電池の量産が来年から始まると発表された。"),
      row("天気", "明日は全国で雨が降るでしょう。"),
    ];
    expect(await matched({ query: "全固体電池" }, rows)).toEqual(["全固体電池の量産"]);
  });

  it("is refused if it has no word to look for", async () => {
    const monitor = await testMonitor({ topics: { none: { query: "?!" } } });
    await expect(monitor.ingestRows([])).rejects.toThrow(/no word to look for/);
  });

  it("announces a document once, whatever its later versions", async () => {
    const monitor = await testMonitor({ topics: { cats: { query: "jaguar" } } });
    await monitor.ingestRows([CATS[0], { ...CATS[0], text: `${CATS[0].text} A second jaguar followed.` }]);
    expect(monitor.subjects("topic.matched")).toEqual([CATS[0].url]);
  });
});

describe("a topic of example pages", () => {
  it("matches what is like them, but does not announce the examples", async () => {
    const titles = await matched({ examples: [CATS[0].url] }, [CATS[0], CARS[1], CATS[2]]);
    expect(titles).toEqual([CATS[2].title]);
  });
});
