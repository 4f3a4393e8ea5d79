import { expect, it } from "vitest";
import { DISPUTE } from "../../stages/stories/matters.js";
import { demoRows } from "../../support/demo-rows.mjs";
import { prose } from "../../support/news.js";
import { flawsOf, MAKER_PAGES, open, PHONE, startMonitor, topicYaml } from "./support.js";

const STORIES = demoRows().map((row) => ({ ...row, tags: [row.subject] }));
const [EDITED, DOCUMENT] = ["https://maker.example/prices", STORIES[0].url];
const VERSIONS = [120, 135].map((price) => ({
  url: EDITED,
  title: `Solid-state battery prices ${"unbroken".repeat(12)}`,
  text: [..."abcdef"].map(prose).concat(`A solid-state battery costs ${price} euros.`).join("\n"),
}));
const CONFIG = `${topicYaml({ lists: { makers: ["Veltrane", "Korvath Energy"] } })}subscriptions:\n  reader: { atom: true }\n`;

const VIEWS = [
  "/",
  "/brief",
  "/stories",
  "/stories/1",
  "/stories?show=affairs",
  "/stories/affairs/1",
  "/stories?show=following",
  `/stories/crossref?url=${DOCUMENT}`,
  `/document?url=${DOCUMENT}`,
  "/search?q=battery&label=factories",
  "/coverage?per=day",
  "/coverage?by=member&measure=shares",
  "/coverage?by=source&show=table",
  "/collections",
  "/collections/1",
  "/collections/1/2",
  "/subjects",
  "/subjects?label=ferries",
  "/subjects?show=graph",
  "/subjects?show=trends",
  "/lists",
  "/lists/expand?seeds=Veltrane%0AQuenlith",
  "/lists/items?topic=batteries&list=makers",
  "/lists/items?topic=batteries&list=makers&item=Quenlith",
  "/edits",
  "/edits?add=1",
  `/edits/page?url=${EDITED}`,
  "/health",
  "/settings",
  "/settings?edit=batteries",
  "/settings?show=subscriptions",
  "/settings?show=subscriptions&add=1",
];

it.each([
  ["wide and light", { colorScheme: "light" }],
  ["wide and dark", { colorScheme: "dark" }],
  ["on a phone", PHONE],
])("passes axe and fits the screen in every view, %s", { timeout: 600_000 }, async (_, options) => {
  const page = await open(
    await startMonitor(CONFIG, { rows: [...STORIES, ...MAKER_PAGES, ...VERSIONS, ...DISPUTE] }),
    "/",
    options,
  );
  const saved = await page.request.post("/api/collections/items", {
    data: { collection: "Board", story: "1", note: "Ask." },
  });
  expect(await saved.json()).toMatchObject({ collection: 1, item: 2 });
  for (const view of VIEWS) {
    await page.goto(view);
    expect.soft(await flawsOf(page), view).toEqual([]);
    expect.soft(await page.getByRole("alert").allTextContents(), view).toEqual([]);
  }
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  expect(await flawsOf(page)).toEqual([]);
});
