import { expect, test } from "vitest";
import { receiver } from "../../delivery/support.js";
import { button, flawsOf, open, PHONE, startMonitor, textOf } from "./support.js";

const rows = ["Zebras", "Horses"].map((title) => ({
  url: `https://news.example/${title}`,
  title,
  text: `Of ${title}.`,
}));
const yaml = (hook) => `subscriptions:\n  team: { webhook: "${hook.url}", types: [document.added] }\n`;
const cardOf = (page) => page.getByRole("region", { name: "Deliveries" });

test("a set-aside event is sent again from Health", async () => {
  const hook = await receiver(({ data }) => (data.title === "Zebras" ? 422 : 204));
  const page = await open(await startMonitor(yaml(hook), { rows }), "/health", PHONE);
  const card = cardOf(page);
  await card.getByText("1 event set aside").click();
  await textOf(card).toMatch(/Zebras\sThe receiver answered 422 .*given up/);
  expect(await flawsOf(page)).toEqual([]);
  const csv = await card.getByRole("link", { name: "CSV of the set-aside events of team" }).getAttribute("href");
  expect(await (await page.request.get(csv)).text()).toMatch(/"title".*\r\n.*"Zebras".*422.*\r\n$/);
  hook.answer = () => 204;
  await button(card, "Send again").click();
  await expect.poll(hook.ids).toEqual(["2", "1"]);
  await textOf(card).not.toContain("set aside");
});

test("what waited for one receiver goes to the next only at a click", async () => {
  const [old, next] = [await receiver(() => 503), await receiver()];
  const monitor = await startMonitor(yaml(old), { rows });
  const card = cardOf(await open(monitor, "/health"));
  await textOf(card).toContain("Failing");
  monitor.editConfig(old.url, next.url);
  await textOf(card).toContain("Withheld: 2 events");
  expect(next.requests).toEqual([]);
  await button(card, "Send to this receiver").click();
  await expect.poll(next.ids).toEqual(["1", "2"]);
  await textOf(card).toContain("Working");
});
