import { expect, it } from "vitest";
import { runCli, startWatch } from "../../support/cli.js";
import { scratchFolder } from "../../support/scratch.js";
import { button, flawsOf, link, open, rowsOf, startMonitor, textOf, topicYaml } from "./support.js";

it("signs in by the demo's link, which leaves the address bar and works once, and signs out", async () => {
  const demo = await startWatch(["--demo"], { env: { CROSSCURRENT_TOKEN: undefined } });
  const printed = () => /Sign in: (\S+)/.exec(demo.printed.stderr)?.[1];
  await expect.poll(printed).toBeDefined();
  const page = await open(demo, printed(), { token: null });
  await link(page, /^Inbox/).waitFor();
  expect(page.url()).toBe(`${demo.api}/`);
  await page.goto(printed());
  await expect.poll(() => page.url()).toBe(`${demo.api}/`);

  await button(page, "Sign out").click();
  await page.getByLabel("Token").waitFor();
  await page.goto(printed());
  await textOf(page.getByRole("alert")).toContain("has been used");
  expect(await flawsOf(page)).toEqual([]);
});

it("asks to sign in again once the token is replaced", async () => {
  const cwd = scratchFolder();
  const monitor = await startWatch([], { cwd, env: { CROSSCURRENT_TOKEN: undefined } });
  const page = await open(monitor, "/health", { token: (await runCli(["token"], { cwd })).stdout });
  await link(page, /^Inbox/).waitFor();
  await runCli(["token", "--replace"], { cwd });
  await page.getByLabel("Token").waitFor();
});

it("says that access is read-only, and neither offers nor attempts a change", async () => {
  const token = "the-read-only-token";
  const text = "A solid-state battery has passed its tests, and the solid-state battery plant opens in May.";
  const rows = [{ url: "https://news.example/cells", title: "Solid-state battery passes", text, tags: ["energy"] }];
  const yaml = `${topicYaml()}subscriptions: { reader: { atom: true } }\n`;
  const monitor = await startMonitor(yaml, { rows, env: { CROSSCURRENT_READ_ONLY_TOKEN: token } });
  const page = await open(monitor, "/", { token });
  const changes = [];
  page.on("request", (request) => request.method() === "GET" || changes.push(request.url()));
  await page.getByText("Read only").waitFor();
  await rowsOf(page, "Alerts").first().waitFor();
  for (const key of ["j", "m", "r", "x", "o"]) await page.keyboard.press(key);

  const url = encodeURIComponent(rows[0].url);
  const views = ["/", `/document?url=${url}`, `/stories/crossref?url=${url}`, "/subjects?label=energy"];
  for (const view of [...views, "/edits", "/lists", "/health", "/settings"]) {
    await page.goto(view);
    await page.getByText("Read only", { exact: true }).waitFor();
    expect(await flawsOf(page)).toEqual([]);
    const name = /^(Mark|Relevant|Not relevant|Pin|Merge|Block|Search the web|Add|Edit$|Watch|Send|Try now)/;
    expect([view, await page.getByRole("button", { name }).count()]).toEqual([view, 0]);
  }
  expect(await link(page, /^(Add|Edit$)/).count()).toBe(0);
  expect(changes).toEqual([]);
});
