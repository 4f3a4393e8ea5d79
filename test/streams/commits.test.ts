import { BehaviorSubject, map, of } from "rxjs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Activity } from "../../src/corpus/activity.js";
import { EventLog } from "../../src/corpus/event-log.js";
import { Journal } from "../../src/corpus/journal.js";
import { SetAside } from "../../src/corpus/set-aside.js";
import { commitBatches } from "../../streams/commit-batches.js";
import { committedEvents } from "../../streams/committed-events.js";
import { inVirtualTime } from "../support/marbles.js";
import { scratchDatabase } from "../support/scratch.js";

const BAD = new Error("bad item");

function openStore(learnedUpTo$ = of(Number.POSITIVE_INFINITY), options = {}) {
  const database = scratchDatabase();
  const [journal, log] = [new Journal(database), new EventLog(database)];
  const activity = new Activity(database, Date.now);
  const record = (tx, { item }) => {
    if (item === "!") throw BAD;
    journal.append(tx, { revision: journal.head + 1 });
    log.append(tx, { type: "document.added", subject: item, time: 0, data: { reason: "" } });
    return [{ url: item }];
  };
  return {
    journal,
    log,
    commit: commitBatches(
      record,
      { database, journal, activity, setAside: new SetAside(database, Date.now) },
      learnedUpTo$,
      options,
    ),
  };
}

const batchOf = (items) => [...items].map((item) => ({ item }));

describe("commitBatches", () => {
  it("gives each batch's outcomes with the journal's head after it", () => {
    inVirtualTime(({ cold, expectObservable }) => {
      expectObservable(cold("x-y|", { x: batchOf("ab"), y: batchOf("c") }).pipe(openStore().commit)).toBe("x-y|", {
        x: { items: ["a", "b"], outcomes: [{ url: "a" }, { url: "b" }], head: 2 },
        y: { items: ["c"], outcomes: [{ url: "c" }], head: 3 },
      });
    });
  });

  it("holds a batch until the stages have learned the one before it", () => {
    inVirtualTime(({ cold, expectObservable }) => {
      const learnedUpTo$ = new BehaviorSubject(0);
      cold("---1-2").subscribe((revision) => learnedUpTo$.next(Number(revision)));
      const heads$ = cold("xy|", { x: batchOf("ab"), y: batchOf("c") }).pipe(
        openStore(learnedUpTo$).commit,
        map(({ head }) => String(head)),
      );
      expectObservable(heads$).toBe("2----(3|)");
    });
  });

  it("leaves the rest of a batch to later commits once its time is over", () => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 20));
    onTestFinished(() => clock.mockRestore());
    const { log, commit } = openStore(undefined, { isSliced: true });
    const commits = [];
    of(batchOf("abcde"), batchOf("f"))
      .pipe(commit)
      .subscribe(({ items, head }) => commits.push(`${items.join("")} ${head}`));
    expect(commits).toEqual(["ab 2", "cd 4", "e 5", "f 6"]);
    expect(log.read(0, 10).map(({ subject }) => subject)).toEqual([..."abcdef"]);
  });

  it("fails on an item that throws and has no fallback", () => {
    const { journal, log, commit } = openStore();
    inVirtualTime(({ cold, expectObservable }) => {
      expectObservable(cold("-x", { x: batchOf("!a") }).pipe(commit)).toBe("-#", undefined, BAD);
    });
    expect([journal.head, log.head]).toEqual([0, 0]);
  });
});

describe("committedEvents", () => {
  it("gives what is committed after subscribing, and nothing that is rolled back", () => {
    const { log, commit } = openStore();
    inVirtualTime(({ cold, expectObservable }) => {
      cold("x-y----z", { x: batchOf("a"), y: batchOf("bc"), z: batchOf("!d") })
        .pipe(commit)
        .subscribe({ error: (error) => expect(error).toBe(BAD) });
      expectObservable(committedEvents(log).pipe(map(({ subject }) => subject)), "-^").toBe("--(bc)");
    });
  });
});
