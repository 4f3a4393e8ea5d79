import { expect, it } from "vitest";
import { demoRows } from "../../support/demo-rows.mjs";
import { prose, serveOutlet } from "../../support/news.js";
import { article, serveSite } from "../../support/site.js";
import {
  button,
  flawsOf,
  link,
  open,
  rowsOf,
  startMonitor,
  TWO_STORIES,
  textOf,
  textsOf,
  topicYaml,
} from "./support.js";

async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const focused = (page) => expect.poll(() => page.evaluate(() => document.activeElement.closest("li")?.dataset.id));
const statesOf = (rows) => rows.evaluateAll((all) => all.map(({ dataset }) => `${dataset.id} ${dataset.read}`));

it("is worked through by keyboard, and keeps its place across a story, a reload and an undo", async () => {
  // With every mention a match, a mark adds and takes away no other row.
  const page = await open(await startMonitor(topicYaml({ match: "mention" }), { rows: demoRows() }));
  const rows = rowsOf(page, "Alerts");
  await rows.first().waitFor();
  const unread = Number.parseInt(await page.getByText(/^\d+ unread/).innerText(), 10);
  await press(page, `jrjxjmjmm${"j".repeat(23)}`);
  await page.getByText(`${unread - 3} unread`).waitFor();
  await expect.poll(() => rows.count()).toBeGreaterThan(30);
  await press(page, "jjjjjm");
  await page.getByText(`${unread - 4} unread`).waitFor();
  const [states, scroll] = [await statesOf(rows), await page.evaluate(() => scrollY)];
  const expectSamePlace = async () => {
    await focused(page).toBe(states[31].split(" ")[0]);
    await expect.poll(() => statesOf(rows)).toEqual(states);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(scroll);
  };

  for (const comeBack of [() => press(page, "gi"), () => page.goBack()]) {
    await press(page, "o");
    await page.getByText("Who reported it when").waitFor();
    await comeBack();
    await expectSamePlace();
  }
  await page.reload();
  await expectSamePlace();
  expect(await button(rows.nth(0), "Relevant to batteries").getAttribute("aria-pressed")).toBe("true");
  expect(await button(rows.nth(1), "Not relevant to batteries").getAttribute("aria-pressed")).toBe("true");

  await press(page, "A");
  await page.getByText("Nothing unread").waitFor();
  const offer = await page.getByText(/^Marked \d+ alerts as read\.$/).innerText();
  await page.reload();
  await page.getByText(offer).waitFor();
  await press(page, "z");
  await expectSamePlace();
  await press(page, ".");
  await expect.poll(async () => (await statesOf(rows))[0]).toBe(states[3]);
});

it("takes keys after a filter was chosen by mouse, and comes back to that filter", async () => {
  const yaml = `${topicYaml({ query: "battery" })}  recalls: { query: recalled }\n`;
  const page = await open(
    await startMonitor(yaml, { rows: [{ url: "https://a.example/", html: TWO_STORIES.battery }] }),
  );
  const topic = page.getByLabel("Topic", { exact: true });
  await topic.dispatchEvent("pointerdown");
  await topic.focus();
  await topic.selectOption("recalls");
  await button(page, "Relevant to recalls").waitFor();
  await expect.poll(() => button(page, "Relevant to batteries").count()).toBe(0);
  await rowsOf(page, "Alerts").waitFor();
  await press(page, "jo");
  await page.getByText("Who reported it when").waitFor();
  await press(page, "gi");
  await focused(page).toBe("1");
  expect(await topic.inputValue()).toBe("recalls");
});

it("shows news at once, but moves no row while the list is in use, and marks none unseen", async () => {
  const outlet = await serveOutlet();
  const page = await open(await startMonitor(topicYaml({ query: TWO_STORIES.query, sources: [outlet.feed] })));
  const headlines = rowsOf(page, "Alerts").locator("h2");
  await page.getByText("No matches yet").waitFor();
  outlet.publish("ferry", TWO_STORIES.ferry);
  await textsOf(headlines).toHaveLength(1);

  await press(page, "j");
  outlet.publish("battery", TWO_STORIES.battery);
  await button(page, "1 new alert").waitFor();
  expect(await headlines.count()).toBe(1);
  await button(page, "Mark all read").click();
  await textsOf(headlines).toEqual(["Unread: Battery recalled", "Ferry launched"]);
});

it("asks which topic a mark is for, and marks that one alone", async () => {
  const yaml = `${topicYaml({ query: "battery" })}  recalls: { query: recalled }\n`;
  const page = await open(
    await startMonitor(yaml, { rows: [{ url: "https://a.example/", html: TWO_STORIES.battery }] }),
  );
  await rowsOf(page, "Alerts").waitFor();
  await press(page, "jx");
  await page.getByRole("dialog", { name: "Not relevant to which topic?" }).waitFor();
  await press(page, "2");
  const verdicts = async () => (await (await page.request.get("/api/document?url=https://a.example/")).json()).matches;
  await expect.poll(async () => (await verdicts()).map(({ verdict }) => verdict)).toEqual([undefined, "not-relevant"]);
  await focused(page).toBe("1");
});

it("shows the passage that matched, and leads to passing mentions, whose marks can be taken back", async () => {
  const aside = "The caterer once sold a battery.";
  const rows = [
    { url: "https://a.example/", html: TWO_STORIES.battery },
    { url: "https://b.example/", title: "Harbour fair", text: `${prose("fair")} ${prose("harbour")} ${aside}` },
  ];
  const page = await open(await startMonitor(topicYaml({ query: "battery" }), { rows }));
  const alerts = rowsOf(page, "Alerts");
  await textsOf(alerts.locator("mark")).toEqual(["battery", "battery"]);
  await link(page, "1 passing mention").click();
  const documents = rowsOf(page, "Documents");
  await textsOf(documents).toEqual([expect.stringContaining(aside)]);
  expect(await flawsOf(page)).toEqual([]);
  await press(page, "jr");
  await link(page, "Marks 1").waitFor();
  await press(page, "gi");
  await textsOf(alerts.locator("h2")).toContain("Unread: Harbour fair");

  await link(page, "1 mark").click();
  await button(documents, "Relevant to batteries").click();
  await textOf(documents).toContain("The mark is taken back.");
  await link(page, "Passing mentions 1").waitFor();
  await press(page, "gi");
  await textsOf(alerts.locator("h2")).toEqual(["Unread: Battery recalled"]);
});

it("shows a watched page's edit, and opens its comparison", async () => {
  const prices = (price) =>
    article("Prices", ["We ship our packs to ferry operators all over Europe.", `Team: $${price}`]);
  const site = await serveSite({ "/p": prices(12) });
  const page = await open(await startMonitor(topicYaml({ pages: [`${site.url}/p`] })), "/?kind=page");
  await expect.poll(() => site.hits("/p").length).toBeGreaterThan(1);
  site.pages["/p"] = prices(14);
  const rows = rowsOf(page, "Alerts");
  await textsOf(rows.locator("del, ins")).toEqual(["$12", "$14"]);
  await textOf(page.getByLabel("Kind")).toContain("Watched pages (1)");
  expect(await flawsOf(page)).toEqual([]);
  await press(page, "jo");
  await textOf(page.getByRole("region", { name: "Comparison" })).toContain("$14");
  await page.goBack();
  await page.getByText("Nothing unread").waitFor();
});
