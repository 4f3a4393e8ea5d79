import { expect, it } from "vitest";
import { BOT, telegramServer } from "../../delivery/chat-services.js";
import { serveOutlet } from "../../support/news.js";
import { serveSite } from "../../support/site.js";
import {
  button,
  fill,
  flawsOf,
  link,
  open,
  rowsOf,
  startMonitor,
  TWO_STORIES,
  textOf,
  textsOf,
  topicYaml,
} from "./support.js";

it("goes from an empty store to results with a topic and an address", async () => {
  const outlet = await serveOutlet(["pilot"]);
  const monitor = await startMonitor();
  const page = await open(monitor);
  expect(await flawsOf(page)).toEqual([]);
  await fill(page, { "What it is about": "solid-state battery", "Where to look": "ftp://files.example/" });
  await button(page, "Start watching").click();
  await textOf(page.getByRole("alert")).toContain("“ftp://files.example/”: expected a web address");

  await fill(page, { "Where to look": outlet.feed });
  await button(page, "Start watching").click();
  await textsOf(rowsOf(page, "Alerts")).toEqual([expect.stringContaining("Solid-state battery pilot")]);
  expect(monitor.configText()).toContain(outlet.feed);
});

it("takes the sources from a dropped OPML file, and refuses another kind", async () => {
  const outlets = [await serveOutlet(), await serveOutlet()];
  outlets[0].publish("battery", TWO_STORIES.battery);
  outlets[1].publish("ferry", TWO_STORIES.ferry);
  const page = await open(await startMonitor());
  await page
    .getByLabel("OPML file")
    .setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("notes") });
  await textOf(page.getByRole("alert")).toContain("not an OPML file");

  const outlines = outlets.map(({ feed }) => `<outline type="rss" text="Feed" xmlUrl="${feed}"/>`);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "feeds.opml"));
      return transfer;
    },
    `<opml version="2.0"><body>${outlines.join("")}</body></opml>`,
  );
  await page.getByLabel("Where to look").dispatchEvent("drop", { dataTransfer });
  await page.getByText("The file lists 2 sources").waitFor();
  await fill(page, { "What it is about": TWO_STORIES.query });
  await button(page, "Start watching").click();
  await textsOf(rowsOf(page, "Alerts")).toHaveLength(2);
});

it("shares one config with the file, and keeps its comments", async () => {
  const monitor = await startMonitor(
    "# Ask Ana first.\ntopics:\n  cells/packs?:\n    query: battery # broad on purpose\n    threshold: 0.4\n",
  );
  const page = await open(monitor, "/settings");
  const dialog = page.getByRole("dialog");
  await link(page, /^Edit$/).click();
  await fill(dialog, { "What it is about": "sodium battery" });
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "detached" });
  expect(monitor.configText()).toContain(
    "# Ask Ana first.\ntopics:\n  cells/packs?:\n    query: sodium battery # broad on purpose\n    threshold: 0.4\n",
  );

  await link(page, /^Edit$/).click();
  await dialog.waitFor();
  monitor.editConfig("sodium", "lithium");
  await page.getByText("lithium battery").waitFor();
  await page.keyboard.press("Escape");

  await link(page, "Add a topic").click();
  await fill(dialog, { Name: "cells/packs?", "What it is about": "ferry" });
  await button(dialog, "Save").click();
  await textOf(dialog.getByRole("alert")).toContain("already a topic");
  await button(dialog, "Cancel").click();

  await link(page, /^Edit$/).click();
  await button(dialog, "Remove").click();
  expect(monitor.configText()).toContain("lithium");
  await button(dialog, "Yes, remove it").click();
  await page.getByText("No topics yet").waitFor();
  expect(monitor.configText()).not.toContain("lithium");
});

it("adds a Telegram chat, says what is wrong with it, and never shows its token again", async () => {
  const telegram = await telegramServer();
  const monitor = await startMonitor(topicYaml());
  const page = await open(monitor, "/settings?show=subscriptions&add=1");
  await page.getByLabel("Send by").selectOption("Telegram");
  await fill(page, { Name: "desk", "Bot token": `${telegram.url}/bot${BOT}`, Chat: "5" });
  await button(page, "Save").click();
  await button(page, "Send a test").click();
  await page.getByText("Telegram knows no such chat").waitFor();
  await link(page, /^Edit$/).click();
  expect(await page.getByLabel("Bot token").inputValue()).not.toContain("canary");
  await fill(page, { Chat: "@news_desk" });
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await button(page, "Send a test").click();
  await page.getByText("The test was delivered").waitFor();
  expect(telegram.accepted).toMatchObject([{ chat_id: "@news_desk" }]);
});

it("adds a subscription, tests it, and saves it again unchanged", async () => {
  const hook = await serveSite({ "/hook": "ok" });
  const monitor = await startMonitor(topicYaml());
  const page = await open(monitor, "/settings?show=subscriptions&add=1");
  await fill(page, { Name: "team", Address: `${hook.url}/hook` });
  await page.getByLabel("When", { exact: true }).selectOption("weekly");
  await page.getByText("Choose what is sent").click();
  await page.getByLabel("A page is edited").check();
  await button(page, "Save").click();
  await button(page, "Send a test").click();
  await page.getByText("The test was delivered").waitFor();
  expect(hook.hits("/hook")).toHaveLength(1);

  const saved = monitor.configText();
  expect(saved).toMatch(/document\.changed[\s\S]*digest: weekly/);
  await link(page, /^Edit$/).click();
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(monitor.configText()).toBe(saved);
});
