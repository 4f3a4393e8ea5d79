import { expect, onTestFinished, test, vi } from "vitest";
// A copy of its own, since the module remembers the last request and other tests share it.
import { noteRequest, startSlice } from "../../src/core/steps.js?alone";

function lengthOfSlice(length?) {
  const isOver = startSlice(length);
  let elapsed = 0;
  for (; !isOver(); elapsed++) vi.advanceTimersByTime(1);
  return elapsed;
}

test("slices are short for two seconds after a request, unless their length is given", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  expect(lengthOfSlice()).toBe(30);
  noteRequest();
  expect([lengthOfSlice(), lengthOfSlice(250)]).toEqual([6, 250]);
  vi.advanceTimersByTime(2000);
  expect(lengthOfSlice()).toBe(30);
});
