import { expect, test } from "vitest";
import { LIST_STAGE } from "../../../src/stages/lists/living/list-state.js";
import { watching } from "../../support/monitor.js";
import { article, rss, serveSite } from "../../support/site.js";
import { caughtUp } from "../../support/waiting.js";
import { listConfig, OTHERS, SEEDS } from "./support.js";

const directory = (names) =>
  article("Directory", "The firms that we track.", {
    after: `<aside><ul>${names.map((name, n) => `<li><b>${name}</b> <a href="/firm/${n}">More</a></li>`).join("")}</ul></aside>`,
  });

const NEWS = {
  early: article("Quorvex opens a plant", "Quorvex opened a plant on Monday, and will hire four hundred people."),
  later: article(
    "Carmaker orders from Quorvex",
    "An Italian carmaker has signed a supply contract with Quorvex in Turin.",
  ),
  last: article("Quorvex names its chief", "The board of Quorvex appointed a former banker as chief executive."),
};

test("a new name joins its list, and news of the name matches until it is rejected", async () => {
  const entries = [];
  const site = await serveSite({
    "/feed.xml": () => ({ headers: { "content-type": "application/rss+xml" }, body: rss(entries) }),
  });
  const monitor = await watching(listConfig(SEEDS, { sources: [`${site.url}/feed.xml`] }));
  const publish = async (path, page) => {
    site.pages[path] = page;
    entries.push({ link: site.url + path });
    await caughtUp(monitor, site);
    return monitor.tables.matches.of(monitor.tables.documents.find(site.url + path).id);
  };
  await caughtUp(monitor, site);

  expect(await publish("/early", NEWS.early)).toEqual([]);
  await publish("/recipes", directory(["Porridge", "Goulash", "Paella", "Risotto", "Chowder", "Borscht"]));

  await publish("/makers", directory([...SEEDS, ...OTHERS, "Quorvex"]));
  await expect.poll(() => monitor.subjects("list.item-added").sort()).toEqual([...OTHERS, "Quorvex"].sort());

  await publish("/later", NEWS.later);
  expect(monitor.logged("topic.matched").at(-1)).toMatchObject({
    subject: `${site.url}/later`,
    data: { topics: ["batteries"], reason: expect.stringContaining("Quorvex") },
  });

  monitor.tables.database.write((tx) =>
    monitor.tables.decisions.post(tx, LIST_STAGE, {
      topic: "batteries",
      list: "makers",
      items: ["Quorvex"],
      verdict: "reject",
    }),
  );
  await expect.poll(() => monitor.subjects("list.item-removed")).toEqual(["Quorvex"]);
  expect(await publish("/last", NEWS.last)).toEqual([]);
});
