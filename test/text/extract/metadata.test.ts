import { describe, expect, test } from "vitest";
import { dateIn } from "../../../src/text/extract/dates.js";
import { read, STORY } from "./read.js";

const iso = (time) => time && new Date(time).toISOString().replace(/(T00:00)?:00\.000Z/, "");

test("the canonical address is made absolute", async () => {
  expect((await read('<link rel="Canonical" href="/a#b">')).canonical).toBe("https://www.ledger.example/a");
});

describe("dates", () => {
  test.each([
    ["2024-03-09T10:30:00.123+02:00", "2024-03-09T08:30:00.123Z"],
    ["2024-03-09 10:30", "2024-03-09T10:30"],
    ["Sat, 09 Mar 2024 10:30:00 GMT", "2024-03-09T10:30"],
    ["March 9th, 2024 at 1:30 p.m. EST", "2024-03-09T18:30"],
    ["20240309", "2024-03-09"],
    ["2024年3月9日", "2024-03-09"],
    ["25.03.2024", "2024-03-25"],
    ["03/25/2024", "2024-03-25"],
    ["03/04/2024", undefined],
    ["2024-02-30", undefined],
    ["0001-01-01T00:00:00Z", undefined],
    ["1970-01-01T00:00:00+01:00", undefined],
    ["Posted on 9 March 2024 by Ana, 3 comments", "2024-03-09"],
    ["Samstag, 9. März 2024, 10:30 Uhr", "2024-03-09T10:30"],
    ["9 de marzo de 2024", "2024-03-09"],
    ["yesterday", undefined],
  ])("%s", (written, expected) => {
    expect(iso(dateIn(written))).toBe(expected);
  });

  test.each([
    ["meta", '<meta property="article:published_time" content="2024-03-09"><time datetime="2020-01-01">'],
    ["JSON-LD that is not valid JSON", '<script type="application/ld+json">{"datePublished": "2024-03-09",}</script>'],
    ["a time element", "<p><time>9 March 2024</time></p>"],
  ])("from %s", async (_name, html) => {
    expect(iso((await read(html)).published)).toBe("2024-03-09");
  });

  test("from the address", async () => {
    expect(iso((await read(STORY, { url: "https://a.example/2024/03/09/cells" })).published)).toBe("2024-03-09");
  });

  test("a listing does not take the date of an item", async () => {
    expect((await read('<li><time datetime="2024-03-09">Saturday</time>'.repeat(5))).published).toBeUndefined();
  });
});

describe("language", () => {
  test("a long text outweighs a template's declaration", async () => {
    expect((await read(`<html lang="de">${STORY}`)).language).toBe("en");
  });

  test("the declaration decides for a short text", async () => {
    expect((await read('<html lang="de-AT"><p>Hotel Information')).language).toBe("de");
  });

  test("plain text is detected", async () => {
    const text = "Die Stadt hat ein Werk eröffnet, das Batterien für Fähren herstellt.";
    expect((await read(text, { type: "text/plain" })).language).toBe("de");
  });

  test("figures have none", async () => {
    expect((await read("12 34", { type: "text/plain" })).language).toBe("und");
  });
});

test.each([
  ["ru", "Опубликовано 5 ноября 2024 г."],
  ["pl-PL", "5 listopada 2024"],
  ["hu", "2024. november 5."],
  ["th", "วันที่ ๕ พ.ย. ๒๕๖๗"],
  ["ja", "公開日：令和6年11月5日"],
  ["ar", "٥ تشرين الثاني ٢٠٢٤"],
])("a page in %s is dated by %s", async (language, written) => {
  const { published } = await read(`<html lang="${language}"><p><time>${written}</time></p>`);
  expect(published).toBe(Date.UTC(2024, 10, 5));
});
