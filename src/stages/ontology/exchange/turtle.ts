import { DataFactory, type Quad, Writer } from "n3";
import type { Facts } from "../facts.js";
import { type Label, tagsOf } from "../label.js";
import { swrlOf } from "./swrl.js";
import { individual, iri, PREFIXES, SCHEMA, triple } from "./vocabulary.js";

const { literal } = DataFactory;
const CHUNK_LENGTH = 65_536;

/** A document at the assertion level. Its labels are left for the reader's own reasoner to find. */
export interface ItemAssertions {
  id: number;
  url: string;
  title: string;
  facts: Facts;
  /** The stored documents that it links to. */
  outlinks: number[];
}

/** The knowledge base as Turtle, a piece at a time. */
export function* turtleOf(labels: Label[], items: Iterable<ItemAssertions>): Generator<string> {
  let text = "";
  const sink = {
    write(chunk: string, _: unknown, done?: () => void): void {
      text += chunk;
      done?.();
    },
  };
  const writer = new Writer(sink, { prefixes: PREFIXES, end: false });
  for (const quads of [SCHEMA, modelQuads(labels), swrlOf(labels, writer), itemQuads(labels, items)]) {
    for (const quad of quads) {
      writer.addQuad(quad);
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = "";
    }
  }
  writer.end();
  yield text;
}

function* modelQuads(labels: Label[]): Generator<Quad> {
  const spellings = new Map<string, string>();
  for (const one of labels) {
    const { name, broader, alpha, beta, betaNeeded } = one;
    const label = individual("label", name);
    yield triple(label, "rdf:type", iri("cc:Label"));
    yield triple(label, "rdf:type", iri("skos:Concept"));
    yield triple(label, "skos:prefLabel", literal(name));
    for (const other of tagsOf(one).slice(1)) yield triple(label, "skos:altLabel", literal(other));
    for (const { key } of alpha) yield triple(label, "cc:hasAlpha", individual("term", key));
    for (const { key } of beta) yield triple(label, "cc:hasBeta", individual("term", key));
    if (beta.length > 0) yield triple(label, "cc:betaNeeded", literal(betaNeeded));
    for (const { key, written, stressed } of [...alpha, ...beta]) {
      spellings.set(key, written);
      if (stressed) yield triple(label, "cc:needsStressed", individual("term", key));
    }
    for (const parent of broader) yield triple(label, "skos:broader", individual("label", parent));
    for (const parent of broader) yield triple(individual("label", parent), "skos:narrower", label);
  }
  for (const [key, written] of spellings) {
    yield triple(individual("term", key), "rdf:type", iri("cc:Term"));
    yield triple(individual("term", key), "cc:asString", literal(written));
  }
}

/** Only the terms that some rule uses are written: the others classify nothing. */
function* itemQuads(labels: Label[], items: Iterable<ItemAssertions>): Generator<Quad> {
  const used = new Set(labels.flatMap(({ alpha, beta }) => [...alpha, ...beta].map(({ key }) => key)));
  const labelOfTag = new Map(labels.flatMap((label) => tagsOf(label).map((tag) => [tag, label.name])));
  for (const { id, url, title, facts, outlinks } of items) {
    const [item, link] = [individual("item", id), individual("link", id)];
    yield triple(item, "rdf:type", iri("cc:Item"));
    yield triple(item, "rdfs:label", literal(title));
    yield triple(item, "cc:hasLink", link);
    for (const [key, isStressed] of facts.terms) {
      if (!used.has(key)) continue;
      yield triple(item, "cc:hasTerm", individual("term", key));
      if (isStressed) yield triple(item, "cc:stressesTerm", individual("term", key));
    }
    for (const name of facts.tags.flatMap((tag) => labelOfTag.get(tag) ?? []))
      yield triple(item, "cc:hasTag", individual("label", name));
    for (const other of outlinks) yield triple(item, "cc:hasOutlink", individual("item", other));
    for (const other of outlinks) yield triple(individual("item", other), "cc:hasInlink", item);
    yield triple(link, "rdf:type", iri("cc:Link"));
    yield triple(link, "cc:asString", literal(url));
  }
}
