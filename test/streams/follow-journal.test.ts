import { from, lastValueFrom, map, toArray } from "rxjs";
import { beforeEach, expect, it, vi } from "vitest";
import { loadSettings } from "../../src/app/config/load-settings.js";
import { silentLogger } from "../../src/core/logger.js";
import { Corpus } from "../../src/corpus/corpus.js";
import { followJournal } from "../../streams/follow-journal.js";
import { scratchDatabase } from "../support/scratch.js";

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  return () => vi.useRealTimers();
});

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** A journal of `length` revisions, and a stage that stores the numbers that it sees. */
function journalOf(length) {
  const database = scratchDatabase();
  const corpus = new Corpus(database, loadSettings().terms, Date.now);
  const table = database.table("seen");
  database.write((tx) => {
    for (const revision of upTo(length))
      corpus.journal.append(tx, { revision, document: revision, url: `urn:doc:${revision}` });
  });
  const note = (tx, value) => table.put(tx, table.size, value);
  const follow = (heads, overrides, others = []) => {
    const stage = { name: "test", observe: (tx, { revision }) => note(tx, revision), decide: note, ...overrides };
    return lastValueFrom(
      from(heads.map((head) => ({ items: [], outcomes: [], head }))).pipe(
        followJournal(
          [stage, ...others].map((observer) => ({ name: observer.name, observer })),
          corpus,
          silentLogger,
        ),
        map(() => corpus.journal.positionOf("test")),
        toArray(),
      ),
    );
  };
  return { corpus, follow, note, seen: () => table.values() };
}

it("passes a batch on once the stage has seen the journal up to it, and no further", async () => {
  const { follow, seen } = journalOf(200);
  expect(await follow([2, 2, 150])).toEqual([2, 2, 150]);
  expect(seen()).toEqual(upTo(150));
});

it("gives several stages their turns in one commit, each from its own position", async () => {
  const { follow, note, seen } = journalOf(3);
  await follow([1]);
  const commits = [];
  const newcomer = {
    name: "newcomer",
    observe: (tx, { revision }) => note(tx, `new ${revision}`),
    flush: (tx) => tx.afterCommit(() => commits.push(seen())),
  };
  await follow([3], {}, [newcomer]);
  expect(commits).toEqual([[1, 2, 3, "new 1", "new 2", "new 3"]]);
});

it("commits and lets other work in whenever its time is over, and keeps the order of the stages", async () => {
  const { corpus, follow, note, seen } = journalOf(4);
  const [commits, pauses] = [[], []];
  const observe = (tx, { revision }) => {
    note(tx, revision);
    vi.advanceTimersByTime(20);
    setImmediate(() => pauses.push(seen().length));
  };
  const flush = (tx) => tx.afterCommit(() => commits.push(corpus.journal.positionOf("test")));
  const later = { name: "later", observe: (tx, { revision }) => note(tx, -revision) };
  await follow([4], { observe, flush }, [later]);
  expect(commits).toEqual([2, 4]);
  expect(pauses).toEqual([2, 2, 4, 4]);
  expect(seen()).toEqual([1, 2, 3, 4, -1, -2, -3, -4]);
});

it("commits when a stage turns cold, and lets it warm up before any stage goes on", async () => {
  const { follow, note, seen } = journalOf(3);
  const warmedAfter = [];
  const observer = {
    observe(tx, { revision }) {
      note(tx, revision);
      this.isCold = revision !== 2;
    },
    async warmUp() {
      warmedAfter.push(seen());
      this.isCold = false;
    },
  };
  await follow([3], observer, [{ name: "later", observe: (tx, { revision }) => note(tx, -revision) }]);
  expect(warmedAfter).toEqual([[1], [1, 2, 3]]);
  expect(seen()).toEqual([1, 2, 3, -1, -2, -3]);
});

it("repeats nothing that was committed before the time was over, if a later revision throws", async () => {
  const { corpus, follow, note, seen } = journalOf(5);
  const observe = (tx, { revision }) => {
    note(tx, revision);
    vi.advanceTimersByTime(20);
    if (revision === 4) JSON.parse("{");
  };
  await follow([5], { observe });
  expect([seen(), corpus.setAside.size]).toEqual([[1, 2, 3, 5], 1]);
});

it("ends on a full disk, which is no document's fault, and resumes without losing or repeating a revision", async () => {
  const { corpus, follow, seen } = journalOf(200);
  const flush = () => {
    if (seen().length > 100) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  };
  await expect(follow([200], { flush })).rejects.toThrow("the disk is full");
  corpus.database.reopen();
  expect([seen().length, corpus.setAside.size]).toEqual([64, 0]);
  await follow([200]);
  expect(seen()).toEqual(upTo(200));
});

it.each(["prepare", "observe", "flush"])(
  "sets aside a revision that %s throws on, with none of its writes",
  async (step) => {
    const { corpus, follow, note, seen } = journalOf(3);
    const fail = (isBad) => isBad && JSON.parse("{");
    const faults = {
      prepare: async (revisions) => fail(revisions.some(({ revision }) => revision === 2)),
      observe: (tx, { revision }) => fail(note(tx, revision) ?? revision === 2),
      flush: () => fail(seen().includes(2)),
    };
    await follow([3], { [step]: faults[step] });
    expect(seen()).toEqual([1, 3]);
    expect(corpus.setAside.list()).toMatchObject([
      { id: "test-2", subject: "urn:doc:2", cause: expect.stringContaining("JSON") },
    ]);
    expect(corpus.counters.group("failed")).toEqual({ "stage-test": 1 });

    corpus.database.write((tx) => [1, 2].map(() => corpus.decisions.post(tx, "test", { replay: ["test-2"] })));
    await follow([3]);
    expect([seen(), corpus.setAside.size]).toEqual([[1, 3, 2], 0]);
  },
);

it("sets aside a decision that throws, acts on the next, and keeps it for a replay", async () => {
  const { corpus, follow, note, seen } = journalOf(0);
  const post = (decision) => corpus.database.write((tx) => corpus.decisions.post(tx, "test", decision));
  const decide = (tx, decision) => note(tx, decision) ?? (decision === "bad" && JSON.parse("{"));
  const replay = { replay: [`decision-${post("bad")}`] };
  post("good");
  await follow([0], { decide });
  post(replay);
  await follow([0], { decide });
  expect([seen(), corpus.setAside.list()]).toMatchObject([["good"], [{ kind: "decision", failures: 2 }]]);
  post(replay);
  await follow([0]);
  expect([seen(), corpus.setAside.size]).toEqual([["good", "bad"], 0]);
});

it("does not take a listener's throw after the commit for a failure of the stage", async () => {
  const { follow, seen } = journalOf(2);
  await expect(follow([2], { flush: (tx) => tx.afterCommit(() => JSON.parse("{")) })).rejects.toThrow("JSON");
  expect(seen()).toEqual([1, 2]);
});

it("hands over a waiting decision once, though the journal has nothing new", async () => {
  const { corpus, follow, seen } = journalOf(0);
  corpus.database.write((tx) => corpus.decisions.post(tx, "test", "approve"));
  await follow([0, 0]);
  expect(seen()).toEqual(["approve"]);
});

it("waits for the stage to prepare", async () => {
  const { follow, seen } = journalOf(1);
  const prepare = vi.fn(async () => {
    await Promise.resolve();
    expect(seen()).toEqual([]);
  });
  await follow([1], { prepare });
  expect(prepare).toHaveBeenCalledExactlyOnceWith([{ revision: 1, document: 1, url: "urn:doc:1" }]);
  expect(seen()).toEqual([1]);
});
