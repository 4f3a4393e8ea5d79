import { expect, it } from "vitest";
import { flawsOf, MAKER_PAGES, open, startMonitor, textOf } from "./support.js";

const BACKGROUND = "The ferry Morwenna ran aground off Skarra Point on Tuesday. Its insurer is Halden Mutual.";
const REPORTS = [
  ["Ferry Morwenna aground off Skarra Point", "Lifeboats took off all passengers."],
  ["Police arrest captain of ferry Morwenna", "Police arrested the captain of the Morwenna."],
].map(([title, news], at) => ({ url: `https://paper${at}.example/ferry`, title, text: `${news} ${BACKGROUND}` }));
const CONFIG = `topics:
  insurer: { query: Halden Mutual, match: mention }
  batteries: { query: solid-state battery, lists: { makers: [Veltrane, Korvath Energy] } }
`;

it("shows a development with the passage that ties it to the topic, and a list's new names", async () => {
  const page = await open(await startMonitor(CONFIG, { rows: [...REPORTS, ...MAKER_PAGES] }));
  const rowWith = (hasText) => page.getByRole("listitem").filter({ hasText });
  await textOf(rowWith("Developed")).toMatch(/Police arrested the captain.*New since.*Its insurer is Halden Mutual/s);
  await textOf(rowWith("List changed")).toMatch(/New:.*Quenlith/);
  expect(await flawsOf(page)).toEqual([]);
});
