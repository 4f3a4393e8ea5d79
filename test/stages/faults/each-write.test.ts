import { expect, it } from "vitest";
import { rowsFile, testMonitor } from "../../support/monitor.js";
import {
  CONFIG,
  contentsOf,
  cutShortAtEachWrite,
  freezeDate,
  interceptWrites,
  problemsOf,
  ROWS,
  replayAll,
  row,
} from "./support.js";

const LONG = 120_000;

function randomOf(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Ingests rows, and throws at the writes that `isFaulty(number, table)` picks. */
function faultyRuns() {
  freezeDate();
  let [writes, isFaulty] = [[], () => false];
  interceptWrites((table) => {
    if (isFaulty(writes.push(table), table)) throw new Error(`write ${writes.length}`);
  });
  // The store notes which file a row came from, so the same rows must be the same file.
  const files = new Map();
  return async (rows, picks = () => false) => {
    if (!files.has(rows)) files.set(rows, rowsFile(rows));
    [writes, isFaulty] = [[], picks];
    const monitor = await testMonitor(CONFIG);
    await monitor.ingest([files.get(rows)]);
    isFaulty = () => false;
    return Object.assign(monitor, { writes });
  };
}

it("leaves the store of a clean run, though each transaction is first cut short at each of its writes", {
  timeout: LONG,
}, async () => {
  const run = faultyRuns();
  const clean = await run(ROWS);
  expect(clean.logged().map(({ type }) => type)).toEqual(
    expect.arrayContaining(["document.added", "topic.matched", "document.changed", "label.added"]),
  );
  expect(clean.writes).toContain("list-pages");

  const cuts = cutShortAtEachWrite();
  const monitor = await run(ROWS);
  expect(cuts.count).toBe(clean.writes.length);
  expect(contentsOf(monitor)).toEqual(contentsOf(clean));
});

it.each([1, 2, 3])(
  "leaves the store of a clean run when one write throws (seed %i)",
  { timeout: LONG },
  async (seed) => {
    const run = faultyRuns();
    const clean = await run(ROWS);
    const random = randomOf(seed);
    for (let round = 0; round < 4; round++) {
      const faulty = Math.ceil(random() * clean.writes.length);
      const monitor = await run(ROWS, (number) => number === faulty);
      expect(monitor.views.corpus.database.rollbacks).toBe(1);
      expect(contentsOf(monitor), `write ${faulty}, to ${clean.writes[faulty - 1]}`).toEqual(contentsOf(clean));
    }
  },
);

it.each([1, 2, 3, 4])(
  "gives each alert once when writes throw at random, after a replay (seed %i)",
  { timeout: LONG },
  async (seed) => {
    const rows = ["a", "b", "c", "d", "e", "f"]
      .flatMap((name) => [row(name, { tags: [name] })])
      .concat(ROWS[0], ROWS[3]);
    const alertsOf = (monitor) =>
      monitor
        .logged()
        .flatMap(({ type, subject }) => (/^(document|topic)\./.test(type) ? `${type} ${subject}` : []))
        .sort();
    const run = faultyRuns();
    const clean = await run(rows);
    const random = randomOf(seed);
    const monitor = await run(rows, () => random() < 0.07);
    const { setAside } = monitor.views.corpus;
    const { size } = setAside;
    expect(size).toBeGreaterThan(0);
    expect(problemsOf(monitor)).toEqual([]);

    expect(await replayAll(monitor)).toEqual({ done: size, failed: 0, waiting: 0 });
    expect(alertsOf(monitor)).toEqual(alertsOf(clean));
    expect(problemsOf(monitor)).toEqual([]);
    expect(contentsOf(monitor)).toMatchObject({
      "set-aside": [],
      "set-aside.unseen": [],
      "set-aside.contents": [],
      inbox: [],
    });
  },
);
