import { describe, expect, test } from "vitest";
import { testMonitor } from "../../support/monitor.js";
import { read, STORY } from "./read.js";

const ARTICLE = '<meta property="og:type" content="article">';
const TEXT = STORY + STORY;
const page = (line, head = "") => `${head}<title>Cells</title><div><h1>Cells</h1>${line}${TEXT}</div>`;
const dayOf = async (html, url) => {
  const { published } = await read(html, { url });
  return published && new Date(published).toISOString().slice(0, 10);
};

describe("a page is dated by", () => {
  test.each([
    ["en", "By Ana Berg | March 9, 2024 | 4 min read"],
    ["en", "Last updated on 2 May 2024</p><p>Published on 9 March 2024"],
    ["en-GB", "09/03/2024"],
    ["de", "Veröffentlicht am 09.03.24"],
    ["de", `Kiel, 9. März 2024 – ${"Das Werk am Hafen ist eröffnet. ".repeat(8)}`],
    ["fr", "Publié le 09/03/2024 à 10h30"],
    ["es", "sábado, 9 de marzo de 2024"],
    ["ru", "9 марта 2024, 10:30"],
    ["ja", "2024年3月9日"],
  ])("a line under its headline, in %s: %s", async (language, line) => {
    expect(await dayOf(page(`<p>${line}</p>`, `<html lang="${language}">`))).toBe("2024-03-09");
  });

  test.each([
    ["a line above its headline", `<title>Cells</title><div><p>9 March 2024</p><h1>Cells</h1>${TEXT}</div>`],
    ["a line under its text", `${page("")}<p>Posted on 9 March 2024 in Harbour</p>`],
    [
      "its own line, and not a teaser's time",
      `${page("<p>9 March 2024</p>", ARTICLE)}<p><time datetime="2024-06-01"></time>`,
    ],
    ["a meta element of another name", page("", '<meta name="cms:publicationDate" content="2024-03-09">')],
    ["a date as Java prints it", page("", '<meta name="date" content="Sat Mar 09 15:49:07 CET 2024">')],
    ["its canonical address", page("", '<link rel="canonical" href="/20240309/cells">')],
  ])("%s", async (_name, html) => expect(await dayOf(html)).toBe("2024-03-09"));

  test("the first post of a thread", async () => {
    const posts = ["2024-03-09", "2024-03-10", "2024-04-01"].map(
      (day) => `<div><time datetime="${day}"></time>${STORY}</div>`,
    );
    expect(await dayOf(posts.join(""), "https://boats.example/forum/12")).toBe("2024-03-09");
  });
});

describe("a page is not dated by", () => {
  const items = [1, 2, 3]
    .map((day) => `<div class="item"><p class="date">${day} March 2024</p>${STORY}</div>`)
    .join("");

  test.each([
    ["a sentence", page("<p>The plant opens on 9 March 2024.</p>")],
    ["an announcement", page("<p>The results will be published on 9 March 2024</p>")],
    ["a deadline", page('<p class="date">Deadline: 9 March 2024</p>')],
    ["a deadline in German", page("<p>Bewerbungsfrist: 09.03.2024</p>")],
    ["a deadline whose label is a block of its own", page("<dl><dt>Closing date</dt><dd>9 March 2024</dd></dl>")],
    ["the days of an event", page("<p>7 – 9 March 2024</p>")],
    ["the hours of an event", page("<p>9 March 2024, 19:00–21:00</p>")],
    [
      "the day of a declared event",
      page("<p>9 March 2024</p>", '<script type="application/ld+json">{"@type":"MusicEvent"}</script>'),
    ],
    ["a deadline in a time element", page('<p>Deadline: <time datetime="2024-03-09">9 March 2024</time></p>')],
    ["the last change of an article", page('<p>Updated <time datetime="2024-03-09">9 March 2024</time></p>', ARTICLE)],
    ["a version number", page("<p>Version 10.12.14.2</p>")],
    ["a day and month that may be either way round", page("<p>03/09/2024</p>", '<html lang="en-US">')],
    ["a short year that may come first", page("<p>24.03.09</p>", '<html lang="ko">')],
    ["the last change of a standing page", page("<p>Last updated: 9 March 2024</p>")],
    ["today's date in the banner", `<header><p>Saturday, 9 March 2024</p></header>${page("")}`],
    ["the first item of a listing", `<title>News</title><h1>News</h1>${items}`],
    [
      "a reader's comment",
      `${page("", ARTICLE)}<div class="comments"><time datetime="2024-03-09">9 March 2024</time></div>`,
    ],
    ["a bare date on a page without prose", "<title>Concert</title><h1>Concert</h1><p>9 March 2024</p><p>$20</p>"],
    [
      "a day after its last change",
      page("<p>9 March 2024</p>", '<meta property="article:modified_time" content="2024-01-05">'),
    ],
  ])("%s", async (_name, html) => expect(await dayOf(html)).toBeUndefined());

  test("a day outside the month in its address", async () => {
    expect(await dayOf(page("<p>9 March 2024</p>"), "https://a.example/2023/11/cells")).toBeUndefined();
  });

  test("an unlabelled day in a calendar of events", async () => {
    const url = "https://a.example/veranstaltungen/cells";
    expect(await dayOf(page("<p>9 March 2024</p>"), url)).toBeUndefined();
    expect(await dayOf(page("<p>9 March 2024</p><p>Published on 2 January 2024</p>"), url)).toBe("2024-01-02");
  });

  test("a day that is still to come", async () => {
    const monitor = await testMonitor();
    const years = [2024, new Date().getFullYear() + 2];
    await monitor.ingestRows(
      years.map((year) => ({ url: `https://a.example/${year}`, html: page(`<p>9 March ${year}</p>`) })),
    );
    expect(monitor.logged("document.added").map(({ data }) => data.published?.slice(0, 4))).toEqual([
      "2024",
      undefined,
    ]);
  });

  test("a number in its address", async () => {
    expect(await dayOf(page(""), "https://a.example/cells-20240309.html")).toBeUndefined();
  });
});
