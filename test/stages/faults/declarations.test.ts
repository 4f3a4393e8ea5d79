import { AsyncLocalStorage } from "node:async_hooks";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { EVENT_TYPES } from "../../../src/core/event.js";
import { EventLog } from "../../../src/corpus/event-log.js";
import { STAGES } from "../../../src/stages/stages.js";
import { Database } from "../../../src/store/database.js";
import { Table } from "../../../src/store/table.js";
import { testMonitor } from "../../support/monitor.js";
import { CONFIG, ROWS, row } from "./support.js";

it.each(STAGES.map(({ owns, emits }) => [owns.name, emits]))(
  "the code of %s makes the event types that it declares, and no other",
  (name, emits) => {
    const folder = join(import.meta.dirname, "../../../src/stages", name);
    const files = readdirSync(folder, { recursive: true }).filter(
      (file) => file.endsWith(".ts") && file !== "stage.ts",
    );
    const code = files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
    // This one's event is made by the corpus.
    const made = name === "ingest" ? ["document.added"] : EVENT_TYPES.filter((type) => code.includes(`"${type}"`));
    expect(made.toSorted()).toEqual(emits.toSorted());
  },
);

/** Runs a monitor, and gives each write or event of a stage that its declaration does not allow. */
async function breaches(misbehave?) {
  const running = new AsyncLocalStorage();
  const [owners, found, writers] = [new Map(), new Set(), new Set()];
  const around = (object, method, before) => {
    const original = object[method];
    const spy = vi.spyOn(object, method).mockImplementation(function (...input) {
      return before(this, input, () => original.apply(this, input));
    });
    onTestFinished(() => spy.mockRestore());
  };
  const runAs = (stage, object, methods) => {
    for (const method of methods.filter((one) => object[one] && !vi.isMockFunction(object[one])))
      around(object, method, (_, __, call) => running.run(stage, call));
    return object;
  };
  for (const stage of STAGES) {
    runAs(stage, stage.owns, ["open"]);
    around(stage, "upkeep", (_, __, call) =>
      runAs(stage, running.run(stage, call), ["forget", "forgetVersion", "expire"]),
    );
    around(stage, "start", (_, [deps], call) => {
      const observer = running.run(stage, call);
      if (stage.owns.name === "topics" && misbehave) observer.flush = (tx) => misbehave(tx, deps);
      for (const chore of observer.chores ?? []) runAs(stage, chore, ["catchUp"]);
      return runAs(stage, observer, ["readAhead", "prepare", "observe", "decide", "flush"]);
    });
  }
  // A table belongs to whoever opens it first, and the corpus is opened before any stage.
  around(Database.prototype, "table", (_, [name], call) => {
    const table = call();
    if (!owners.has(table)) owners.set(table, { name, owner: running.getStore() });
    return table;
  });
  for (const method of ["put", "remove"]) {
    around(Table.prototype, method, (table, _, call) => {
      const [stage, { name, owner }] = [running.getStore(), owners.get(table)];
      if (stage && owner === stage) writers.add(stage.owns.name);
      else if (stage && owner) found.add(`${stage.owns.name} writes ${name}`);
      return call();
    });
  }
  around(EventLog.prototype, "append", (_, [, { type }], call) => {
    const stage = running.getStore();
    if (stage && !stage.emits.includes(type)) found.add(`${stage.owns.name} emits ${type}`);
    return call();
  });

  const monitor = await testMonitor({ ...CONFIG, retention: { maxAge: "2d" } });
  await monitor.ingestRows(ROWS);
  await monitor.decide("relevance", { document: 1, topics: ["batteries"], verdict: "not-relevant" });
  await monitor.decide("lists", { topic: "batteries", list: "makers", items: ["Corvane"], verdict: "accept" });
  await monitor.ingestRows([..."abcde"].map((name, at) => row(name, { day: at + 4 })));
  expect(monitor.status().totals.removed.documents).toBeGreaterThan(0);
  expect([...writers].sort()).toEqual(["edits", "lists", "ontology", "relevance", "stories", "topics"]);
  return [...found];
}

it("no stage writes another's table or emits what it does not declare, in its turn, its chores or its upkeep", async () => {
  expect(await breaches()).toEqual([]);
});

it("would notice a stage that did", async () => {
  const misbehave = (tx, { ontology, corpus }) => {
    ontology.block(tx, { name: "Odd" });
    corpus.events.append(tx, { type: "label.added", time: 0, data: { reason: "" } });
  };
  expect(await breaches(misbehave)).toEqual(["topics writes ontology.blocked", "topics emits label.added"]);
});
