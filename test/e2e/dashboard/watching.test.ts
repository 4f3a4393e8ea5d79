import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { serveSite } from "../../support/site.js";
import { button, fill, flawsOf, link, open, startMonitor, textOf, topicYaml } from "./support.js";

const shop = (
  build,
  ...rows
) => `<title>Boots</title><link rel="stylesheet" href="/shop.css"><script src="/shop.js"></script>
  <body onload="document.body.remove()"><h1>Boots</h1><img src="/boot.png" alt="A boot"><div class="wall">We use cookies</div>
  <ul>${rows
    .map(
      ([name, price]) => `<li><h2>${name}</h2>
  <a href="/buy" class="css-${build}" style="color: green">${price}</a></li>`,
    )
    .join("")}</ul>`;

async function choosing(pages) {
  const site = await serveSite(pages);
  const monitor = await startMonitor(topicYaml());
  const page = await open(monitor, "/edits?show=watched&add=1");
  await fill(page, { Address: `${site.url}/` });
  await button(page, "Choose on the page").click();
  const watched = page.getByRole("region", { name: "What will be watched" }).locator("pre");
  await watched.waitFor();
  return { site, monitor, page, watched };
}

it("watches a price that was clicked, tells when it crosses a limit, and charts it", async () => {
  const style = "h1 { color: rgb(1, 2, 3); background: url(/h1.png) } .wall { position: fixed; inset: 0 }";
  const { site, page, watched } = await choosing({
    "/": shop("a1x9", ["Trail", "1.299,00 €"], ["City", "89,00 €"]),
    "/shop.css": { headers: { "content-type": "text/css" }, body: style },
  });
  const copy = page.frameLocator("iframe");
  await expect
    .poll(() => copy.locator("h1").evaluate((heading) => getComputedStyle(heading).color))
    .toBe("rgb(1, 2, 3)");
  const { x, y } = await copy.getByText("1.299,00").boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await textOf(watched).toBe("Trail: 1.299,00 €");
  expect(await flawsOf(page)).toEqual([]);
  expect(site.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/", "/shop.css"]);

  await button(page, "Done").click();
  await fill(page, { "Tell me only when": "price below" });
  await button(page, "Save").click();
  await textOf(page.getByRole("alert")).toContain("a figure must follow");
  await fill(page, { "Tell me only when": "price below 1000\nweight above 2" });
  await button(page, "Save").click();
  await page.getByText("“weight above 2” cannot be checked").waitFor();
  await link(page, /^Boots$/).click();

  site.pages["/"] = shop("q7z2", ["Snow", "49,00 €"], ["Trail", "999,50 €"], ["City", "89,00 €"]);
  await textOf(page.getByRole("region", { name: "Tell me when" })).toMatch(/Holds now\s+Trail: price is 999.50 €/);
  await page.getByRole("img", { name: /Now 999.50 €, lowest 999.50 €, highest 1,299 €/ }).waitFor();
  expect(await flawsOf(page)).toEqual([]);
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, /^CSV$/).click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/"Trail: price",1299,"€"\r\n.*"Trail: price",999.5,"€"/);
});

it("lets the keyboard choose from JSON, and take a choice back", async () => {
  const body = JSON.stringify({
    at: 5,
    rates: [
      { code: "USD", rate: 1.1 },
      { code: "GBP", rate: 0.8 },
    ],
  });
  const { page, watched, monitor } = await choosing({ "/": { headers: { "content-type": "application/json" }, body } });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole("searchbox", { name: "Find text on the page" }).fill("gbp");
  await press("Tab", "ArrowDown", "Enter");
  await textOf(watched).toBe("GBP: code: GBP\nGBP: rate: 0.8");
  await press("Enter");
  await textOf(watched).toContain("at: 5");
  await press("ArrowLeft", "Enter");
  await button(page, "All 2 like it").press("Enter");
  await textOf(watched).toContain("USD: rate");
  await press("Escape");
  await button(page, "Save").press("Enter");
  await expect.poll(monitor.configText).toContain("$.rates[*]");
});
