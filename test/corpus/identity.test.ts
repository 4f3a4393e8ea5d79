import { describe, expect, it } from "vitest";
import { DocumentStore } from "../../src/corpus/document-store.js";
import { identify } from "../../src/corpus/identity.js";
import { fingerprintsOf } from "../../src/text/fingerprints.js";
import { packSource } from "../../src/text/packed-source.js";
import { scratchDatabase } from "../support/scratch.js";

const TEXT = "The cell kept nine tenths of its charge after 800 cycles.";
const STORY = "https://news.example/story";
const OTHER = "https://news.example/other";
const FEED = "https://news.example/feed.xml";
const { body } = fingerprintsOf("", TEXT);

/** The address of the document that the candidate is taken for, among stored ones that all have the same text. */
function identified(candidate, stored = [{ url: STORY, feed: FEED }]) {
  const database = scratchDatabase();
  const documents = new DocumentStore(database);
  database.write((tx) => {
    for (const [id, fields] of stored.entries()) {
      const document = { id, revision: id, aliases: [], fingerprints: fingerprintsOf("", TEXT), ...fields };
      documents.putRevision(tx, document, packSource(TEXT, { text: TEXT }));
    }
  });
  return identify(documents, { addresses: [OTHER], body, ...candidate })?.url;
}

const feed = (url, isStillListed) => ({ url, alsoLists: () => isStillListed });

it.each([
  ["its address, with other text", { addresses: [STORY], body: "other" }],
  ["its address with tracking parameters", { addresses: [`${STORY}?utm_source=a&fbclid=b`] }],
  ["a redirect to it", { addresses: ["https://short.example/x", STORY], body: "other" }],
  ["a canonical link to it and the same text", { canonical: STORY }],
  ["the same text taking its place in its feed", { feed: feed(FEED, false) }],
])("knows a document by %s", (_, candidate) => {
  expect(identified(candidate)).toBe(STORY);
});

it.each([
  ["the same text alone", {}],
  ["a parameter that may choose the page", { addresses: [`${STORY}?page=2`] }],
  ["a canonical link with other text", { canonical: STORY, body: "other" }],
  ["a canonical link from another site", { addresses: ["https://mirror.example/story"], canonical: STORY }],
  ["the same text beside it in its feed", { feed: feed(FEED, true) }],
  ["the same text in another feed", { feed: feed("https://news.example/sport.xml", false) }],
])("is not misled by %s", (_, candidate) => {
  expect(identified(candidate)).toBeUndefined();
});

it("knows the page that a stored one had named as canonical", () => {
  expect(identified({}, [{ url: STORY, canonical: OTHER }])).toBe(STORY);
});

it("takes a text that several entries share, such as a paywall notice, for no proof", () => {
  const stored = [STORY, `${STORY}-2`].map((url) => ({ url, feed: FEED }));
  expect(identified({ feed: feed(FEED, false) }, stored)).toBeUndefined();
});

describe("fingerprints", () => {
  it("see through a new headline, letter case and spacing", () => {
    const edited = fingerprintsOf("New | The Daily", `New\n\n${TEXT.toUpperCase().replaceAll(" ", "  ")}`);
    expect(edited.body).toBe(body);
    expect(edited.content).not.toBe(fingerprintsOf("", TEXT).content);
  });

  it("give one shape to texts that differ in their numbers", () => {
    const other = fingerprintsOf("", TEXT.replace("800", "1200"));
    expect(other.shape).toBe(fingerprintsOf("", TEXT).shape);
    expect(other.body).not.toBe(body);
  });

  it("identify nothing by a very short text", () => {
    expect(fingerprintsOf("A title", "Read more").body).toBeUndefined();
  });
});
