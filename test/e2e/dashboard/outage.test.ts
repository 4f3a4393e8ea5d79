import { expect, it } from "vitest";
import { article, serveSite } from "../../support/site.js";
import { flawsOf, open, startMonitor, textOf } from "./support.js";

const stock = (red, blue) =>
  `<title>Trail boot</title><main><h1>Trail boot</h1><p>A light boot for long walks, with a waxed upper.</p>
  <h2>Red</h2><p>${red}</p><h2>Blue</h2><p>${blue}</p></main>`;

it("shows since when a page is out and why, above its last good state, until it is back", async () => {
  const answers = [stock("In stock", "Sold out"), stock("Sold out", "In stock")];
  const site = await serveSite({ "/boot": () => answers.shift() ?? article("Przerwa techniczna", "Wracamy o 12:00.") });
  const url = `${site.url}/boot`;
  const monitor = await startMonitor(`topics:\n  boots:\n    query: boot\n    pages: [${url}]\n`);
  await expect.poll(() => site.hits("/boot").length).toBeGreaterThan(4);
  const page = await open(monitor, `/edits/page?${new URLSearchParams({ url })}`);
  await textOf(page.locator(".callout")).toMatch(/Blocked since .*short notice.*Wracamy o 12:00/s);
  await textOf(page.locator('[data-kind="changed"] [data-side="added"]').first()).toBe("Red: Sold out");
  expect(await flawsOf(page)).toEqual([]);

  site.pages["/boot"] = stock("Sold out", "In stock");
  await expect.poll(() => page.locator(".callout").count()).toBe(0);
});
