import { describe, expect, it } from "vitest";
import { linkId } from "../../../src/text/link-key.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { article, rss, serveSite } from "../../support/site.js";
import { INTRO, page, watchedPage } from "./support.js";

describe("a watched page", () => {
  it("reports an edit once, also across a restart", async () => {
    const { monitor, url, show, start, site, visits } = await watchedPage(page("Team: $12"));
    await show(page("Team: $14"));
    await monitor.close();
    site.pages["/p"] = page("Team: $16");
    const again = await start(monitor.data);
    await visits(2);
    expect(again.logged("document.changed")).toMatchObject([
      { subject: url, data: { topics: ["packs"], excerpt: "Team: [-$12-]{+$14+}" } },
      { data: { excerpt: "Team: [-$14-]{+$16+}" } },
    ]);
  });

  it("stores no version for noise, and none for a rotating line once it is learned", async () => {
    let count = 0;
    const { monitor, url, visits, show } = await watchedPage(() => page(`${++count} minutes ago`));
    await visits(2);
    expect(monitor.edits.page(url)).toMatchObject({ versions: 1, state: "watched" });
    await show(() => page(`“${"la ".repeat(++count % 9)}${"ti ".repeat(count / 9)}do”`), 10);
    expect(monitor.edits.page(url)).toMatchObject({ restless: [expect.stringContaining("do")] });
    expect(monitor.edits.page(url).versions).toBeLessThan(7);
  });

  it("keeps each value of a counter, reports the one that it settles on, and watches it again", async () => {
    let count = 500;
    const { monitor, url, visits, show } = await watchedPage(() => page(`Boats built: ${++count}`));
    await visits(5);
    await show(page("Boats built: 600"));
    expect(monitor.edits.diff(url).rows.at(-1).parts.at(-1).text).toBe("600");
    await visits(12);
    expect(monitor.excerpts().slice(3)).toEqual(["Boats built: [-504-]{+600+}"]);
    await show(page("Boats built: 601"));
    expect(monitor.excerpts().slice(4)).toEqual(["Boats built: [-600-]{+601+}"]);
  });

  it("says once that a page flaps between two servers, shows how it stands, and sums it up", async () => {
    let count = 0;
    const { monitor, url, visits, show } = await watchedPage(() => page(`Team: $${12 + (++count % 2)}`));
    await visits(9);
    await show(page("Team: $12"));
    const reasons = () => monitor.logged("document.changed").map(({ data }) => data.reason);
    expect(reasons().map((reason) => reason.includes("back and forth"))).toEqual([...Array(5).fill(false), true]);
    expect(monitor.edits.diff(url).rows.at(-1).parts.at(-1).text).toBe("$12");
    const { heldBack } = monitor.edits.page(url);
    await visits(12);
    expect(monitor.logged("document.changed").slice(6)).toMatchObject([
      { data: { heldBack, excerpt: "Team: [-$13-]{+$12+}" } },
    ]);
    expect(monitor.edits.page(url)).toMatchObject({ heldBack: 0, restless: [] });
  });

  it("finds the edit behind a server that answers 304 for ever", async () => {
    const stubborn = (body) => (request) =>
      request.headers["if-none-match"] ? { status: 304 } : { body, headers: { etag: '"same"' } };
    const { monitor, site, show } = await watchedPage(stubborn(page("Team: $12")));
    expect(site.hits("/p").at(-1).headers["if-none-match"]).toBe('"same"');
    await show(stubborn(page("Team: $14")), 8);
    expect(monitor.excerpts()).toEqual(["Team: [-$12-]{+$14+}"]);
    await show(stubborn(page("Team: $16")));
    expect(monitor.excerpts()).toHaveLength(2);
  });

  it("is gone after two 404s in a row, once, and compared with its baseline when it is back", async () => {
    const { monitor, url, show } = await watchedPage(page("Team: $12"));
    const answers = [{ status: 404 }];
    await show(() => answers.pop() ?? page("Team: $12"), 3);
    expect(monitor.logged("document.gone")).toEqual([]);
    await show({ status: 410 }, 5);
    expect(monitor.logged("document.gone")).toMatchObject([{ subject: url, data: { status: 410, title: "Pricing" } }]);
    expect(monitor.edits.page(url).state).toBe("gone");
    await show(page("Team: $14"));
    expect(monitor.excerpts()).toEqual(["Team: [-$12-]{+$14+}"]);
  });

  it.each([
    ["challenge", article("Just a moment...", "Verify you are human.")],
    ["consent", article("We value your privacy", "Accept all")],
    ["error", { status: 403 }],
    ["error", { status: 500 }],
  ])("is reported once as blocked by %s, and keeps its baseline", async (cause, wall) => {
    const { monitor, url, show } = await watchedPage(page("Team: $12"));
    await show(wall, 5);
    expect(monitor.edits.page(url).state).toBe("blocked");
    await show(page("Team: $12"));
    expect(monitor.logged("document.blocked")).toMatchObject([{ subject: url, data: { cause, topics: ["packs"] } }]);
    expect(monitor.logged("document.recovered")).toMatchObject([{ subject: url, data: { topics: ["packs"] } }]);
    expect(monitor.edits.page(url)).toMatchObject({ state: "watched", versions: 1, edits: 0 });
  });

  it.each([
    ["/account/login?next=/p", "sign-in"],
    ["/", "error"],
    ["/plans", undefined],
  ])("takes a redirect to %s for the obstacle %s", async (location, cause) => {
    const { monitor, site, show } = await watchedPage(page("Team: $12"));
    site.pages["*"] = page("Team: $14");
    await show({ status: 302, headers: { location } });
    expect(monitor.logged("document.blocked").map(({ data }) => data.cause)).toEqual(cause ? [cause] : []);
    expect(monitor.excerpts()).toEqual(cause ? [] : ["Team: [-$12-]{+$14+}"]);
  });

  it("has the links of its main text recorded for lists, but not followed", async () => {
    const { monitor, site, url, show } = await watchedPage(page());
    await show(page('Our newest member is <a href="/veltrane">Veltrane</a>, of Bergen.'));
    const { documents, links } = monitor.tables;
    expect([...links.outlinksOf(documents.find(url).id)]).toEqual([linkId(`${site.url}/veltrane`)]);
    expect(site.hits("/veltrane")).toEqual([]);
  });

  it("is no longer visited once the config drops it", async () => {
    const { monitor, url, start } = await watchedPage(page());
    await monitor.close();
    const again = await start(monitor.data, { topics: {} });
    expect(again.edits.page(url)).toMatchObject({ state: "idle", dueAt: undefined });
  });
});

