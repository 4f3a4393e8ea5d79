import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { demoRows } from "../../support/demo-rows.mjs";
import { prose } from "../../support/news.js";
import { article, serveSite } from "../../support/site.js";
import { button, fill, link, MAKER_PAGES, open, rowsOf, startMonitor, textOf, textsOf, topicYaml } from "./support.js";

const TAGGED = demoRows().map((row) => ({ ...row, tags: [row.subject] }));

async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export CSV").click()]);
  return readFileSync(await download.path(), "utf8");
}

it("narrows a search by subject, source and date, all of it in the address", async () => {
  const page = await open(await startMonitor(topicYaml(), { rows: TAGGED }), "/health");
  await page.getByText("Store size").waitFor();
  await page.keyboard.press("/");
  await page.locator("[type=search]:focus").fill("battery");
  await page.keyboard.press("Enter");
  const results = rowsOf(page, "Results");
  await textOf(results.locator("mark").first()).toMatch(/^batter/i);

  const filters = page.getByRole("complementary", { name: "Filters" });
  for (const [name, chip] of [
    [/^factories/, "Subject:"],
    [/localhost/, "Source:"],
    [/^May/, "Date:"],
  ]) {
    const count = Number(/\d+$/.exec(await link(filters, name).first().innerText())[0]);
    await link(filters, name).first().click();
    await link(page, chip).waitFor();
    await expect.poll(() => page.locator("[aria-busy=true]").count()).toBe(0);
    await textOf(page.getByText(/^\d+ results?$/)).toMatch(new RegExp(`^${count} `));
  }
  const found = await results.allTextContents();
  await page.reload();
  await textsOf(results).toEqual(found);
  await link(page, "Subject: factories").click();
  expect([...new URL(page.url()).searchParams.keys()]).toEqual(["q", "source", "from", "to"]);
});

it("shows a subject's rules and graph, and pins, merges and blocks it", async () => {
  const page = await open(await startMonitor(topicYaml(), { rows: TAGGED }), "/subjects");
  const choose = async (name) => {
    await fill(page, { "Find a subject": name });
    await link(page.locator(".tree"), new RegExp(`^${name}`))
      .first()
      .click();
    return page.getByRole("region", { name, exact: true });
  };
  const ferries = await choose("ferries");
  await textOf(ferries).toMatch(/is enough|It takes any/);
  await ferries.getByRole("img", { name: /documents in/ }).waitFor();
  await button(ferries, "Pin").click();
  await ferries.getByRole("button", { name: "Pin", pressed: true }).waitFor();

  await button(await choose("shore-charging"), "Merge").click();
  await fill(page, { Into: "ferries" });
  await page.keyboard.press("Enter");
  await button(ferries, "Unmerge shore-charging").waitFor();

  await button(ferries, "Rename").click();
  await fill(page, { Name: "Boats" });
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("region", { name: "Boats" })).toContain("formerly ferries");

  await button(page, "Add a subject").click();
  await fill(page, { Name: "Packs", Terms: "battery\nelectrolyte" });
  await button(page, "Add").click();
  await button(page.getByRole("region", { name: "Packs" }), "Remove").waitFor();

  await button(await choose("recycling"), "Block").dblclick();
  await page.getByText("This subject is blocked").waitFor();
  await link(page, "Trends").click();
  await button(page, "Unblock recycling").click();
  await page.getByText("never learned again").waitFor();

  await link(page, "Graph").click();
  await page
    .getByRole("img", { name: /A graph of \d+ subjects/ })
    .locator("canvas")
    .first()
    .waitFor();
});

it("grows a list from two names, shows the wrapper, and exports the verdicts", async () => {
  const monitor = await startMonitor(topicYaml(), { rows: MAKER_PAGES });
  const page = await open(monitor, "/lists");
  await fill(page, { "Name 1": "Veltrane", "Name 2": "Nobody" });
  await button(page, "Find the rest").click();
  await textOf(page.getByRole("alert")).toContain("No page lists");
  await fill(page, { "Name 2": "Korvath Energy" });
  await button(page, "Find the rest").click();
  await link(page, "Quenlith").click();
  const evidence = page
    .getByRole("region", { name: "Evidence for Quenlith" })
    .locator("li", { hasText: "Directory 0" });
  await textOf(evidence.locator("mark")).toBe("Quenlith");
  await textsOf(evidence.locator("[data-role=wrapper]")).toEqual([
    expect.stringMatching(/class="firm">$/),
    expect.stringMatching(/^<\/li>/),
  ]);

  expect(await exported(page)).toContain('"Quenlith"');

  await button(page, "Keep it growing").click();
  await fill(page, { Name: "cell makers" });
  await button(page, "Save").click();
  await button(page, "Accept Halvexa").click();
  await textOf(rowsOf(page, "Items").filter({ hasText: "Halvexa" })).toContain("Accepted");
  await button(page, "Reject Ionhollow").click();
  await textOf(rowsOf(page, "Items").last()).toMatch(/Ionhollow\s+Rejected/);
  expect(monitor.configText()).toContain("cell makers");

  expect(await exported(page)).toMatch(/"Halvexa".*"accepted"[\s\S]*"Ionhollow".*"rejected"/);
});

it("watches a page, and compares any two of its versions side by side", async () => {
  const priced = (price) => article("Prices", [..."abcdef"].map(prose).concat(`A pack costs ${price} euros.`));
  const site = await serveSite({ "/prices": priced(120) });
  const page = await open(await startMonitor(topicYaml()), "/edits");
  await link(page, "Watch a page").click();
  await fill(page, { Address: `${site.url}/prices` });
  await button(page, "Save").click();
  await link(page, /^Prices$/).click();
  await page.getByText("no earlier version").waitFor();

  const comparison = page.getByRole("region", { name: "Comparison" });
  for (const [before, after] of [
    [120, 135],
    [135, 150],
  ]) {
    site.pages["/prices"] = priced(after);
    await textsOf(comparison.locator("del, ins")).toEqual([String(before), String(after)]);
  }
  await link(page, "Compare 1 with 3").click();
  await textsOf(comparison.locator("del, ins")).toEqual(["120", "150"]);
  const [removed, added] = [
    await comparison.locator("del").boundingBox(),
    await comparison.locator("ins").boundingBox(),
  ];
  expect(added.y).toBe(removed.y);
  expect(await comparison.innerText()).not.toContain(prose("a"));
  await comparison.getByRole("button", { name: "unchanged lines" }).click();
  await textOf(comparison).toContain(prose("a"));
});
