import { describe, expect, it } from "vitest";
import { demoRows } from "../../support/demo-rows.mjs";
import { serveSite } from "../../support/site.js";
import { button, fill, flawsOf, link, MAKER_PAGES, open, PHONE, startMonitor, textOf } from "./support.js";

/** Two topics, a watched page with options, a list and a subscription, all on one site of our own. */
async function configured(path, { rows = [], ...options } = {}) {
  const site = await serveSite({ "*": "<title>Prices</title><main>Ten crowns a cell.</main>" });
  const yaml = `topics:
  cells:
    query: |
      sodium
      battery
    sources:
      - ${site.url}/a # daily
    pages:
      - url: ${site.url}/prices # theirs
        select: main
        every: 1h
    lists:
      makers: [Veltrane, Quenlith]
  ferries:
    query: ferry
subscriptions:
  team:
    atom: true
    topics: [ferries]
`;
  const monitor = await startMonitor(yaml, { rows });
  const page = await open(monitor, path, options);
  const [dialog, question] = [page.getByRole("dialog"), page.getByRole("alertdialog")];
  const save = () => button(dialog, "Save").click();
  const closed = () => dialog.waitFor({ state: "detached" });
  /** Waits until the monitor has taken the change up. */
  const editByHand = async (before, after) => {
    const version = async () => (await (await page.request.get("/api/config")).json()).version;
    const former = await version();
    monitor.editConfig(before, after);
    await expect.poll(version).not.toBe(former);
  };
  const faultAt = (label) => {
    const field = page.locator(".field", { has: page.getByLabel(label, { exact: true }) });
    return textOf(field.getByRole("alert"));
  };
  return { ...monitor, site, page, dialog, question, save, closed, editByHand, faultAt, first: monitor.configText() };
}

describe("a dialogue", () => {
  it("closes in every way, and asks first only once something is typed", async () => {
    const { page, dialog, question, closed } = await configured("/settings");
    const ways = [
      () => page.keyboard.press("Escape"),
      () => page.mouse.click(5, 5),
      () => button(dialog, "Close").click(),
      () => page.evaluate(() => history.back()),
    ];
    for (const dismiss of ways) {
      await link(page, "Add a topic").click();
      await dialog.waitFor();
      await dismiss();
      await closed();

      await link(page, "Add a topic").click();
      await fill(dialog, { Name: "tides" });
      await dismiss();
      await question.waitFor();
      await page.keyboard.press("Escape");
      await question.waitFor({ state: "detached" });
      expect(await dialog.getByLabel("Name").inputValue()).toBe("tides");
      await dismiss();
      await button(question, "Discard").click();
      await closed();
    }
    await page.keyboard.press("?");
    await dialog.waitFor();
    await page.keyboard.press("Escape");
    await closed();
  });

  it("outlasts a double click that opens it, a drag out of it, and Escape pressed again and again", async () => {
    const { page, dialog, question } = await configured("/settings");
    await link(page, "Add a topic").dblclick({ delay: 60 });
    await dialog.getByLabel("Name").hover();
    await page.mouse.down();
    await page.mouse.move(5, 5);
    await page.mouse.up();
    await fill(dialog, { Name: "tides" });
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press("Escape");
    await button(question, "Keep editing").click();
    expect(await dialog.getByLabel("Name").inputValue()).toBe("tides");
  });
});

