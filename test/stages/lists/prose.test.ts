import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MentionGraph } from "../../../src/stages/lists/ranking/mention-graph.js";
import { rank } from "../../../src/stages/lists/ranking/rank.js";
import { rankGraph } from "../../../src/stages/lists/ranking/ranking.js";
import { proseWrappers } from "../../../src/stages/lists/wrappers/prose.js";
import { itemKey } from "../../../src/text/lists/item.js";
import { extracted, SEEDS } from "./support.js";

function enumerated(text, seed, language = "en") {
  return proseWrappers({ text, language }, [seed])
    .filter(({ kind }) => kind === "enumeration")
    .map(({ mentions }) => mentions.map(({ item }) => item).join(" | "));
}

async function expanded(seeds, texts) {
  const graph = new MentionGraph();
  for (const [n, text] of texts.entries()) {
    graph.set({ url: `https://news.example/${n}`, wrappers: proseWrappers({ text, language: "en" }, seeds) });
  }
  const ranking = await rankGraph(graph, { given: new Set(seeds.map(itemKey)), rejected: new Set() }, async (request) =>
    rank(request),
  );
  return ranking.top(20);
}

const OPENINGS = [
  "Orders went to",
  "Analysts favour",
  "The fair drew",
  "Critics named",
  "The report covers",
  "Buyers chose",
];
const articles = (count, names) => OPENINGS.slice(0, count).map((opening) => `${opening} ${names} last week.`);

describe("an enumeration", () => {
  it.each([
    ["Makers such as Voltara, Ionhaven and Ampford Cells grew.", "Voltara", "Voltara | Ionhaven | Ampford Cells"],
    ["Both Voltara and Ionhaven, analysts say, will grow.", "voltara", "Voltara | Ionhaven"],
    ["It sued Voltara Inc., Ionhaven Corp <ION> and Lithora's owner.", "Voltara Inc", "Voltara | Ionhaven | Lithora"],
    ["Sens. Ada Quill of Maine, Bo Tarn (R-Utah) and Cy Marl voted no.", "Bo Tarn", "Ada Quill | Bo Tarn | Cy Marl"],
    ["He met Rep. Ada Quill, D-N.Y., and former Gov. Bo de Tarn.", "Ada Quill", "Ada Quill | Bo de Tarn"],
    ["It pits Bo Tarn and South Bend, Indiana, Mayor Cy Marl.", "Bo Tarn", "Bo Tarn | Cy Marl"],
    ["It pits Bo Tarn and former Housing and Urban Development Secretary Cy Marl.", "Bo Tarn", "Bo Tarn | Cy Marl"],
    ["Ada Bush spoke. It pits Tarn, Bush and Defense Secretary Cy Marl.", "Tarn", "Tarn | Bush | Cy Marl"],
    ["Crowds met in Portland, Oregon, Seattle and Gary, Ind., on Monday.", "Seattle", "Portland | Seattle | Gary"],
    ["Shoppers left Quill's, Tarn and Marl.", "Quill's", "Quill's | Tarn | Marl"],
    ["It buys from Ampford, Quill and Tarn, and Lithora.", "Quill and Tarn", "Ampford | Quill and Tarn | Lithora"],
    ["In Iowa, Quill and Tarn lead.", "Tarn", "Quill | Tarn"],
    ["It trades with France, the U.S. and the Bank of England.", "France", "France | U.S. | Bank of England"],
    [
      "The talks that began on Monday in the capital drew Ionhaven\nSystems and Voltara.",
      "Voltara",
      "Ionhaven Systems | Voltara",
    ],
    ["The mine yields copper, lead, iron ore and zinc concentrates.", "zinc", "copper | lead | iron ore | zinc"],
    ["Dazu kamen Finanzministerin Ada Quill, Bo Tarn sowie Cy Marl.", "Bo Tarn", "Ada Quill | Bo Tarn | Cy Marl", "de"],
    ["Il vend en France, en Italie et aux Pays-Bas.", "Italie", "France | Italie | Pays-Bas", "fr"],
    ["Elle réunit la France, l'Allemagne et l'Italie.", "Italie", "France | Allemagne | Italie", "fr"],
    ["Viajó por Chile, Perú y Costa Rica.", "Perú", "Chile | Perú | Costa Rica", "es"],
    ["В союз вошли Франция, Италия и Испания.", "Италия", "Франция | Италия | Испания", "ru"],
    ["航班飞往北京、上海、广州和深圳等城市。", "上海", "北京 | 上海 | 广州 | 深圳", "zh"],
    ["店は東京、大阪、名古屋などにある。", "大阪", "東京 | 大阪 | 名古屋", "ja"],
  ])("is read from %j", (text, seed, names, language = "en") => {
    expect(enumerated(text, seed, language)).toEqual([names]);
  });

  it.each([
    ["a clause", "He praised Voltara and attacked Bo Tarn.", "Voltara"],
    ["a comma alone", "After the suit by Voltara, Ionhaven fell.", "Voltara"],
    ["a word that opens a sentence", "Prices and Voltara were the talk of the day.", "Voltara"],
    ["a common word for a name", "She bought an apple, a pear and plums, or apple and cherry pie.", "Apple"],
  ])("is not %s", (_, text, seed) => {
    expect(enumerated(text, seed)).toEqual([]);
  });

  it("gives each name's place in the text, however long and odd that is", () => {
    const words = fc.constantFrom(
      "Voltara",
      "Bo Tarn",
      "Sen.",
      "and",
      ",",
      "of",
      "the",
      "(x)",
      "l'Italie",
      "\n\n",
      "上海、",
      "Inc",
      ";",
    );
    const property = fc.property(fc.array(words, { maxLength: 40 }), fc.constantFrom(0, 30_000), (parts, padding) => {
      const text = `${"so ".repeat(padding / 3)}\n\n${parts.join(" ").replaceAll(" ,", ",")}`;
      for (const { mentions } of proseWrappers({ text, language: "en" }, ["Voltara"])) {
        for (const { item, offset } of mentions)
          expect(text.slice(offset).replace(/\s+/g, " ").startsWith(item)).toBe(true);
      }
    });
    fc.assert(property, { seed: 2009, numRuns: 200 });
  });
});

