import { expect, it } from "vitest";
import { Slots } from "../../src/crawl/slots.js";

const page = (bytes) => ({ kind: "fetched", body: { length: bytes } });

/** Takes and fetches jobs for as long as there is room. */
async function fill(slots, answer, job = {}) {
  const jobs = [];
  while (slots.hasRoom && jobs.length < 100) {
    jobs.push(slots.take({ ...job, key: `${jobs.length}`, fetch: async () => answer }));
    await jobs.at(-1).fetch();
  }
  return jobs;
}

it("keeps to the concurrency while no answer has come", () => {
  const slots = new Slots(2);
  for (const key of "ab") slots.take({ key });
  expect(slots.hasRoom).toBe(false);
});

it.each([
  ["a few pages for each request", 4, page(1000), 19],
  ["one page if there is one request at a time", 1, page(1000), 1],
  ["few pages if they are large", 16, page(20 * 2 ** 20), 4],
])("lets %s wait in the dataflow", async (_, concurrency, answer, expected) => {
  const slots = new Slots(concurrency);
  const jobs = await fill(slots, answer);
  expect(jobs).toHaveLength(expected);
  slots.release(jobs[0]);
  expect([slots.hasRoom, slots.taken]).toEqual([true, expected - 1]);
});

it("holds no slot for an unchanged feed that waits for its commit", async () => {
  expect(await fill(new Slots(1), { kind: "not-modified" }, { patience: 1000 })).toHaveLength(100);
});
