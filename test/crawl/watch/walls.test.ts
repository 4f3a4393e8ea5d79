import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../src/core/time.js";
import { onTopic, prose, serveOutlet, topicOn } from "../../support/news.js";
import { article } from "../../support/site.js";
import { everyMinute, virtualWatch } from "./virtual-watch.js";

const ENTRIES = [
  ["Veltrane opens its pilot line", "The maker's solid-state battery goes to carmakers in June, its founder says."],
  ["Harbour ferries go electric", "Three boats will carry a solid-state battery across the sound next spring."],
  ["Recyclers brace for new cells", "Nobody yet knows how to take a solid-state battery apart at a profit."],
];
const POLISH =
  "Zanim przejdziesz dalej, prosimy o zgodę na przetwarzanie danych przez nas i naszych partnerów. ".repeat(20);

async function watchEntries(pageOf, entries = ENTRIES, others = {}) {
  const outlet = await serveOutlet();
  Object.assign(outlet.pages, others);
  const watch = virtualWatch({ ...topicOn(outlet.feed), ...everyMinute });
  await watch.pass();
  const urls = entries.map(([title, summary], n) =>
    outlet.publish(`a${n}`, pageOf(title, summary, n), { title, summary }),
  );
  await watch.pass(5 * MINUTE);
  const documents = watch.documents().sort((a, b) => a.url.localeCompare(b.url));
  return { outlet, watch, urls, documents };
}

describe("what a feed says is kept, and matched", () => {
  const toGate = (_title, _summary, n) => ({ status: 302, headers: { location: `/brama?powrot=/a${n}` } });
  it.each([
    ["a consent wall", () => article("Before you continue", "We use cookies. Choose Accept all or Reject all.")],
    ["a paywall", (title) => article(title, "Subscribe to keep reading. Already a subscriber? Sign in.")],
    ["a call for JavaScript", () => "<title>App</title><p>Please turn on JavaScript to use this site.</p>"],
    ["a wall in a language that has no rule", () => article("Prywatność", POLISH)],
    ["a teaser in such a language", (title) => article(title, "Tilaa lehti ja jatka lukemista.")],
    ["a long wall under the article's own headline", (title) => article(title, POLISH)],
    ["a redirect to such a wall", toGate, { "*": article("Prywatność", POLISH) }],
    [
      "a redirect to the front page",
      () => ({ status: 302, headers: { location: "/" } }),
      { "/": article("Home", prose("home")) },
    ],
  ])("behind %s", async (_, pageOf, others) => {
    const { watch, outlet, urls, documents } = await watchEntries(pageOf, ENTRIES, others);
    expect(watch.news().map(({ topics }) => topics)).toEqual(Array(3).fill(["batteries"]));
    expect(documents.map(({ url, title, aliases }) => [url, title, aliases])).toEqual(
      ENTRIES.map(([title], n) => [urls[n], title, []]),
    );
    const summaries = documents.filter(({ isSummary }) => isSummary);
    expect(summaries).toHaveLength(3);
    for (const { text } of summaries) expect(ENTRIES.map(([, summary]) => summary)).toContain(text);
    expect(watch.source(outlet.feed).entries).toMatchObject({ matched: 3, retrying: summaries.length });
  });

  it("where a whole page lacks the words", async () => {
    const { watch, documents } = await watchEntries((title) => article(title, [title, prose(title)]));
    expect(watch.news().map(({ topics }) => topics)).toEqual(Array(3).fill(["batteries"]));
    expect(documents).toMatchObject(Array(3).fill({ isSummary: false, text: expect.not.stringContaining("battery") }));
  });

  it("with what a marked paywall shows of the article", async () => {
    const head = '<script type="application/ld+json">{"isAccessibleForFree":"False"}</script>';
    const { documents } = await watchEntries((title, summary) => article(title, [summary, prose(title)], { head }));
    expect(documents[0]).toMatchObject({ isSummary: true, text: `${ENTRIES[0][1]}\n\n${prose(ENTRIES[0][0])}` });
  });
});

