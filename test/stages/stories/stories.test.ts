import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Inbox } from "../../../src/corpus/inbox/inbox.js";
import { Stories } from "../../../src/stages/stories/stories.js";
import { sharedWording } from "../../../src/stages/stories/wording.js";
import { dot, heaviest, sumOf, unitVector } from "../../../src/stages/vector.js";
import { Database } from "../../../src/store/database.js";
import { scratchFolder } from "../../support/scratch.js";

const REACH = { clues: 1, earlier: 3, later: 0, candidates: 10 };

function open() {
  const database = new Database(scratchFolder(), "write");
  onTestFinished(() => database.close());
  return { database, stories: new Stories(database, new Inbox(database)) };
}

function profile(revision, time) {
  return { revision, time, vector: unitVector([7], [1]), clues: [7], words: 100, isDated: true };
}

test("counts agree with the documents through any adding and forgetting, and nothing is left at the end", () => {
  const { database, stories } = open();
  const step = fc.record({
    copies: fc.option(fc.nat(), { freq: 2 }),
    source: fc.constantFrom("a", "b", "c", "d"),
    time: fc.nat(9),
  });
  const property = fc.property(fc.array(fc.oneof(step, step, fc.nat()), { maxLength: 25 }), (steps) => {
    const members = [];
    database.write((tx) => {
      for (const [place, step] of steps.entries()) {
        if (typeof step === "number") {
          for (const { document } of members.splice(step % members.length, 1)) stories.forget(tx, document);
        } else {
          const [document, original] = [place + 1, step.copies !== null && members[step.copies % members.length]];
          members.push({ document, story: 1, text: original?.text ?? document, source: step.source, time: step.time });
          stories.add(tx, members.at(-1), profile(document, step.time));
        }
        const inOrder = members.toSorted((a, b) => a.time - b.time || a.document - b.document);
        const reports = inOrder.filter((member) => inOrder.find(({ text }) => text === member.text) === member);
        const sources = new Set(reports.map(({ source }) => source)).size;
        const story = {
          id: 1,
          documents: members.length,
          reports: reports.length,
          sources,
          updated: reports.at(-1)?.time,
        };
        expect(stories.timelines.reportsOf(1, 100)).toEqual(reports);
        for (const fewest of [1, 2, 3, 4])
          expect([...stories.newest(fewest)]).toEqual(sources >= fewest ? [story] : []);
      }
      for (const { document } of members) stories.forget(tx, document);
    });
    const tables = ["activity", "centroids", "clues", "members", "profiles", "reports", "sources", "texts"];
    expect(tables.filter((name) => database.table(`stories.${name}`).size > 0)).toEqual([]);
    expect(stories.size).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("verify names a member whose document is gone", () => {
  const { database, stories } = open();
  database.write((tx) => stories.add(tx, { document: 5, story: 5, text: 5, source: "a", time: 0 }, profile(5, 0)));
  expect([...stories.verify(() => true)]).toEqual([]);
  expect([...stories.verify(() => false)]).toEqual(["Story 5 holds document 5, which is not stored."]);
});

test("a search reads only the documents around its own time, however common its clue", () => {
  const { database, stories } = open();
  const week = 7 * 86_400_000;
  database.write((tx) => {
    for (let document = 1; document <= 200; document++)
      stories.clues.add(tx, document, profile(document, document * week));
  });
  expect(stories.clues.candidates(profile(0, 50 * week), REACH)).toEqual([50, 49, 48]);
  expect(stories.clues.candidates(profile(0, 50 * week), { ...REACH, later: 1 })).toEqual([50, 51, 49, 48]);
});

test("heaviest takes what a stable sort would", () => {
  const property = fc.property(
    fc.array(fc.nat(9), { maxLength: 40, size: "max" }),
    fc.integer({ min: 1, max: 8 }),
    (weights, size) => {
      const places = [...weights.keys()].filter((at) => weights[at] > 0).sort((a, b) => weights[b] - weights[a]);
      expect(heaviest(weights, size)).toEqual(places.slice(0, size).sort((a, b) => a - b));
    },
  );
  fc.assert(property, { seed: 1 });
});

test("a product with a sum is the sum of the products", () => {
  const id = fc.oneof(fc.nat(9), fc.constant(2 ** 32 - 1));
  const vector = fc.uniqueArray(id).map((ids) =>
    unitVector(
      ids,
      ids.map((_, at) => at + 1),
    ),
  );
  const property = fc.property(vector, vector, vector, (a, b, c) => {
    expect(dot(sumOf(a, b, 100), c)).toBeCloseTo(dot(a, c) + dot(b, c), 5);
    expect(dot(a, a)).toBeCloseTo(Math.sign(a.ids.length), 5);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [
    "Chinese, which has no spaces",
    "港口城市周二发生强烈地震造成多人死亡",
    "快讯：港口城市周二发生强烈地震造成多人死亡",
    1,
  ],
  [
    "Russian in another case",
    "Во вторник в порту произошло сильное землетрясение",
    "ВО ВТОРНИК В ПОРТУ ПРОИЗОШЛО СИЛЬНОЕ ЗЕМЛЕТРЯСЕНИЕ",
    1,
  ],
  ["the same words in another order", "one two three four five six seven", "seven six five four three two one", 0],
  ["too few words to tell", "read the full story here", "read the full story here", 0],
])("shared wording: %s", (_, a, b, share) => {
  expect(sharedWording(a, b)).toBe(share);
});
