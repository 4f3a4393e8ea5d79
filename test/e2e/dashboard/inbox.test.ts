import { expect, it } from "vitest";
import { prose } from "../../support/news.js";
import { article, serveSite } from "../../support/site.js";
import { fill, link, open, rowsOf, startMonitor, textOf, textsOf, topicYaml } from "./support.js";

const EVENT = "Quenlith opened its solid-state battery plant in Nevilholm, where Marta Oskarsen will lead 340 workers.";
const report = (site, hour, text = `${EVENT} ${prose(site)} ${EVENT}`) => ({
  url: `https://${site}.example/plant`,
  title: `Quenlith opens solid-state battery plant in Nevilholm, says ${site}`,
  date: `2025-03-03T${hour}:00:00Z`,
  text,
});
const FIRST = report("wire", "08");
const REPORTS = [
  FIRST,
  report("herald", "11"),
  { ...FIRST, url: "https://mirror.example/plant", date: "2025-03-03T12:00:00Z" },
];

it("groups reports into one story, and shows who reported it when", async () => {
  const page = await open(await startMonitor(topicYaml(), { rows: REPORTS }));
  await textsOf(rowsOf(page, "Alerts")).toEqual([expect.stringMatching(/^Unread.*2 sources.*1 copy.*batteries/)]);
  await link(page, FIRST.title).click();
  const timeline = page.getByRole("region", { name: "Who reported it when" }).locator("ol > li");
  await textsOf(timeline).toEqual([
    expect.stringMatching(/8:00.*wire\.example.*Earliest/),
    expect.stringMatching(/3 h later.*herald\.example/),
  ]);
  expect(await link(timeline, "mirror.example").isVisible()).toBe(false);
  await timeline.getByText("1 copy").click();
  expect(await link(timeline, "mirror.example").getAttribute("href")).toBe("https://mirror.example/plant");

  await link(page.getByRole("main"), "Inbox").click();
  await page.getByText("Nothing unread").waitFor();
});

it("cross-references a pasted address, and fetches nothing for a mere link to that view", async () => {
  const site = await serveSite({
    "/plant%20news": article("Quenlith plant opens in Nevilholm", [EVENT, prose("local"), EVENT]),
  });
  const url = `${site.url}/plant%20news`;
  const rows = REPORTS.map((row) => ({ ...row, date: undefined }));
  const page = await open(
    await startMonitor(topicYaml(), { rows }),
    `/stories/crossref?${new URLSearchParams({ url })}`,
  );
  await page.getByText("This page has not been read yet").waitFor();
  expect(site.requests).toEqual([]);

  await link(page.getByRole("navigation"), "Stories").click();
  await textOf(page.locator("h1")).toBe("Stories");
  await fill(page, { "Address of an article": url });
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("region", { name: "The same event" })).toContain("herald.example");
  await page.getByText("Search ended").waitFor();

  await fill(page, { "Address of an article": `${site.url}/missing` });
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("alert")).toContain("404");
});

it("shows a hostile title and text as the characters that they are", async () => {
  const title = `<img src=x onerror="document.title='taken'"><script>alert(1)</script> solid-state battery`;
  const text = `A solid-state battery. <a href="javascript:alert(1)">Click</a> <style>*{display:none}</style> ${prose("x")}`;
  const url = "https://hostile.example/%22%3E%3Cb%3E?a=1&b=%2520";
  const page = await open(await startMonitor(topicYaml(), { rows: [{ url, title, text }] }));
  const expectHarmless = async () => {
    await page.getByRole("heading", { name: title }).first().waitFor();
    expect(await page.locator("main :is(img, script, style, [onerror], [href^=javascript])").count()).toBe(0);
  };
  await expectHarmless();
  await link(page, title).click();
  await page.getByText("Who reported it when").waitFor();
  await expectHarmless();
  await link(page, title).click();
  await textOf(page.getByRole("article")).toBe(text);
  await expectHarmless();
  expect(await page.title()).toBe(`${title} · Crosscurrent`);
  await page.goto("/search?q=battery");
  await expectHarmless();

  await page.goto(`/edits/page?${new URLSearchParams({ url: "javascript:alert(1)" })}`);
  await page.getByRole("alert").waitFor();
  expect(await page.locator("[href^=javascript]").count()).toBe(0);
});
