import { expect, test } from "vitest";
import { DueList } from "../../src/crawl/due-list.js";

const pagesOf = (host, count, dueAt) => Array.from({ length: count }, (_, at) => [`http://${host}/${at}`, dueAt]);

function dueList(entries) {
  const times = new Map(entries);
  const taken = new Set();
  const seen = { reads: 0, wakeAt: 0 };
  const list = new DueList({
    entries: () => {
      seen.reads++;
      return Array.from(times, ([url, dueAt]) => ({ url, dueAt })).sort((a, b) => a.dueAt - b.dueAt);
    },
    dueAtOf: (url) => times.get(url),
    keyOf: (url) => url,
  });
  const take = (now, closedHost) => {
    const url = list.take({
      now,
      isOpen: (host) => host !== closedHost,
      isTaken: (key) => taken.has(key),
      wakeAt: (time) => Object.assign(seen, { wakeAt: time }),
    });
    taken.add(url);
    return url;
  };
  return { times, seen, take };
}

test("gives what is due once, the longest overdue first, and says when more will be", () => {
  const { take, seen } = dueList([
    ...pagesOf("b.test", 1, 20),
    ...pagesOf("a.test", 1, 10),
    ...pagesOf("c.test", 1, 90),
  ]);
  expect([take(50), take(50), take(50)]).toEqual(["http://a.test/0", "http://b.test/0", undefined]);
  expect(seen.wakeAt).toBe(90);
});

test("a host that is down holds up no other, however many of its pages are overdue", () => {
  const { take } = dueList([...pagesOf("down.test", 5000, 10), ...pagesOf("up.test", 1, 20)]);
  expect(take(50, "down.test")).toBe("http://up.test/0");
});

test("a long backlog is read once, and what falls due meanwhile is not forgotten", () => {
  const { take, seen } = dueList([...pagesOf("down.test", 100, 10), ...pagesOf("up.test", 1, 60)]);
  expect([take(50, "down.test"), take(70, "down.test")]).toEqual([undefined, undefined]);
  expect(seen.reads).toBe(1);
  expect(take(seen.wakeAt, "down.test")).toBe("http://up.test/0");
});

test("passes over what was put off or removed after the backlog was read", () => {
  const { take, times } = dueList(pagesOf("a.test", 100, 10));
  take(50);
  times.delete("http://a.test/1");
  times.set("http://a.test/2", 9000);
  expect(take(50)).toBe("http://a.test/3");
});
