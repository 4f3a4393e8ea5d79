import { expect, it } from "vitest";
import { batchBriefly } from "../../streams/batch-briefly.js";
import { inVirtualTime } from "../support/marbles.js";

it("groups a value with those in the window that it opens", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    const batches = { x: ["a", "b"], y: ["c"] };
    expectObservable(cold("-a-b-----c------|").pipe(batchBriefly(() => 4))).toBe("-----x-------y--|", batches);
  });
});

it("does not let a steady stream put a batch off", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    const batches = { x: ["a", "b"], y: ["c", "d"] };
    expectObservable(cold("a-b-c-d---|").pipe(batchBriefly(() => 3))).toBe("---x---y--|", batches);
  });
});

it("does not wait out the window for a batch that is large enough, but takes in what has come already", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    const batches = { x: ["a", "b", "c"], y: ["d"] };
    const batched$ = cold("a-(bc)-d------|").pipe(batchBriefly((_, batch) => (batch.length >= 2 ? 0 : 5)));
    expectObservable(batched$).toBe("--x---------y-|", batches);
  });
});

it("goes by the least patient of its values", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    const batched$ = cold("a-b-a-------|").pipe(batchBriefly((value) => (value === "a" ? 9 : 3)));
    expectObservable(batched$).toBe("-----x------|", { x: ["a", "b", "a"] });
  });
});

it("takes nothing into a batch that is full", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    const isFull = (batch) => batch.length === 2;
    const batched$ = cold("(abc)---|").pipe(batchBriefly(() => 6, isFull));
    expectObservable(batched$).toBe("x-----y-|", { x: ["a", "b"], y: ["c"] });
  });
});

it("hands on what it holds when the source ends", () => {
  inVirtualTime(({ cold, expectObservable }) => {
    expectObservable(cold("a|").pipe(batchBriefly(() => 50))).toBe("-(x|)", { x: ["a"] });
  });
});

it("leaves no timer running while nothing comes", () => {
  inVirtualTime(({ cold, flush }) => {
    const batches = [];
    cold("a")
      .pipe(batchBriefly(() => 5))
      .subscribe((batch) => batches.push(batch));
    flush();
    expect(batches).toEqual([["a"]]);
  });
});
