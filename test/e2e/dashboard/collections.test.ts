import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { dailyRows } from "../../corpus/upkeep/support.js";
import { button, fill, flawsOf, link, open, rowsOf, startMonitor, textOf, textsOf, topicYaml } from "./support.js";

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

it("goes from a bar of coverage to its documents, saves some, and sends them on", { timeout: 180_000 }, async () => {
  const monitor = await startMonitor(topicYaml(), { rows: [...dailyRows(0, 3), ...dailyRows(14, 19)] });
  const page = await open(monitor, "/coverage?to=2024-01-21");
  const bars = link(page.getByRole("list", { name: "batteries" }));
  await expect
    .poll(() => bars.evaluateAll((all) => all.map((bar) => bar.ariaLabel.split(": ")[1])))
    .toEqual(["3 documents, 100.0%", "no data", "5 documents, 100.0%, partial"]);
  await link(page.getByRole("list", { name: "All" }))
    .last()
    .focus();
  for (const key of ["ArrowDown", "Home", "Enter"]) await page.keyboard.press(key);
  await textOf(page.locator(".total")).toBe("3 results");
  expect((await downloaded(page, link(page, "Export CSV"))).trim().split("\r\n")).toHaveLength(4);

  const dialog = page.getByRole("dialog");
  await button(rowsOf(page, "Results").first(), "Save to a collection").click();
  await fill(dialog, { "Name of the new collection": "Board", Note: "=1+1 is what they claim" });
  expect(await flawsOf(page)).toEqual([]);
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "detached" });

  await link(page, /^Inbox/).click();
  await rowsOf(page, "Alerts").first().waitFor();
  for (const key of ["j", "s"]) await page.keyboard.press(key);
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "detached" });

  await link(page, "Collections").click();
  await link(page, "Board").click();
  const items = page.getByRole("article");
  await button(items.last(), "Move up").click();
  await button(items.last(), "Drop this story").click();
  await textOf(page.locator(".notice")).toContain("Removed");
  await button(page.locator(".notice"), "Undo").click();
  await expect.poll(() => items.count()).toBe(2);
  await button(page, "Rename").click();
  await fill(dialog, { Name: "Monday" });
  await button(dialog, "Rename").click();
  await textOf(page.locator("h1")).toBe("Monday");

  await items.first().getByLabel("Headline").fill("Our own words");
  await page.getByLabel("Introduction").fill("Typed just before the export.");
  expect(await downloaded(page, button(page, "Markdown"))).toMatch(/Monday.*Typed just before.*Our own words.*day2/s);
  expect(await downloaded(page, link(page, "Export CSV"))).toContain(`"'=1+1 is what they claim"`);

  await button(page, "Delete").click();
  await page.getByText("Nothing is saved yet").waitFor();
  await page.keyboard.press("z");
  await textsOf(link(rowsOf(page, "Collections"))).toEqual(["Monday"]);
});

it("compares typed names without a list, and scales each row by itself", async () => {
  const rows = dailyRows(0, 4).map((row, at) => ({
    ...row,
    text: `${row.text} It cites ${at ? "Veltrane" : "Quenlith"}.`,
  }));
  const page = await open(await startMonitor(topicYaml(), { rows }), "/coverage?by=member&to=2024-01-07");
  await page.getByLabel("Names to compare").fill("Veltrane, Quenlith");
  await button(page, "Compare").click();
  const bar = link(page.getByRole("list", { name: "Quenlith" }), "1 document, 25.0%");
  const height = () => expect.poll(() => bar.locator("i").evaluate(({ style }) => Number.parseInt(style.height, 10)));
  await height().toBe(33);
  await link(page, "Scale each row").click();
  await height().toBe(100);
  expect(await flawsOf(page)).toEqual([]);
  await bar.click();
  await textOf(page.locator(".total")).toBe("1 result");
});

it("has a CSV behind each page's lists", { timeout: 180_000 }, async () => {
  const rows = dailyRows(0, 3);
  const page = await open(await startMonitor(topicYaml({ lists: { makers: ["Veltrane", "Quenlith"] } }), { rows }));
  const views = [
    ...[
      "/?show=unread",
      "/review?show=near",
      "/review?show=marks",
      "/stories?show=all",
      "/stories?show=affairs",
      "/stories?show=following",
      "/stories/1",
      "/search?q=battery",
    ],
    ...["/coverage?by=member", "/collections", "/subjects", "/subjects?show=retired", "/edits", "/edits?show=watched"],
    ...[`/edits/page?url=${rows[0].url}`, "/lists", "/lists/items?topic=batteries&list=makers", "/health"],
  ];
  for (const view of views) {
    await page.goto(view);
    await link(page, "CSV").first().waitFor();
    for (const href of await link(page, "CSV").evaluateAll((all) => all.map((one) => one.href))) {
      expect.soft((await page.request.get(href)).headers()["content-type"], href).toBe("text/csv; charset=utf-8");
    }
  }
});