describe("options", () => {
  const shop = (stock, text) => article(text, INTRO + text, { after: `<aside><b class="stock">${stock}</b></aside>` });

  it("watches only what is selected, even outside the main text, and says when that is missing", async () => {
    const { monitor, show } = await watchedPage(shop("Sold out", "A"), { options: { select: "aside .stock" } });
    await show(shop("Sold out", "B"));
    await show(shop("Available", "B"));
    expect(monitor.excerpts()).toEqual(["[-Sold out-]{+Available+}"]);
    await show(page(), 4);
    expect(monitor.logged("document.blocked")[0].data.reason).toContain("nothing on the page matches aside .stock");
  });

  it("leaves out excluded elements and ignored patterns", async () => {
    const version = (n, price) => page(`<i data-tip>Tip ${n}</i>`, `Build b${n}, price ${price}`);
    const options = { exclude: "[data-tip]", ignore: ["build B\\d+, "] };
    const { monitor, show } = await watchedPage(version(1, 5), { options });
    await show(version(2, 5));
    await show(version(3, 6));
    expect(monitor.excerpts()).toEqual(["price [-5-]{+6+}"]);
  });

  it("starts a new baseline when the selectors change", async () => {
    const { monitor, url, start, visits, show } = await watchedPage(shop("Sold out", "A"));
    await monitor.close();
    const topics = { packs: { query: "zeppelin", pages: [{ url, select: ".stock" }] } };
    const again = await start(monitor.data, { topics });
    await visits(1);
    await show(shop("Available", "A"));
    expect(again.excerpts()).toEqual(["[-Sold out-]{+Available+}"]);
  });

  it.each([
    [{}, { select: ".stock" }],
    [{ select: ".stock" }, { select: "aside b" }],
    [{ select: ".stock" }, { select: ".stock", ignore: "today" }],
  ])("tells an edit that comes as %j turns into %j", async (options, changed) => {
    const { monitor, url, start, visits, site } = await watchedPage(shop("Sold out", "A"), { options });
    await monitor.close();
    site.pages["/p"] = shop("Available", "A");
    const again = await start(monitor.data, { topics: { packs: { query: "zeppelin", pages: [{ url, ...changed }] } } });
    await visits(1);
    expect(again.excerpts()).toEqual(["[-Sold out-]{+Available+}"]);
  });

  it("tells an edit that comes as rendering is turned on", async () => {
    const { monitor, url, start, site } = await watchedPage(page("Team: $12"));
    await monitor.close();
    site.pages["/p"] = page("Team: $14");
    const topics = { packs: { query: "zeppelin", pages: [{ url, render: true }] } };
    const again = await start(monitor.data, { topics, edits: { browser: "/no/such/chromium" } });
    await expect.poll(() => again.logged("document.blocked")).toHaveLength(1);
    expect(again.excerpts()).toEqual(["Team: [-$12-]{+$14+}"]);
  });

  it.each([
    [{ select: "div[" }, /CSS selector/],
    [{ ignore: "(" }, /regular expression/],
    [{ selct: "p" }, /selct/],
  ])("refuses %j", async (options, message) => {
    const pages = [{ url: "https://maker.example/", ...options }];
    await expect(testMonitor({ topics: { packs: { query: "packs", pages } } })).rejects.toThrow(message);
  });

  it("says that rendering needs a browser where there is none", async () => {
    const config = { edits: { browser: "/no/such/chromium" } };
    const { monitor } = await watchedPage(page(), { options: { render: true }, config });
    expect(monitor.logged("document.blocked")[0].data.reason).toContain("there is none at /no/such/chromium");
  });
});

describe("a relevant document", () => {
  it("is revisited ever more slowly and then left, and an irrelevant one never", async () => {
    // The first revisit finds the edit, however late a busy machine makes it.
    const months = ["May"];
    const on = () => page(`It opens in ${months.shift() ?? "June"}.`);
    const site = await serveSite({ "/on": on, "/off": article("Soup", "Boil the leeks.") });
    site.pages["/feed"] = {
      headers: { "content-type": "application/rss+xml" },
      body: rss(["/on", "/off"].map((path) => ({ link: site.url + path }))),
    };
    const topics = { cells: { query: "solid-state battery", sources: [`${site.url}/feed`] } };
    const monitor = await watching({ topics, edits: { followFor: "3s" } });
    await expect.poll(() => monitor.documents()).toHaveLength(2);
    await expect.poll(() => monitor.logged("document.changed")).toMatchObject([{ data: { topics: ["cells"] } }]);
    await expect.poll(() => monitor.tables.database.table("revisits").size).toBe(0);
    expect(site.hits("/on").length).toBeLessThan(12);
    expect(site.hits("/off")).toHaveLength(1);
  });
});
