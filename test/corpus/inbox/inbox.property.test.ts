import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { markAllRead, undoSweep } from "../../../src/app/queries/inbox.js";
import { topicsOf } from "../../../src/corpus/inbox/entry.js";
import { Inbox } from "../../../src/corpus/inbox/inbox.js";
import { placeOf } from "../../../src/corpus/inbox/shelves.js";
import { Database } from "../../../src/store/database.js";
import { scratchFolder } from "../../support/scratch.js";

const TOPICS = ["a", "b", "c"];
const topics = fc.subarray(TOPICS, { minLength: 1 });
const time = fc.integer({ min: 0, max: 3 });
const story = fc
  .tuple(fc.integer({ min: 1, max: 12 }), time, topics, fc.subarray(TOPICS))
  .map(([id, time, all, told]) => ({
    id,
    time,
    news: { kind: "story", leads: all.map((topic) => ({ topic, document: id, isAnnounced: told.includes(topic) })) },
  }));
const other = fc
  .tuple(fc.constantFrom("page", "list"), fc.nat(2), time, topics)
  .map(([kind, name, time, topics]) => ({ id: `${kind}-${name}`, time, news: { kind, topics, names: [], more: 0 } }));
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ add: fc.oneof(story, other), isRead: fc.boolean() }) },
  fc.record({ shown: fc.subarray(TOPICS) }),
);
const filters = fc.record({
  topic: fc.constantFrom(undefined, ...TOPICS),
  kind: fc.constantFrom(undefined, "story", "page", "list"),
  state: fc.constantFrom(undefined, "unread", "backlog"),
});

function opened() {
  const database = new Database(scratchFolder(), "write");
  onTestFinished(() => database.close());
  return { database, inbox: new Inbox(database) };
}

function isTaken({ news, isRead }, { topic, kind, state }, shown) {
  const own = topicsOf(news).filter((one) => shown.includes(one) && (!topic || one === topic));
  const isBacklog = news.leads?.every((lead) => !lead.isAnnounced || !own.includes(lead.topic));
  return own.length > 0 && (!kind || kind === news.kind) && (state === "backlog" ? isBacklog : !(state && isRead));
}

it("lists, counts and marks what a filter takes, whichever topics have left, and undoes that exactly", async () => {
  const corpus = opened();
  const { database, inbox } = corpus;
  const property = fc.asyncProperty(fc.array(step, { minLength: 8 }), filters, async (steps, filter) => {
    const shown = steps.findLast((one) => one.shown)?.shown ?? TOPICS;
    database.write((tx) => {
      for (const { add, isRead, shown } of steps) {
        if (shown) inbox.showOnly(tx, shown);
        else inbox.add(tx, add);
        if (isRead) inbox.setRead(tx, add.id, true);
      }
      inbox.showOnly(tx, shown);
    });
    const before = [...inbox.all()];
    const taken = before.filter((entry) => isTaken(entry, filter, shown));
    const unread = taken.filter(({ isRead }) => !isRead);
    const listed = [];
    for (
      let page = inbox.page(filter, 3);
      page.length > 0;
      page = page[2] ? inbox.page(filter, 3, placeOf(page[2])) : []
    )
      listed.push(...page.slice(0, 2));
    expect(listed).toEqual(taken.toSorted((a, b) => a.isRead - b.isRead || b.time - a.time));
    expect([inbox.tally(filter).unread, inbox.arrivedSince(0, filter, 100)]).toEqual([unread.length, unread.length]);

    const { sweep, marked } = await markAllRead({ corpus }, filter);
    expect(marked).toBe(unread.length);
    expect(Array.from(inbox.all(), ({ isRead }) => isRead)).toEqual(
      before.map((one) => one.isRead || taken.includes(one)),
    );
    expect([...inbox.verify()]).toEqual([]);
    expect(await undoSweep({ corpus }, sweep)).toBe(marked);
    expect([...inbox.all()]).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

it("marks and restores more entries than one write takes, but none that arrived later", async () => {
  const corpus = opened();
  const { database, inbox } = corpus;
  database.write((tx) => {
    for (let id = 1; id <= 1800; id++)
      inbox.add(tx, {
        id,
        time: id % 7,
        news: { kind: "story", leads: [{ topic: "a", document: id, isAnnounced: true }] },
      });
  });
  const { sweep, marked } = await markAllRead({ corpus }, { asOf: 1100 });
  expect([marked, inbox.tally().unread, inbox.get(1101).isRead]).toEqual([1100, 700, false]);
  expect([await undoSweep({ corpus }, sweep), inbox.tally().unread]).toEqual([1100, 1800]);
});

it("verify notices an entry that is not filed as it is stored", () => {
  const { database, inbox } = opened();
  database.write((tx) => {
    inbox.add(tx, { id: "list-1", time: 1, news: { kind: "list", topics: ["a"], list: "l", names: [], more: 0 } });
    database.table("inbox.entries").put(tx, "list-1", { ...inbox.get("list-1"), isRead: true });
  });
  expect([...inbox.verify()].join("\n")).toMatch(/list-1 is missing from.*counts of .* are wrong/s);
});
