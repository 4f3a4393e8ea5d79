import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { button, flawsOf, link, open, rowsOf, startMonitor, textOf, topicYaml } from "./support.js";

const FIRMS = Array.from({ length: 70 }, (_, n) => `Firm ${n + 10}`);
const directory = (names) => ({
  url: "https://directory.example/makers",
  html: `<title>Makers</title><ul>${names.map((name) => `<li>${name}</li>`).join("")}</ul>`,
});

it("splits a wrong alias off, and takes that back", async () => {
  const rows = ["Orders went to", "Analysts favour", "The fair drew", "Critics named"].map((opening, n) => ({
    url: `https://news.example/${n}`,
    text: `Quill, Tarn and Cy Marl met. ${opening} Ada Quill, Bo Tarn and ${n % 2 ? "Marl" : "Sen. Cy Marl"}.`,
  }));
  const monitor = await startMonitor(topicYaml({ lists: { makers: ["Ada Quill", "Bo Tarn"] } }), { rows });
  const page = await open(monitor, "/lists/items?topic=batteries&list=makers");
  await button(page, "Split off Marl").click();
  await page.getByRole("link", { name: "Marl", exact: true }).click();
  await button(page, "Undo").click();
  await textOf(rowsOf(page, "Items").last()).toMatch(/Cy Marl[\s\S]*also Marl/);
});

it("tells of new and removed names, says how long a list is, exports what is filtered, and brings a name back", async () => {
  const filler = Array.from({ length: 40 }, (_, n) => ({
    url: `https://other.example/${n}`,
    text: `It rained on day ${n}.`,
  }));
  const rows = [directory(FIRMS), ...filler, directory(FIRMS.slice(0, -1))];
  const page = await open(await startMonitor(topicYaml({ lists: { makers: FIRMS.slice(0, 2) } }), { rows }));
  await textOf(page.locator("main")).toMatch(/makers[\s\S]*Firm 79/);

  await page.goto("/lists/items?topic=batteries&list=makers");
  await page.getByText("The first 50 of 70 items").waitFor();
  expect(await flawsOf(page)).toEqual([]);
  await page.getByLabel("Status").selectOption({ label: "Removed (1)" });
  await textOf(rowsOf(page, "Items").first()).toMatch(/Firm 79\s+Removed/);
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export CSV").click()]);
  expect(readFileSync(await download.path(), "utf8").match(/Firm \d+/g)).toEqual(["Firm 79"]);

  await button(page, "Bring back Firm 79").click();
  await page.getByLabel("Status").selectOption({ label: "Accepted (1)" });
  await textOf(rowsOf(page, "Items").first()).toMatch(/Firm 79\s+Accepted/);
});
