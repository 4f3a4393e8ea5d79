import { expect, it } from "vitest";
import { quake } from "../../stages/stories/reports.js";
import { flawsOf, link, open, rowsOf, startMonitor, textsOf } from "./support.js";

const NEWS = "Mayor Ines Carvalho resigned on Wednesday over the slow rescue.";
const RESIGNATION = quake(2, "c", {
  title: "Valdera mayor resigns after earthquake",
  text: `${NEWS} ${quake(2, "c").text}`,
  date: "2025-03-05",
});
const ROWS = [quake(0, "a", { date: "2025-03-04" }), quake(1, "b", { date: "2025-03-04" }), RESIGNATION];

it("shows a story by the report that moved it, and a tie for first as a tie", async () => {
  const page = await open(await startMonitor("topics: { quakes: { query: earthquake } }\n", { rows: ROWS }));
  await textsOf(rowsOf(page, "Alerts")).toEqual([expect.stringContaining(NEWS)]);
  await link(page, RESIGNATION.title).click();
  await textsOf(page.getByRole("region", { name: "Who reported it when" }).locator("ol > li")).toEqual([
    expect.stringMatching(/a\.example.*Tied for earliest/),
    expect.stringMatching(/b\.example.*Tied for earliest/),
    expect.stringMatching(/later.*c\.exampleValdera/),
  ]);
  expect(await flawsOf(page)).toEqual([]);
});
