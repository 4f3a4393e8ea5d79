import { expect, it } from "vitest";
import { prose } from "../../support/news.js";
import { flawsOf, link, open, PHONE, rowsOf, startMonitor, textOf, textsOf, topicYaml } from "./support.js";

const EVENT = "Quenlith opened its Nevilholm plant, and Mayor Ostrava praised Quenlith for the Nevilholm jobs.";
/** The first is dated by day alone. The others came on the evening before it in Los Angeles. */
const REPORTS = Array.from({ length: 45 }, (_, at) => ({
  url: `https://site${at}.example/plant`,
  title: "Quenlith opens Nevilholm plant",
  date: at === 0 ? "2024-04-01" : "2024-04-01T03:00:00Z",
  text: `${EVENT} ${prose(`a${at}`)} ${prose(`b${at}`)}`,
}));
const ROWS = [...REPORTS, { ...REPORTS[1], url: "https://reprint.example/plant" }];

it("counts by the reader's days, keeps its page and place, and says how it read a query", async () => {
  const monitor = await startMonitor(topicYaml({ query: "Quenlith" }), { rows: ROWS });
  const page = await open(monitor, "/search?q=Quenlith+-toys", { timezoneId: "America/Los_Angeles" });
  const results = rowsOf(page, "Results");
  await page.getByText("Read as Quenlith AND NOT toys").waitFor();
  await textsOf(rowsOf(page, "Month")).toEqual(["April 2024 1", "March 2024 45"]);
  await link(page, "March 2024").click();
  await textsOf(rowsOf(page, "Day")).toEqual(["Mar 31, 2024 45"]);
  await link(page, "Page 3").click();
  await expect.poll(() => results.count()).toBe(5);
  await link(page, "Previous").click();
  await expect.poll(() => results.count()).toBe(20);
  expect(await flawsOf(page)).toEqual([]);

  await results.nth(15).scrollIntoViewIfNeeded();
  const [shown, scrolled] = [await results.allTextContents(), await page.evaluate("scrollY")];
  await expect.poll(() => page.evaluate("history.state?.scrolled")).toBe(scrolled);
  await page.reload();
  await textsOf(results).toEqual(shown);
  await expect.poll(() => page.evaluate("scrollY")).toBe(scrolled);

  await page.getByRole("searchbox").fill("plant AND (jobs");
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("alert").locator("mark")).toBe("(");
  await page.goBack();
  await textsOf(results).toEqual(shown);

  const phone = await open(monitor, `/stories/crossref?url=${encodeURIComponent("<www.site0.example/plant/>")}`, PHONE);
  const same = phone.getByRole("region", { name: "The same event" });
  await link(phone.getByRole("status"), "Quenlith opens").waitFor();
  const reached = [];
  for (const number of [1, 2, 3]) {
    await link(same, `Page ${number}`).click();
    const sites = () => same.locator(".facts a").allTextContents();
    await expect.poll(async () => (await sites()).some((site) => reached.includes(site))).toBe(false);
    reached.push(...(await sites()));
    if (await same.getByText("1 copy").count()) {
      await same.getByText("1 copy").click();
      reached.push(await same.locator("details a").innerText());
    }
  }
  expect(new Set(reached).size).toBe(ROWS.length - 1);
  expect(await flawsOf(phone)).toEqual([]);
});
