import { expect, it } from "vitest";
import { listConfig, listHtml, OTHERS, SEEDS } from "../../stages/lists/support.js";
import { watching } from "../../support/monitor.js";
import { link, offTopic, prose, serveOutlet } from "../../support/news.js";
import { article } from "../../support/site.js";
import { caughtUp, settled } from "../../support/waiting.js";

it("follows a link that names a member which the list has found", async () => {
  const outlet = await serveOutlet();
  outlet.publish("makers", `<title>Makers</title>${listHtml([...SEEDS, ...OTHERS])}`);
  const monitor = await watching(listConfig(SEEDS, { sources: [outlet.feed] }));
  await expect.poll(() => monitor.subjects("list.item-added")).toContain("Ampford");

  outlet.publish(
    "news",
    offTopic("news", { after: `<p>${link("/other", "Harbourside")}</p><p>${link("/member", "Ampford")}</p>` }),
  );
  await expect.poll(() => outlet.hits("/member")).toHaveLength(1);
  expect(outlet.hits("/other")).toEqual([]);
});

it("reports a page that has only a listed name, and is not led on by it", async () => {
  const outlet = await serveOutlet();
  const text = [
    "Voltara opened a plant. Voltara will hire.",
    prose("plant"),
    `${prose("town")} ${link("/town", "The town")}`,
  ];
  const monitor = await watching(listConfig(SEEDS, { sources: [outlet.feed] }));
  await settled(monitor);
  const url = outlet.publish("plant", article("Voltara opens a plant", text));
  await caughtUp(monitor, outlet);
  expect(monitor.documents().map((document) => document.url)).toEqual([url]);
  expect(monitor.subjects("topic.matched")).toEqual([url]);
  expect(outlet.hits("/town")).toEqual([]);
});
