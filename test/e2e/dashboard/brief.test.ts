import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { FERRY, NEWS_WEEK } from "../../support/news-week.js";
import { button, flawsOf, link, open, PHONE, startMonitor } from "./support.js";

it("leads from the inbox to a brief that is reordered, annotated, kept over a reload and exported as shown", async () => {
  const monitor = await startMonitor('topics: { town: { query: "fire, ferry" } }\n', { rows: NEWS_WEEK });
  const page = await open(monitor);
  const headlines = () =>
    expect.poll(() => page.getByLabel("Headline").evaluateAll((all) => all.map(({ value }) => value)));
  const exported = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Markdown").click()]);
    return text(await download.createReadStream());
  };
  const [fire, ferry] = [expect.stringContaining("Fire closes"), page.getByRole("article", { name: FERRY.title })];
  await link(page, "Make a brief").click();
  await headlines().toEqual([fire, FERRY.title]);

  await button(page, "Move down").first().focus();
  await page.keyboard.press("Enter");
  await headlines().toEqual([FERRY.title, fire]);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await headlines().toEqual([fire, FERRY.title]);
  await page.keyboard.press("z");
  await button(ferry, "Drop this story").click();
  await headlines().toEqual([fire]);
  expect(await exported()).not.toContain(FERRY.title);
  await button(page, "Undo").click();

  await button(ferry, "Add a note").click();
  await page.keyboard.type("Book <b>seats</b>.");
  await page.reload();
  await headlines().toEqual([FERRY.title, fire]);
  await page.getByLabel("Title", { exact: true }).fill("For Monday");
  expect(await exported()).toMatch(/^# For Monday.*### Island ferry.*> Note: Book \\<b\\>seats.*### Fire closes/s);
  expect(await flawsOf(page)).toEqual([]);

  await page.getByLabel("Period").selectOption("Past month");
  await headlines().toEqual([fire, FERRY.title]);
  await button(page, "Apply them to these days").click();
  expect(await exported()).toMatch(/^# For Monday.*### Island ferry.*Book .*### Fire closes/s);
  await button(page, "Undo").click();
  expect(await flawsOf(page)).toEqual([]);
  await link(page, "Back to that draft").click();
  await headlines().toEqual([FERRY.title, fire]);

  await button(page, "Start afresh").click();
  await headlines().toEqual([fire, FERRY.title]);

  await page.setViewportSize({ width: 1280, height: 1400 });
  await ferry.getByTitle("Drag to reorder").dragTo(page.getByRole("article").first());
  await headlines().toEqual([FERRY.title, fire]);
  await ferry.getByTitle("Drag to reorder").dragTo(page.getByRole("article").last());
  await headlines().toEqual([fire, FERRY.title]);

  const phone = await open(monitor, "/settings", { ...PHONE, colorScheme: "dark" });
  await link(phone, "Make a brief").click();
  await phone.getByRole("article", { name: FERRY.title }).waitFor();
  expect(await flawsOf(phone)).toEqual([]);
});
