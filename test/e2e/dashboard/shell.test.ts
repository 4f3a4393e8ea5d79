import { expect, it } from "vitest";
import { startWatch } from "../../support/cli.js";
import { serveSite } from "../../support/site.js";
import { button, fill, flawsOf, link, open, PHONE, rowsOf, startMonitor, textOf, topicYaml } from "./support.js";

it("asks for the token, and then opens the address that was asked for", async () => {
  const token = "a-token-of-sixteen-characters";
  const page = await open(
    await startMonitor(topicYaml(), { env: { CROSSCURRENT_TOKEN: token } }),
    "/health?span=week",
    { token: null },
  );
  await fill(page, { Token: "a guess" });
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("alert")).toContain("not this server's token");
  expect(await flawsOf(page)).toEqual([]);
  await fill(page, { Token: token });
  await page.keyboard.press("Enter");
  await page.getByText("No page was visited in the last week").waitFor();
});

it("marks the demo, and offers no edit of its settings", async () => {
  const page = await open(await startWatch(["--demo"]));
  await page.getByText("Every outlet, company and story here is invented").waitFor();
  await rowsOf(page, "Alerts").first().waitFor();
  await link(page, "Settings").click();
  await page.getByText("nothing here can be changed").waitFor();
  expect(await link(page, /^(Edit$|Add)/).count()).toBe(0);
});

it("names a failing source and its error", async () => {
  const site = await serveSite({ "/feed.xml": { status: 404 } });
  const page = await open(await startMonitor(topicYaml({ sources: [`${site.url}/feed.xml`] })));
  await link(page, "See why").click();
  await textOf(page.getByRole("region", { name: "Sources" })).toMatch(/feed\.xml[\s\S]*404/);
  expect(await page.getByText("is invented").count()).toBe(0);
});

it("shows that it is loading, what failed, and when the monitor is gone", async () => {
  const monitor = await startMonitor(topicYaml());
  const page = await open(monitor, "/stories/999");
  await textOf(page.getByRole("alert")).toContain("There is no such story");

  const held = [];
  await page.route("**/api/lists*", (route) => held.push(route));
  await link(page, "Lists").click();
  await page.getByRole("status", { name: "Loading" }).waitFor();
  await expect.poll(() => held.length).toBe(1);
  await held[0].fulfill({ status: 502, body: "Bad Gateway" });
  await textOf(page.getByRole("alert")).toContain("status 502");
  await page.unrouteAll();
  await page.getByText("No living lists yet").waitFor();

  monitor.child.kill("SIGTERM");
  await textOf(page.getByRole("alert")).toContain("The monitor does not answer");
  expect(await page.getByText("No living lists yet").isVisible()).toBe(true);
});

it("follows the system's theme until one is chosen, and reaches every section on a phone", async () => {
  const page = await open(await startMonitor(topicYaml()), "/", { ...PHONE, colorScheme: "dark" });
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await link(page, /^Inbox/).waitFor();
  const dark = await ground();
  await page.getByRole("button", { name: "Change to light" }).click();
  await page.reload();
  await link(page, /^Inbox/).waitFor();
  expect(await ground()).not.toBe(dark);

  expect(await link(page, "Health").isVisible()).toBe(false);
  await button(page, "More").click();
  await link(page, "Health").click();
  await textOf(page.locator("h1")).toBe("Health");
});

it("serves the page at every view's address, caches only its assets, and loads the big libraries late", async () => {
  const monitor = await startMonitor(topicYaml());
  const view = await fetch(`${monitor.api}/stories/12?url=a.b`);
  expect(view.headers.get("cache-control")).toBe("no-cache");
  const script = await fetch(monitor.api + /src="(.+?)"/.exec(await view.text())[1]);
  expect(script.headers.get("cache-control")).toContain("immutable");
  for (const path of ["/assets/gone.js", "/assets/gone", "/favicon.ico"]) {
    const missing = await fetch(monitor.api + path);
    expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, null]);
  }

  const page = await open(monitor);
  await page.getByText("No matches yet").waitFor();
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => name.endsWith(".js"))).toEqual([script.url]);
});
