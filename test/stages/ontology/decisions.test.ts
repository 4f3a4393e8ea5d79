import { describe, expect, it } from "vitest";
import { labelDecision } from "../../../src/app/queries/label-decisions.js";
import { labelTree } from "../../../src/app/queries/labels.js";
import { ONTOLOGY_STAGE } from "../../../src/stages/ontology/decision.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, labelsOf, namesIn, report, STANDING, withRobusta } from "./rows.js";

async function start(rows = daily(STANDING, 0, 10)) {
  const monitor = await testMonitor({ ontology: { halfLife: "10d" } });
  await monitor.ingestRows(rows);
  const act = async (action, label, into) =>
    monitor.decide(ONTOLOGY_STAGE, labelDecision(monitor.tables, { action, label, into }));
  return { monitor, rows, act };
}

describe("a user's decisions", () => {
  it("keeps a pinned label that has faded, until it is unpinned", async () => {
    const { monitor, act } = await start();
    await act("pin", "Coffee");
    await monitor.ingestRows(daily(STANDING.slice(2), 10, 50));
    expect(monitor.subjects("label.deleted")).toEqual(["copper"]);
    await act("unpin", "coffee");
    await monitor.ingestRows(daily(STANDING.slice(2), 60, 40));
    expect(monitor.subjects("label.deleted")).toEqual(["copper", "coffee"]);
  });

  it("makes a label of a pinned word that no document has yet", async () => {
    const { monitor, act } = await start();
    await act("pin", "Volcanoes");
    const row = report("volcano", { day: 10 });
    await monitor.ingestRows([row]);
    expect(labelsOf(monitor, row)).toEqual(["Volcanoes"]);
  });

  it("keeps a blocked label out, as a term and as a tag, until it is unblocked", async () => {
    const { monitor, act } = await start();
    await act("block", "coffee");
    await monitor.ingestRows([...daily(STANDING, 10, 10), report("coffee", { day: 20, tags: ["Coffee"] })]);
    expect(namesIn(monitor)).toEqual(STANDING.slice(1).sort());
    expect((await labelTree(monitor.tables)).blocked).toEqual(["coffee"]);
    await act("unblock", "COFFEE");
    await monitor.ingestRows(daily(STANDING, 20, 15));
    expect(namesIn(monitor)).toContain("coffee");
  });

  it("gives a merged label's documents and narrower labels to the one that stays, until it is unmerged", async () => {
    const { monitor, rows, act } = await start(
      daily(STANDING, 0, 24, (subject, day) => withRobusta(subject, day % 2 ? 1 : 0)),
    );
    await act("merge", "coffee", "copper");
    await monitor.ingestRows(daily(STANDING, 24, 15));
    expect(namesIn(monitor)).not.toContain("coffee");
    expect(labelsOf(monitor, rows[5])).toEqual(["copper"]);
    expect(monitor.tables.ontology.current.find("robusta").broader).toEqual(["copper"]);
    expect(await monitor.search("beans", { label: "coffee" })).not.toEqual([]);
    await act("unmerge", "coffee");
    expect(labelsOf(monitor, rows[5])).toEqual(["coffee"]);
  });

  it("learns one set of rules for merged tags", async () => {
    const { monitor, act } = await start(daily(STANDING, 0, 10, (subject) => ({ tags: [`on-${subject}`] })));
    await act("merge", "on-ferry", "on-cricket");
    const unseen = report("ferry", { day: 20 });
    await monitor.ingestRows([...daily(STANDING, 10, 10, (subject) => ({ tags: [`on-${subject}`] })), unseen]);
    expect(labelsOf(monitor, unseen)).toEqual(["ferry", "on-cricket"]);
  });

  it("refuses what cannot be done, and says why", async () => {
    const { act } = await start();
    await expect(act("merge", "coffee", "Coffee")).rejects.toThrow("into itself");
    await expect(act("unpin", "cop")).rejects.toThrow('did you mean "copper"?');
    await expect(act("unblock", "coffee")).rejects.toThrow("is not blocked");
    await expect(act("pin", "the")).rejects.toThrow("not very common");
  });
});
