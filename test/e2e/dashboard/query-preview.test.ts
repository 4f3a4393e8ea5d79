import { expect, test } from "vitest";
import { button, flawsOf, link, open, startMonitor, textOf } from "./support.js";

const rows = [
  ["Tanker loses oil", "A tanker lost crude oil off the cape on Monday.", "2020-01-01"],
  ["Olive harvest fails", "Growers expect little olive oil after the long drought.", "2020-01-05"],
].map(([title, text, date], at) => ({ url: `https://news.example/${at}`, title, text, date }));

test("the topic form shows how a query is read and what it matches, and keeps the choice of any mention", async () => {
  const monitor = await startMonitor("topics:\n  ferries:\n    query: ferry\n", { rows });
  const page = await open(monitor, "/settings");
  await link(page, "Add a topic").click();
  const dialog = page.getByRole("dialog");
  const preview = () => textOf(dialog.locator(".query-preview"));
  await dialog.getByLabel("Name", { exact: true }).fill("spills");
  await dialog.getByLabel("What it is about").fill("(oil, gas");
  await preview().toContain("this bracket is never closed");
  const asked = new Promise((resolve) => page.route("**/api/query-preview?*", resolve, { times: 1 }));
  await dialog.getByLabel("What it is about").fill("oil, gas -olive");
  await preview().toBe("Trying it on the latest documents…");
  await (await asked).continue();
  await preview().toContain("(oil OR gas) AND NOT olive");
  await preview().toContain("Matches 1 of the latest 2 documents: an alert about every 4 days");
  expect(await flawsOf(page)).toEqual([]);

  await dialog.getByText("Fine-tune what matches").click();
  await dialog.getByLabel("A match needs").selectOption("mention");
  await button(dialog, "Save").click();
  await expect.poll(() => monitor.configText()).toContain("match: mention");
});
