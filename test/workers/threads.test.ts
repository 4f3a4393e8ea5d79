import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { LastCore } from "../../src/workers/last-core.js";
import { Threads } from "../../src/workers/threads.js";
import { scratchFolder } from "../support/scratch.js";

const SERVE_TASKS = new URL("../../dist/src/workers/serve-tasks.js", import.meta.url);
const SCRIPT = `
import { threadId } from "node:worker_threads";
import { serveTasks } from "${SERVE_TASKS}";
serveTasks({
  who: () => threadId,
  echo: (value) => value,
  count: (counter) => Atomics.add(counter, 0, 1),
  hold: (gate) => void Atomics.wait(gate, 0, 0),
  refuse() { throw new RangeError("too large"); },
  exit: () => process.exit(1),
  hoard() { for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5)); },
});`;

function threadsOf(limit, { source = SCRIPT, lastCore, ...limits } = {}) {
  const script = join(scratchFolder(), "thread.mjs");
  writeFileSync(script, source);
  const threads = new Threads(
    limit,
    { script, patience: 50, timeLimit: 60_000, heapMb: 64, idleLifetime: 60_000, ...limits },
    lastCore,
  );
  onTestFinished(() => threads.close());
  return { threads, run: (name, input, isUrgent = false) => threads.run(name, [input], isUrgent) };
}

const shared = () => new Int32Array(new SharedArrayBuffer(4));

function open(gate) {
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
}

it("gives each task its own result or error", async () => {
  const { run } = threadsOf(2);
  const [one, refused, uncloneable, two] = await Promise.allSettled([
    run("echo", 1),
    run("refuse"),
    run("echo", run),
    run("echo", 2),
  ]);
  expect([one.value, two.value]).toEqual([1, 2]);
  expect(refused.reason.message).toBe("too large");
  expect(uncloneable.reason.name).toBe("DataCloneError");
});

it("works through its tasks while the main thread is busy", () => {
  const { run } = threadsOf(1);
  const counter = shared();
  for (let task = 0; task < 5; task++) run("count", counter).catch(() => {});
  for (const end = Date.now() + 30_000; Atomics.load(counter, 0) < 5 && Date.now() < end; )
    Atomics.wait(shared(), 0, 0, 10);
  expect(counter[0]).toBe(5);
});

it("lets an urgent task go ahead of those that wait", async () => {
  const { run } = threadsOf(1, { patience: 60_000 });
  const [gate, counter] = [shared(), shared()];
  const turns = Promise.all([run("hold", gate), run("count", counter), run("count", counter, true)]);
  open(gate);
  expect(await turns).toEqual([undefined, 1, 0]);
});

it("moves the tasks behind a slow one to another thread, and does each once", async () => {
  const { run } = threadsOf(2);
  const [gate, counter] = [shared(), shared()];
  const slow = run("hold", gate);
  await Promise.all(Array.from({ length: 10 }, () => run("count", counter)));
  open(gate);
  await slow;
  await Promise.all([run("echo"), run("echo")]);
  expect(counter[0]).toBe(10);
});

it("keeps the other tasks moving while every thread is stuck", async () => {
  const { run } = threadsOf(2);
  const gate = shared();
  const slow = [run("hold", gate), run("hold", gate)];
  expect(await run("echo", "moving")).toBe("moving");
  open(gate);
  await Promise.all(slow);
});

it("gives nothing more to the thread that stood in for a stuck one", async () => {
  const { run } = threadsOf(1);
  const [first, gate] = [await run("who"), shared()];
  const slow = run("hold", gate);
  expect(await run("who")).not.toBe(first);
  open(gate);
  await slow;
  expect(await Promise.all([run("who"), run("who")])).toEqual([first, first]);
});

it("ends an idle thread, and starts another for the next task", async () => {
  const { run } = threadsOf(1, { idleLifetime: 1 });
  const first = await run("who");
  await expect.poll(() => run("who")).not.toBe(first);
});

it("takes the last core once tasks have long been waiting and the main thread has had little to do", async () => {
  const usage = { active: 0, idle: 0 };
  const { run } = threadsOf(1, { patience: 60_000, lastCore: new LastCore(() => ({ ...usage })) });
  const threadsUsed = async (active, idle, tasksBefore = 1) => {
    const before = Array.from({ length: tasksBefore }, () => run("who"));
    usage.active += active;
    usage.idle += idle;
    return new Set(await Promise.all([...before, run("who"), run("who")])).size;
  };
  expect(await threadsUsed(0, 60_000, 0)).toBe(1);
  expect(await threadsUsed(4000, 1000)).toBe(1);
  expect(await threadsUsed(100, 900)).toBe(1);
  expect(await threadsUsed(1000, 4000)).toBe(2);
});

it.for([
  ["exit", /its thread ended/],
  ["hoard", /out of memory/],
])("fails only the task that ends its thread: %s", async ([name, message]) => {
  const { run } = threadsOf(1);
  const [culprit, bystander] = [run(name), run("echo", "spared")];
  await expect(culprit).rejects.toThrow(message);
  expect(await bystander).toBe("spared");
});

it("fails a task that takes too long, and goes on with the next", async () => {
  const { run } = threadsOf(1, { timeLimit: 200 });
  const [culprit, bystander] = [run("hold", shared()), run("echo", "spared")];
  await expect(culprit).rejects.toMatchObject({ code: "too-slow" });
  expect(await bystander).toBe("spared");
});

it("fails the tasks of a thread that cannot start", async () => {
  const { run } = threadsOf(1, { source: 'throw new Error("broken");' });
  await Promise.all([run("echo"), run("echo")].map((task) => expect(task).rejects.toThrow("broken")));
});

it("fails the tasks in hand when it closes, and all later ones", async () => {
  const { threads, run } = threadsOf(1);
  const held = expect(run("hold", shared())).rejects.toThrow("closed");
  await threads.close();
  await held;
  await expect(run("echo")).rejects.toThrow("closed");
});
