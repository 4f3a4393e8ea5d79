import fc from "fast-check";
import { expect, test } from "vitest";
import { TermIndex } from "../../../src/corpus/index/term-index.js";
import { packTerms } from "../../../src/text/terms/packed-terms.js";
import { termSettings } from "../../../src/text/terms/settings.js";
import { scratchDatabase } from "../../support/scratch.js";

const settings = termSettings.parse({});
const KEYS = Array.from({ length: 400 }, (_, number) => `term${number}`);

const bag = fc
  .uniqueArray(fc.tuple(fc.oneof(fc.nat(5), fc.nat(KEYS.length - 1)), fc.integer({ min: 1, max: 9 })), {
    selector: ([term]) => term,
    maxLength: 12,
  })
  .map((counts) => ({
    words: 100,
    terms: counts.map(([term, count], position) => {
      return { key: KEYS[term], written: `Term${term}`, count, inTitle: count > 7, isName: count === 2, position };
    }),
  }));
const change = fc.oneof(
  { weight: 8, arbitrary: fc.record({ add: bag }) },
  { weight: 1, arbitrary: fc.record({ retire: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ erase: fc.nat() }) },
);
const commit = fc.record({
  changes: fc.array(change, { minLength: 1, maxLength: 400, size: "max" }),
  reopen: fc.boolean(),
});

/** Applies changes to an index and to the plainest possible model of one. */
function modelled() {
  const stored = new Map();
  const live = new Map();
  let last = 0;
  const apply = (tx, index, { add, retire, erase }) => {
    if (add) {
      const terms = index.add(tx, ++last, packTerms(add, ""), "en");
      stored.set(last, terms);
      live.set(last, terms);
      return;
    }
    const revision = (retire ?? erase) % (last + 2);
    live.delete(revision);
    if (erase === undefined) return index.retire(tx, revision);
    stored.delete(revision);
    index.erase(tx, revision);
  };
  return { stored, live, apply };
}

function expectSamePostings(index, live) {
  const expected = new Map(KEYS.map((key) => [key, []]));
  for (const [revision, terms] of [...live].reverse()) for (const { key } of terms) expected.get(key).push(revision);
  expect(index.size).toBe(live.size);
  expect(KEYS.map((key) => index.documentFrequency(key))).toEqual(KEYS.map((key) => expected.get(key).length));
  expect(KEYS.map((key) => Array.from(index.postings(key), (posting) => posting.revision).join())).toEqual(
    KEYS.map((key) => expected.get(key).join()),
  );
}

function cosine(vector, terms) {
  const product = terms.reduce((sum, term) => sum + term.weight * (vector.get(term.key) ?? 0), 0);
  return product && product / Math.hypot(...vector.values()) / Math.hypot(...terms.map((term) => term.weight));
}

test("the index agrees with a naive one, whenever it is reopened and however far a reader lags", () => {
  const property = fc.property(fc.array(commit, { minLength: 8, maxLength: 14 }), (commits) => {
    const database = scratchDatabase();
    const { stored, live, apply } = modelled();
    const reader = new TermIndex(database, settings);
    let index = new TermIndex(database, settings);
    for (const { changes, reopen } of commits) {
      if (reopen) index = new TermIndex(database, settings);
      database.write((tx) => {
        for (const each of changes) apply(tx, index, each);
      });
      expectSamePostings(index, live);
      expectSamePostings(reader, live);
    }
    expect([...stored.keys()].map((revision) => reader.termsOf(revision))).toEqual([...stored.values()]);

    const vector = new Map([KEYS[0], KEYS[3], KEYS[77]].map((key, at) => [key, at + 1]));
    const accept = (revision) => revision % 3 > 0;
    const scores = [...live].filter(([revision]) => accept(revision)).map(([, terms]) => cosine(vector, terms));
    const expected = scores.filter(Boolean).sort((a, b) => b - a);
    const ranked = reader.rank(vector, { limit: 10, accept });
    expect(ranked).toHaveLength(Math.min(10, expected.length));
    ranked.forEach(({ revision, score }, place) => {
      expect(score).toBeCloseTo(expected[place], 3);
      expect(score).toBeCloseTo(cosine(vector, live.get(revision)), 3);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 2, endOnFailure: true });
});

test("weights depend on the order of changes alone, not on commits or restarts", () => {
  const property = fc.property(fc.array(commit, { minLength: 3, maxLength: 6 }), (commits) => {
    const replay = (batches) => {
      const database = scratchDatabase();
      const { stored, apply } = modelled();
      for (const changes of batches) {
        const index = new TermIndex(database, settings);
        database.write((tx) => {
          for (const each of changes) apply(tx, index, each);
        });
      }
      return [...stored];
    };
    const batches = commits.map(({ changes }) => changes);
    expect(replay(batches)).toEqual(replay([batches.flat()]));
  });
  fc.assert(property, { seed: 2, numRuns: 3, endOnFailure: true });
});

test("words are found by a fragment while any document has them, also in a store from before they were listed", async () => {
  const database = scratchDatabase();
  const { live, apply } = modelled();
  const index = new TermIndex(database, settings);
  for (const [round, changes] of fc.sample(fc.array(change, { minLength: 5 }), { seed: 3, numRuns: 40 }).entries()) {
    database.write((tx) => {
      for (const each of changes) apply(tx, index, each);
      if (round % 3 === 0) for (const revision of [...live.keys()].slice(0, 4)) apply(tx, index, { erase: revision });
      if (round !== 20) return;
      const rows = database.longValues("terms.words");
      for (const revision of [...rows.keys()]) rows.remove(tx, revision);
      database.table("meta").remove(tx, "words-listed");
    });
    const held = new Set([...live.values()].flat().map(({ key }) => key));
    expect(await index.keysHolding(["rm"])).toEqual([...held].sort());
  }
  const rows = database.longValues("terms.words");
  const listed = [...rows.keys()].flatMap((revision) => rows.get(revision).split("\n"));
  expect(listed.sort()).toEqual(await index.keysHolding(["rm"]));
});