it("takes a notice for the page where that is what the feed announces", async () => {
  const notice = ["Service unavailable", "The booking system is down for maintenance until noon on Friday."];
  const { documents } = await watchEntries((title, summary) => article(title, summary), [notice]);
  expect(documents).toMatchObject([{ isSummary: false }]);
});

it("takes a page for itself where its entry says next to nothing", async () => {
  const { documents } = await watchEntries(() => onTopic("whole"), [["Big news", "Read on."]]);
  expect(documents).toMatchObject([{ isSummary: false, title: "Solid-state battery whole" }]);
});

describe("a word that only the page has is matched", () => {
  const words = `A solid-state battery is named only here. The solid-state battery is new. ${prose("rest")}`;
  const [title, summary] = ["Senate passes budget", "The Senate passed the budget on Tuesday by 52 votes to 48."];
  it.each([
    ["beside a much longer entry", prose("long").repeat(12), [words], true],
    [
      "after a plea to subscribe",
      summary,
      [summary, "Already a subscriber? Sign in for our newsletter.", words],
      false,
    ],
    ["in the paragraph of such a plea", summary, [`${words} Subscribe to keep reading.`], true],
    [
      "beside a quoted check for robots",
      "Customers should take care this week.",
      [`"Unusual activity from your account", it says. ${words}`],
      false,
    ],
  ])("%s", async (_, said, paragraphs, isSummary) => {
    const { documents } = await watchEntries(() => article(title, paragraphs), [[title, said]]);
    expect(documents).toMatchObject([{ isSummary, text: expect.stringContaining(words) }]);
  });
});

it.each([
  ["a wall", () => article("Prywatność", POLISH)],
  ["a shell", (title) => article(title, "Bitte aktivieren Sie JavaScript, um diese Seite zu nutzen.")],
])("keeps the title of a bare entry behind %s in another language, until the article comes", async (_, wallOf) => {
  const [[title, text]] = ENTRIES;
  let visits = 0;
  const page = () => (visits++ === 0 ? wallOf(title) : article(title, [title, text, prose(title)]));
  const { watch, documents } = await watchEntries(() => page, [[title, ""]]);
  expect(watch.news()).toMatchObject([{ title }]);
  // A page that follows its stand-in is no edit.
  expect(watch.tables.journal.get(1)).toMatchObject({ standIn: true });
  expect(documents).toMatchObject([{ isSummary: false }]);
});

it("takes a short list under its entry's headline for the page, so that lists can learn from its markup", async () => {
  const list = "<ul><li>Voltara</li><li>Ionforge</li><li>Cellmere</li><li>Ferrolux</li></ul>";
  const pageOf = (title) => `<title>${title}</title><article><h1>${title}</h1>${list}</article>`;
  const { documents } = await watchEntries(pageOf, [["Who makes a solid-state battery", ""]]);
  expect(documents.map(({ isSummary }) => Boolean(isSummary))).toEqual([false]);
});

describe("the health of a source", () => {
  const ten = [..."abcdefghij"].map((name) => [`Report ${name}x from the town hall`, prose(`of ${name}`)]);
  const plea = "Jetzt weiterlesen mit Plus. Sie sind bereits Abonnent?";
  const licence = "Permanent link. This work may be copied and shared, but not sold. ".repeat(4);
  const head = '<script type="application/ld+json">{"isAccessibleForFree":false}</script>';
  it.each([
    ["teasers in another language", (title, summary) => article(title, [summary, plea]), "degraded", 0],
    ["a wall under each headline", (title) => article(title, ['<img src="/logo.png">', licence]), "degraded", 0],
    ["pictures", (title, _, n) => article(title, [`<img src="/${n}.png">`, licence]), "ok", 10],
    ["short posts with a footer", (title, summary) => article(title, [summary, "Posted by the town clerk."]), "ok", 10],
    [
      "briefs that are marked as paid for",
      (title, summary) => article(title, Array(5).fill(summary), { head }),
      "ok",
      10,
    ],
  ])("with %s", async (_, pageOf, state, read) => {
    const { watch, outlet } = await watchEntries(pageOf, ten);
    expect(watch.source(outlet.feed)).toMatchObject({ state, entries: { read } });
    expect(watch.logged("source.degraded")).toHaveLength(Number(state === "degraded"));
  });
});
