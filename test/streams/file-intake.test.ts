import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { FileIntake } from "../../streams/file-intake.js";
import { InputQueue } from "../../streams/input-queue.js";

it("reads an endless input only as fast as slots are freed, and ends at a stop", async () => {
  let read = 0;
  async function* endless() {
    while (true) yield { kind: "problem", where: `row ${++read}` };
  }
  const stop = new AbortController();
  const intake = new FileIntake(new InputQueue(endless(), 0), {}, undefined, stop.signal);
  const items = [];
  const subscription = intake.items$.subscribe((item) => items.push(item));
  await nextTurn();
  const slots = read;
  expect(items).toHaveLength(slots);

  intake.release({ items: items.slice(0, 5) });
  await nextTurn();
  expect(read).toBe(slots + 5);

  stop.abort();
  expect(subscription.closed).toBe(true);
});