describe("a list from prose", () => {
  it("is sure of a name after a few articles, but not after one, nor after its copies", async () => {
    const sentences = articles(4, "Voltara, Ionhaven and Lithora");
    const confidence = async (texts) => (await expanded(SEEDS, texts))[0].confidence;
    expect(await confidence(sentences)).toBeGreaterThan(0.5);
    expect(await confidence(sentences.slice(0, 1))).toBeLessThan(0.5);
    expect(await confidence(Array(10).fill(sentences[0]))).toBeLessThan(0.5);
  });

  it("grows from seeds that never meet", async () => {
    const items = await expanded(SEEDS, [...articles(2, "Voltara and Lithora"), ...articles(2, "Lithora or Ionhaven")]);
    expect(items.map(({ item }) => item)).toEqual(["Lithora"]);
  });

  it("doubts a name that mostly keeps other company", async () => {
    const texts = [...articles(4, "Voltara, Ionhaven and Lithora"), ...articles(4, "Voltara, Ionhaven and Brusk")];
    const others = `${articles(6, "Kelvey, Brusk and Dorn").join(" ")} ${articles(6, "Brusk, Pallin and Ostrey").join(" ")}`;
    const sure = async (some) =>
      (await expanded(SEEDS, some)).flatMap(({ item, confidence }) => (confidence >= 0.5 ? item : []));
    expect(await sure(texts)).toEqual(["Brusk", "Lithora"]);
    expect(await sure(texts.with(7, `${texts[7]} ${others}`))).toEqual(["Lithora"]);
  });

  it("finds a name by a context that it shares with the seeds", async () => {
    const texts = [
      "Sen. Ada Quill spoke. Sen. Cy Marl left.",
      "Sen. Bo Tarn agreed. Sen. Cy Marl did not. Gov. Di Lorn was away.",
    ];
    expect(await expanded(["Ada Quill", "Bo Tarn"], texts)).toMatchObject([
      { item: "Cy Marl", evidence: [{ kind: "context", wrapper: "Sen. [...]" }, { kind: "context" }] },
    ]);
  });

  it.each([
    ["Cy Marl", ["Marl"], ["Sen. Cy Marl", "Cy Marl"], "Cy Marl spoke. Orders went to Quill, Tarn and Marl."],
    ["General Cells", ["GC"], ["General Cells", "General Cells Corp"], "Orders went to Tarn, Quill and GC."],
    ["Britain", ["United Kingdom"], ["Britain", "Britain"], "Orders went to Tarn, Quill and the United Kingdom."],
    ["Cy O’Marl", ["Cy O'Marl"], ["Cy O’Marl", "Cy O’Marl"], "Orders went to Tarn, Quill and Cy O'Marl."],
  ])("has one row for %s", async (item, aliases, names, text) => {
    const texts = [...names.map((name, n) => `${OPENINGS[n + 1]} Quill, Tarn and ${name}.`), text];
    expect(await expanded(["Quill", "Tarn"], texts)).toMatchObject([{ item, aliases, pages: 3 }]);
  });

  it.each([
    ["West Virginia", "Virginia", "Orders went to Quill, Tarn and West Virginia. Buyers chose Quill and Virginia."],
    ["Equatorial Guinea", "Guinea", "Orders went to Quill, Equatorial Guinea, Tarn and Guinea."],
  ])("keeps %s apart from %s", async (long, short, text) => {
    expect((await expanded(["Quill", "Tarn"], [text])).map(({ item }) => item).sort()).toEqual([short, long].sort());
  });

  it.each([
    "Two firms grew. Both hired.\n\nVoltara\n\nIt sells cells. It is big.\n\nIonhaven\n\nWhat comes next\n\nNobody knows.\n",
    "It said the Voltara deal was off, and the Ionhaven deal too. Then the new deal, and the last deal, fell through.",
    '<p>It sued <a href="/1">Voltara</a> and then <a href="/2">Ionhaven</a> over <a href="/3">a patent</a>.</p>',
  ])("takes no scraps from the characters of %j", (source) => {
    expect(extracted(source, SEEDS)).toEqual([]);
  });
});
