import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { fileNameOf } from "../../src/briefs/formats/file-name.js";
import { renderBrief } from "../../src/briefs/formats/formats.js";

/** A brief with `text` wherever crawled or typed text can stand. */
function briefWith(text, url = "https://wire.example/a_(b)") {
  const report = { url, title: text, source: "wire.example", date: "2026-03-02T10:00:00Z" };
  const story = {
    story: "1",
    title: text,
    language: "en",
    from: "2026-03-02",
    to: "2026-03-03",
    sources: 1,
    note: text,
  };
  const lines = [
    {
      under: text,
      parts: [
        { kind: "removed", text: "640" },
        { kind: "same", text: ` ${text}` },
      ],
    },
  ];
  return {
    title: text,
    note: text,
    warnings: [text],
    stories: [{ ...story, summary: [{ text, url }], reports: [report] }],
    total: 3,
    sections: [{ heading: "Edited pages", items: [{ title: text, url, text, lines }] }],
    leftOut: ["1 muted story"],
  };
}

const rendered = async (brief, format) => (await renderBrief(brief, format)).toString();
const wordPart = async (brief, name) => strFromU8(unzipSync(await renderBrief(brief, "docx"))[name]);
const tagsOf = (tree) => DomUtils.findAll(() => true, tree.children).map(({ name }) => name);
const count = (text, part) => text.split(part).length - 1;

const MARK_UP = '<script>|</p>|<w:p>|&amp;|&|"|*|__|`|[a](b)|![|]|#|1.|>|\\|~~|http://a.example|]]>|é| '.split("|");
const anyText = fc.array(fc.constantFrom(...MARK_UP), { minLength: 1 }).map((parts) => `${parts.join("").trim()}x`);
const RUNS = { seed: 18, numRuns: 25 };
const PLACES = 10;

test("Markdown links each sentence to its report, and counts what is left out", async () => {
  const markdown = await rendered(briefWith("Fire"), "md");
  expect(markdown).toContain(
    "### Fire\n\n2 – 3 March 2026 · 1 source · in the words of wire.example\n\nFire [\\[1\\]](https://wire.example/a_\\(b\\))\n",
  );
  expect(markdown).toContain("- Fire: ~~640~~ Fire\n");
  expect(markdown).toMatch(/Left out: 2 more stories; 1 muted story\.\n$/);
});

test("in Markdown, no text adds mark-up", async () => {
  const marksOf = (markdown) => markdown.replace(/\\./g, "%").match(/[*_`[\]<~]|&\w+;|:\/\/|^(?:#+|>|-|\d+\.) /gm);
  const plain = marksOf(await rendered(briefWith("x"), "md"));
  const property = fc.asyncProperty(anyText, async (text) => {
    const markdown = await rendered(briefWith(text), "md");
    expect(marksOf(markdown)).toEqual(plain);
    expect(count(markdown.replace(/\\(.)/g, "$1"), text)).toBeGreaterThanOrEqual(PLACES);
  });
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

test.each([
  ["HTML", async (brief) => parseDocument(await rendered(brief, "html"))],
  ["Word", async (brief) => parseDocument(await wordPart(brief, "word/document.xml"), { xmlMode: true })],
])("in %s, no text adds an element", async (_, treeOf) => {
  const plain = tagsOf(await treeOf(briefWith("x")));
  const property = fc.asyncProperty(anyText, async (text) => {
    const tree = await treeOf(briefWith(text));
    expect(tagsOf(tree)).toEqual(plain);
    expect(count(DomUtils.textContent(tree), text)).toBeGreaterThanOrEqual(PLACES);
  });
  await fc.assert(property, RUNS);
});

test("the HTML page loads nothing", async () => {
  expect(await rendered(briefWith("Fire"), "html")).not.toMatch(/<(?:script|link|img)|src=|url\(|@import/);
});

test("Word links to the report, and gets no character that XML forbids", async () => {
  const brief = briefWith("a\0b\ud800c\uffffd");
  expect(await wordPart(brief, "word/_rels/document.xml.rels")).toContain('Target="https://wire.example/a_(b)"');
  expect(await wordPart(brief, "word/document.xml")).toContain("a b c d");
});

test.each(["md", "html", "txt"])("%s links only to the web, and cannot steer a terminal", async (format) => {
  const text = await rendered(briefWith("a\x1b[2Jb", "javascript:alert(1)"), format);
  expect(text).not.toContain("javascript:");
  expect(text).not.toContain("\x1b");
});

test("a file is named by the title and the last day", () => {
  expect(fileNameOf({ title: "../Färjor: news", to: "2026-03-02" }, "md")).toBe("Färjor-news-2026-03-02.md");
});
