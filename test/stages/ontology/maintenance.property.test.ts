import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../src/core/time.js";
import { IN_TEXT, IN_TITLE, STRESSED } from "../../../src/stages/ontology/counts/lesson.js";
import { Sample } from "../../../src/stages/ontology/counts/sample.js";
import { Maintenance } from "../../../src/stages/ontology/maintenance.js";
import { Model } from "../../../src/stages/ontology/model.js";
import { changesBy } from "../../../src/stages/ontology/sensors.js";
import { ontologySettings } from "../../../src/stages/ontology/settings.js";
import { Wishes } from "../../../src/stages/ontology/wishes.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, report, STANDING, withRobusta } from "./rows.js";

const RUNS = { seed: 7, numRuns: 40 };
const NO_RECORDS = { burstOf() {}, retiredAs() {}, retire() {}, textOf: () => "" };
const EXACT = {
  halfLife: 0,
  hysteresis: 0,
  patience: 0,
  minSupport: 2,
  published: { labelShare: 0.15, alpha: 0.7, beta: 0.4 },
};

/** Each item takes its words from one of four groups, with a stray word or two. */
const word = fc.record({ at: fc.nat(6), marks: fc.constantFrom(IN_TEXT, IN_TEXT | STRESSED | IN_TITLE) });
const items = fc
  .array(fc.tuple(fc.nat(3), fc.array(word, { minLength: 4, maxLength: 14 }), fc.array(fc.nat(27), { maxLength: 2 })), {
    minLength: 20,
    maxLength: 60,
  })
  .map((drawn) =>
    drawn.map(([group, words, strays], at) => {
      const marks = new Map([
        ...strays.map((n) => [`w${n}`, IN_TEXT]),
        ...words.map((one) => [`w${group * 7 + one.at}`, one.marks]),
      ]);
      const keys = [...marks.keys()].join("\n");
      const idfs = new Uint8Array(marks.size).fill(32);
      const columns = { keys, spellings: keys, marks: new Uint8Array(marks.values()), idfs };
      return { document: at + 1, revision: at + 1, age: at * DAY, tags: [], site: `s${at}`, ...columns };
    }),
  );

function learner(options) {
  const settings = ontologySettings.parse(options);
  const bounds = { capacity: settings.memory, halfLife: settings.halfLife };
  const [model, recent] = [new Model(), new Sample(bounds)];
  const maintenance = new Maintenance(
    model,
    { recent, taught: new Sample(bounds) },
    new Wishes([], []),
    NO_RECORDS,
    settings,
  );
  const propagate = (change) => {
    for (const request of maintenance.requestsFor(change)) {
      if (model.apply(request) === undefined) propagate({ type: "appliedModification", request });
    }
  };
  const learn = (item) => {
    recent.makeRoomFor(item);
    maintenance.advanceTo({ ...item, time: 0 });
    changesBy(recent.add(item)).forEach(propagate);
  };
  return { model, recent, propagate, learn };
}

function outline({ labels }) {
  const keys = (terms) => terms.map(({ key, stressed }) => (stressed ? `${key}*` : key)).sort();
  const entries = labels.map(({ name, broader, alpha, beta, betaNeeded }) => [
    name,
    { broader, alpha: keys(alpha), beta: keys(beta), betaNeeded },
  ]);
  return Object.fromEntries(entries);
}

/** The published definitions, word for word, over all the term sets at once. */
function byDefinition(all) {
  const sets = all.map(({ keys }) => keys.split("\n"));
  const count = (...terms) => sets.filter((set) => terms.every((term) => set.includes(term))).length;
  const given = (x, y) => count(x, y) / count(y);
  const terms = [...new Set(sets.flat())].sort();
  const labels = terms.filter((term) => count(term) / sets.length >= 0.15);
  const entries = labels.map((label) => {
    const alpha = terms.filter((term) => given(label, term) > 0.7);
    const between = terms.filter((term) => given(label, term) >= 0.4 && !alpha.includes(term));
    const beta = between.sort((a, b) => given(label, b) - given(label, a) || count(b) - count(a)).slice(0, 5);
    const broader = labels.filter((other) => given(other, label) >= 0.65 && given(label, other) < 0.65);
    return [label, { broader, alpha, beta: beta.sort(), betaNeeded: Math.ceil(beta.length / 2) }];
  });
  return Object.fromEntries(entries);
}