it("removes one thing, and only after a yes, however often the buttons are clicked", async () => {
  const { page, dialog, question, closed, configText, first } = await configured("/settings?edit=cells", PHONE);
  const deletions = [];
  page.on("request", (request) => request.method() === "DELETE" && deletions.push(request.url()));
  await button(dialog, "Remove").dblclick({ delay: 60 });
  await question.waitFor();
  expect([configText(), await flawsOf(page)]).toEqual([first, []]);
  await button(question, "Yes, remove it").dblclick({ delay: 60 });
  await closed();
  expect(deletions).toHaveLength(1);
  expect(configText()).toMatch(/topics:\n +# daily\n +# theirs\n {2}ferries:/);
});

it("rejects one item on a double click, though the next one moves under the pointer", async () => {
  const { page } = await configured("/lists/items?topic=cells&list=makers", { rows: MAKER_PAGES });
  const rejects = page.getByRole("button", { name: /^Reject / });
  const name = await rejects.first().getAttribute("aria-label");
  await rejects.first().click();
  await expect.poll(() => rejects.first().getAttribute("aria-label")).not.toBe(name);
  const decisions = [];
  page.on("request", (request) => request.method() === "POST" && decisions.push(request.postDataJSON().verdict));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page
    .getByRole("button", { name: /^Accept / })
    .first()
    .click();
  await expect.poll(() => decisions).toEqual(["accept"]);
});

describe("a change in the file while the form is open", () => {
  it("is kept beside the user's own", async () => {
    const { site, dialog, save, closed, editByHand, configText, first } = await configured("/settings?edit=cells");
    await fill(dialog, { "Where to look": `${site.url}/a\n${site.url}/mine` });
    const theirs = (text) => text.replace("# daily\n", `$&      - ${site.url}/theirs\n`);
    await editByHand(first, theirs(first).replace("1h", "2h"));
    await save();
    await closed();
    expect(configText()).toBe(theirs(first).replace("1h", "2h").replace("/theirs\n", `$&      - ${site.url}/mine\n`));
  });

  it("is replaced or removed only once the user has been told", async () => {
    const { dialog, question, save, closed, editByHand, faultAt, configText } =
      await configured("/settings?edit=cells");
    await fill(dialog, { "What it is about": "cobalt" });
    await editByHand("sodium\n      battery", "lithium");
    await save();
    await faultAt("What it is about").toContain("changed meanwhile to “lithium”");
    await editByHand("1h", "2h");
    await button(dialog, "Remove").click();
    await button(question, "Yes, remove it").click();
    await textOf(dialog.locator(".callout")).toContain("so it was not removed");
    expect(configText()).toContain("lithium");
    await save();
    await closed();
    expect(configText()).toMatch(/query: cobalt\n.*2h/s);
  });

  it("takes no typing away, even if the topic goes", async () => {
    const { page, dialog, save, closed, editByHand, configText } = await configured("/settings?edit=cells");
    await fill(dialog, { "What it is about": "cobalt" });
    await editByHand(/ {2}cells:.*(?= {2}ferries:)/s, "");
    await page.getByRole("heading", { name: "cells", exact: true }).waitFor({ state: "detached" });
    await save();
    await textOf(dialog.getByRole("alert")).toContain("removed meanwhile");
    await save();
    await closed();
    expect(configText()).toMatch(/query: cobalt.*every: 1h.*Quenlith/s);
  });

  it("that breaks it leaves the topics the file's own, and says what to do", async () => {
    const { page, dialog, save, editConfig, configText } = await configured("/settings?edit=cells");
    await fill(dialog, { "What it is about": "cobalt" });
    editConfig("query: ferry", "qeury: ferry");
    await page.getByText("its last good version runs").waitFor();
    expect(await page.getByText("From the command line").count()).toBe(0);
    await save();
    await textOf(dialog.getByRole("alert")).toMatch(/must be mended there first.*qeury/s);
    editConfig("qeury", "query");
    await page.getByText("its last good version runs").waitFor({ state: "detached" });
    await save();
    await expect.poll(configText).toContain("cobalt");
  });
});

it("keeps a page's options when it is watched again, or its address is mended", async () => {
  const { site, page, dialog, save, closed, configText, first } = await configured("/edits?add=1");
  await fill(dialog, { Address: `${site.url.replace("http://", "")}/prices#top` });
  await save();
  await closed();
  expect(configText()).toBe(first);

  await link(page, "Watch a page").click();
  await fill(dialog, { Address: `${site.url}/prices`, "Check every": "2h" });
  await save();
  await closed();
  expect(configText()).toBe(first.replace("1h", "2h"));

  await page.goto("/settings?edit=cells");
  await fill(dialog, { "Pages to watch for edits": `${site.url}/pricing` });
  await save();
  await closed();
  expect(configText()).toBe(first.replace("1h", "2h").replace("/prices", "/pricing"));
});

it("says what is wrong beside the field, in every form", async () => {
  const { site, page, dialog, question, save, faultAt, configText, first } = await configured("/settings?add=1");
  const refuses = async (fields, label, words) => {
    await fill(dialog, fields);
    await save();
    await faultAt(label).toMatch(words);
    expect(await dialog.getByRole("alert").count()).toBe(1);
  };
  await refuses({ Name: " " }, "Name", "must be filled in");
  await refuses({ Name: "cells" }, "Name", "already a topic");
  await refuses({ Name: "tides" }, "What it is about", /^Needs a query/);
  const sources = { "What it is about": "tide", "Where to look": `${site.url}\n\nnot an address` };
  await refuses(sources, "Where to look", /^“not an address”: expected a web address/);
  expect(await flawsOf(page)).toEqual([]);
  const folded = dialog.getByText("Fine-tune");
  await folded.click();
  await fill(dialog, { "Least relevance": "7" });
  await folded.click();
  await refuses({}, "Least relevance", "1");

  page.on("dialog", (leaving) => leaving.accept());
  await page.goto("/edits?add=1");
  await refuses({ Address: "two words" }, "Address", /^Expected a web address/);
  await refuses({ Address: site.url, "Check every": "5" }, "Check every", /^Expected a time with its unit/);
  await dialog.getByText("Selectors and patterns").click();
  await refuses({ "Check every": "", "Text to ignore": "ok\n(open" }, "Text to ignore", /regular expression.*\(open/);

  await page.goto("/lists/items?topic=cells&list=makers&edit=1");
  await refuses({ Seeds: "Alone" }, "Seeds", /^A list needs two/);

  await page.goto("/settings?show=subscriptions&add=1");
  await refuses({ Name: "desk", Address: "ftp://files.example" }, "Address", /^Expected an http/);
  await refuses({ Address: "$HOOK" }, "Address", "config file");
  await dialog.getByLabel("Send by").selectOption("email");
  const mail = { To: "ana@example.org\nbo", From: "cy@example.org", "Mail server": site.url.replace("http", "smtp") };
  await refuses(mail, "To", /^“bo”: expected one mail address/);
  await dialog.getByText("Choose what is sent").click();
  const lists = { To: "ana@example.org", "Only these lists": "yards" };
  await refuses(lists, "Only these lists", /^"yards" is not one of the config's lists/);

  await page.goto("/settings?edit=ferries");
  await button(dialog, "Remove").click();
  await button(question, "Yes, remove it").click();
  await textOf(dialog.getByRole("alert")).toMatch(/^The subscription "team" still asks for it/);
  expect(configText()).toBe(first);
});

it("says beside the field that a subject cannot be merged, and asks before it forgets the name", async () => {
  const rows = demoRows().map((row) => ({ ...row, tags: [row.subject] }));
  const { page, dialog, question, faultAt, closed } = await configured("/subjects?label=ferries", { rows });
  await button(page, "Merge").click();
  await fill(dialog, { Into: "ferries" });
  await button(dialog, "Merge").click();
  await faultAt("Into").toContain("cannot be merged into itself");
  await page.keyboard.press("Escape");
  await button(question, "Discard").click();
  await closed();
});
