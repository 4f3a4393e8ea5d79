import { expect, it } from "vitest";
import { LinkDatabase } from "../../src/corpus/link-database.js";
import { ContextGraph, LAYERS } from "../../src/crawl/priority/context-graph.js";
import { unitVector } from "../../src/crawl/priority/id-vector.js";
import { linkId } from "../../src/text/link-key.js";
import { termId } from "../../src/text/terms/term-id.js";
import { scratchDatabase } from "../support/scratch.js";

const urlOf = (document) => `https://site.example/${document}`;
const idsOf = (documents) => Float64Array.from(documents.map(urlOf), linkId);
const vectorOf = (words) => unitVector(words.map(termId));

function item(document, words, labels = []) {
  return { document, address: linkId(urlOf(document)), labels: vectorOf(labels), vector: vectorOf(words.split(" ")) };
}

function crawled() {
  const database = scratchDatabase();
  const [links, items] = [new LinkDatabase(database), new Map()];
  const web = { parentsOf: (document) => links.inlinksOf(urlOf(document)), itemOf: (document) => items.get(document) };
  const graph = new ContextGraph(web);
  const visit = (page, to = [], isRelevant = false) => {
    items.set(page.document, page);
    database.write((tx) => links.put(tx, page.document, idsOf(to)));
    graph.add(page, isRelevant, idsOf(to));
  };
  return { graph, visit, links, web };
}

function chain() {
  const web = crawled();
  web.visit(item(1, "portal weather"), [2]);
  web.visit(item(2, "university campus"), [3]);
  web.visit(item(3, "department staff", ["research"]), [4]);
  web.visit(item(4, "sodium cathode"), [], true);
  return web;
}

it("places the pages on the way to a relevant one by their distance from it", () => {
  const { graph } = chain();
  expect([4, 3, 2, 1].map((document) => graph.layerOf(document))).toEqual([0, 1, 2, LAYERS]);
});

it("places a page that links to a known member", () => {
  const { graph, visit } = chain();
  visit(item(5, "blogroll"), [2, 4]);
  expect(graph.layerOf(5)).toBe(1);
});

it("moves a page and its terms when a shorter path is found", () => {
  const { graph, visit } = crawled();
  visit(item(1, "university campus"), [2, 4]);
  visit(item(2, "department staff"), [3]);
  visit(item(3, "sodium cathode"), [], true);
  expect(graph.predict(item(9, "campus")).layer).toBe(2);
  visit(item(4, "sodium anode"), [], true);
  expect(graph.predict(item(9, "campus")).layer).toBe(1);
});

it("predicts a layer by the cosine of terms, or by its mean with that of labels", () => {
  const { graph } = chain();
  expect(graph.predict(item(9, "department lunch"))).toEqual({ layer: 1, likeness: expect.closeTo(0.5) });
  expect(graph.predict(item(9, "department lunch", ["research"]))).toEqual({
    layer: 1,
    likeness: expect.closeTo(0.75),
  });
  expect(graph.predict(item(9, "football"))).toEqual({ layer: LAYERS, likeness: 0 });
});

it("is the same after it has been saved", () => {
  const { graph, web } = chain();
  const restored = new ContextGraph(web, structuredClone(graph.save()));
  expect(restored.layerOf(3)).toBe(1);
  expect(restored.predict(item(9, "campus"))).toEqual({ layer: 2, likeness: expect.closeTo(Math.SQRT1_2) });
});

it("keeps inlinks as the inverse of outlinks when a page changes", () => {
  const { visit, links } = chain();
  visit(item(1, "portal"), [3]);
  expect(links.outlinksOf(1)).toEqual(idsOf([3]));
  expect(links.inlinksOf(urlOf(2))).toEqual([]);
  expect(links.inlinksOf(`${urlOf(3)}?utm_source=mail`)).toEqual([1, 2]);
});

it("reads a graph and links that were saved as words and addresses", () => {
  const database = scratchDatabase();
  database.write((tx) => database.table("outlinks").put(tx, 1, `${urlOf(2)}\n${urlOf(3)}`));
  const links = new LinkDatabase(database);
  expect(links.outlinksOf(1)).toEqual(idsOf([2, 3]));
  expect(links.inlinksOf(urlOf(3))).toEqual([1]);

  const saved = { members: [[urlOf(3), 3, 0]], layers: [{ terms: [["sodium", 1]], labels: [] }] };
  const graph = new ContextGraph({ parentsOf: () => [], itemOf: () => undefined }, saved);
  graph.add(item(1, "portal"), false, links.outlinksOf(1));
  expect(graph.layerOf(1)).toBe(1);
  expect(graph.predict(item(9, "sodium"))).toEqual({ layer: 0, likeness: 1 });
});
