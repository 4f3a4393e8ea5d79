import { expect, it } from "vitest";
import { DISPUTE, MINISTER } from "../../stages/stories/matters.js";
import { quake } from "../../stages/stories/reports.js";
import { button, flawsOf, link, open, rowsOf, startMonitor, textOf, textsOf } from "./support.js";

const HIGHER = quake(1, "b", { text: quake(1, "b").text.replace("23", "31"), date: quake(0, "a").date });
const ROWS = [quake(0, "a"), HIGHER, ...MINISTER, ...DISPUTE];

it("leads from an alert to its affair, mutes that, compares a story's sources, and splits and joins it", async () => {
  const page = await open(await startMonitor('topics: { news: { query: "earthquake, dockers" } }\n', { rows: ROWS }));
  const region = (name) => page.getByRole("region", { name });
  await link(page, "Affair:").first().click();
  await textsOf(region("Timeline").getByRole("heading", { level: 3 })).toEqual(
    DISPUTE.map(({ title }) => title).reverse(),
  );
  await button(page, "Mute").click();
  await button(page, "Unmute").waitFor();
  expect(await flawsOf(page)).toEqual([]);

  await page.goto("/");
  await expect.poll(() => rowsOf(page, "Alerts").count()).toBe(1);
  await link(page, "Muted 4").click();
  await expect.poll(() => rowsOf(page, "Alerts").count()).toBe(4);
  await link(page, "See what you have muted").click();
  await button(page, "Unmute").waitFor();
  expect(await flawsOf(page)).toEqual([]);
  await button(page, "Unmute").click();
  await page.getByText("Nothing is followed or muted").waitFor();

  await page.goto("/stories/1");
  await textsOf(region("Where the figures differ").locator("mark")).toEqual(["23", "31"]);
  const reports = region("Who reported it when").locator("ol > li");
  const dialog = page.getByRole("dialog");
  await button(page, "Split off reports").click();
  await button(dialog, "Split").click();
  await textOf(dialog.getByRole("alert")).toContain("Nothing is chosen");
  await dialog.getByLabel(HIGHER.title).check();
  expect(await flawsOf(page)).toEqual([]);
  await button(dialog, "Split").click();
  await expect.poll(() => reports.count()).toBe(1);

  await button(page, "Join another story").click();
  await dialog.getByLabel(HIGHER.title).check();
  await button(dialog, "Join").click();
  await expect.poll(() => reports.count()).toBe(2);
  await expect.poll(() => rowsOf(page, "Changes by hand").count()).toBe(2);
  const csv = await link(page, "CSV of the changes by hand").getAttribute("href");
  expect(await (await page.request.get(csv)).text()).toMatch(/"join".*\r\n.*"split"/);
  await button(page, "Undo").first().click();
  await expect.poll(() => reports.count()).toBe(1);

  await page.goto("/stories?show=affairs");
  await link(page, "Largest first").click();
  await link(page, /dockers/i).click();
  await button(page, "Add a story").click();
  await dialog.getByLabel("Search").fill("submarines");
  await dialog.getByLabel(MINISTER[3].title).check();
  await button(dialog, "Add").click();
  await textOf(region("Timeline")).toContain(MINISTER[3].title);
  await button(page, "Save").click();
  await dialog.getByLabel("Name of the new collection").fill("Strike");
  await button(dialog, "Save").click();
  await page.getByText("Saved 5 stories to “Strike”.").waitFor();

  await page.request.post("/api/story-changes", { data: { action: "put", story: MINISTER[0].url } });
  await button(page, "Join another affair").click();
  await dialog.getByLabel(/bridge/i).check();
  await button(dialog, "Join").click();
  await textOf(region("Timeline")).toContain(MINISTER[0].title);
  await button(page.locator(".notice"), "Undo").click();
  await textOf(region("Timeline")).not.toContain(MINISTER[0].title);
});