describe("with decay, bounds and hysteresis off", () => {
  it("the published method keeps the model that its definitions give", () => {
    fc.assert(
      fc.property(items, (all) => {
        const { model, learn } = learner({ ...EXACT, paper: true });
        all.forEach(learn);
        expect(outline(model)).toEqual(byDefinition(all));
      }),
      RUNS,
    );
  });

  it("the default method keeps the model that it would compute from scratch", () => {
    let labels = 0;
    fc.assert(
      fc.property(items, (all) => {
        const [incremental, scratch] = [learner(EXACT), learner(EXACT)];
        all.forEach(incremental.learn);
        for (const item of all) scratch.recent.add(item);
        scratch.propagate({ type: "newItem", tags: [] });
        expect(outline(incremental.model)).toEqual(outline(scratch.model));
        labels += scratch.model.size;
      }),
      RUNS,
    );
    expect(labels).toBeGreaterThan(RUNS.numRuns);
  });
});

describe("with them on", () => {
  it("the hierarchy never has a cycle or a missing label", () => {
    fc.assert(
      fc.property(items, fc.boolean(), (all, paper) => {
        const { model, learn } = learner({
          paper,
          halfLife: "8d",
          memory: 25,
          maxLabels: 12,
          minSupport: 2,
          subsumption: 0.5,
        });
        for (const item of all) {
          learn(item);
          const faults = model.labels.filter(
            ({ name, broader }) => model.ancestorsOf(name).has(name) || !broader.every((one) => model.get(one)),
          );
          expect(faults).toEqual([]);
          expect(model.size).toBeLessThanOrEqual(12);
        }
      }),
      RUNS,
    );
  });

  it("the matrix equals that of the items that it still holds", () => {
    const matrixOf = (sample) =>
      Object.fromEntries(
        [...sample.terms()].map((term) => [
          term.key,
          [term.weight, term.stressed, sample.rowOf(term).map((cell) => [cell.term.key, cell.both])],
        ]),
      );
    fc.assert(
      fc.property(items, (all) => {
        const [kept, fresh] = [0, 1].map(() => learner({ halfLife: "3d", memory: 15 }));
        all.forEach(kept.learn);
        for (const item of all.slice(-15)) fresh.recent.add(item);
        expect(matrixOf(kept.recent)).toEqual(matrixOf(fresh.recent));
      }),
      RUNS,
    );
  });

  it("a restart at any point of a dated ingest changes neither the model nor its events", async () => {
    const rows = [
      ...daily(STANDING, 0, 14, withRobusta),
      ...Array.from({ length: 8 }, () => report("volcano", { day: 14 })),
      ...daily(STANDING.slice(1), 15, 20, (subject, day) =>
        day % 2 ? { tags: [`desk${STANDING.indexOf(subject)}`] } : {},
      ),
    ];
    const outcome = async (cuts) => {
      const open = (data?: string) => testMonitor({ ontology: { halfLife: "6d", memory: 90 } }, data);
      let monitor = await open();
      for (const [at, end] of [...cuts, rows.length].entries()) {
        await monitor.close();
        monitor = await open(monitor.data);
        await monitor.ingestRows(rows.slice(cuts[at - 1] ?? 0, end));
      }
      const events = monitor.logged().filter(({ type }) => /^(label|ontology|term)\./.test(type));
      const { labels } = monitor.tables.ontology.current;
      return { labels, events: events.map(({ type, subject, time, data }) => ({ type, subject, time, data })) };
    };
    const whole = await outcome([]);
    const types = [...new Set(whole.events.map(({ type }) => type))].sort();
    expect(types).toEqual(["label.added", "label.deleted", "ontology.modified", "term.trending"]);
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.integer({ min: 1, max: rows.length - 1 }), { minLength: 3, maxLength: 5 }),
        async (cuts) => {
          expect(await outcome(cuts.sort((a, b) => a - b))).toEqual(whole);
        },
      ),
      { ...RUNS, numRuns: 3, endOnFailure: true },
    );
  });
});
