import { describe, expect, it } from "vitest";
import { FEES, jobs, notice, VACANCY, WORKS } from "./sample-pages.js";
import { framed, watchedPage } from "./support.js";

describe("a second look", () => {
  const types = (monitor) =>
    monitor
      .logged()
      .map(({ type }) => type)
      .filter((type) => /changed|blocked|recovered/.test(type));

  it.each([
    ["notice", WORKS],
    ["empty list", jobs()],
  ])("finds that a %s was a hiccup, and says nothing", async (_, blip) => {
    const { monitor, url, show } = await watchedPage(jobs("Lotse", "Köchin"));
    const answers = [blip];
    await show(() => answers.pop() ?? jobs("Lotse", "Köchin"), 3);
    expect([types(monitor), monitor.edits.page(url)]).toMatchObject([[], { state: "watched", versions: 1 }]);
  });

  it.each([
    ["knows no other address", {}],
    ["has that page at every address", { "*": jobs() }],
  ])("confirms an emptied list on a site that %s", async (_, others) => {
    const { monitor, site, show } = await watchedPage(jobs("Lotse", "Köchin"));
    Object.assign(site.pages, others);
    await show(jobs(), 2);
    expect(types(monitor)).toEqual(["document.changed"]);
  });

  // Welsh, whose words are not known.
  const [taken, broken] = [framed("Diolch", "<p>Mae gennym beilot newydd.</p>"), "<p>Methwyd llwytho'r cynnwys.</p>"];
  const closed = framed("Too late", "<p>This vacancy has closed.</p>");
  const [EDIT, OUTAGE] = [["document.changed"], ["document.blocked"]];
  it.each([
    ["a notice within the site's menus, at this address alone", taken, {}, EDIT],
    ["that notice at every address", taken, { "*": taken }, OUTAGE],
    ["that notice while the site's other addresses fail", taken, { "*": { status: 500 } }, OUTAGE],
    ["that notice without the menus", notice("Diolch", "Mae gennym beilot newydd."), {}, OUTAGE],
    ["the end of the page's own matter, at every address", closed, { "*": closed }, EDIT],
    ["an apology at this address alone", framed("Hang tight", "<p>Sorry, our hamsters need a rest.</p>"), {}, OUTAGE],
    [
      "words that stand under other headlines too",
      framed("Senior harbour pilot", broken),
      { "*": framed("Fjellsport", broken) },
      OUTAGE,
    ],
  ])("judges %s", async (_, shown, others, expected) => {
    const { monitor, site, show } = await watchedPage(VACANCY);
    Object.assign(site.pages, others);
    await show(shown, 4);
    expect(types(monitor)).toEqual(expected);
  });

  it("finds a true notice that follows an outage", async () => {
    const { monitor, show } = await watchedPage(VACANCY);
    await show(WORKS, 3);
    await show(taken, 4);
    expect(types(monitor)).toEqual(["document.blocked", "document.recovered", "document.changed"]);
  });

  const underOneTitle = (body) => `<title>Havnen</title><main>${body}</main>`;
  const [full, short] = [underOneTitle(FEES.match(/<p>.*<\/p>/s)[0]), underOneTitle("<p>Lukket inntil videre.</p>")];
  it.each([
    ["every address", { "*": short }, ["document.blocked", "document.recovered"]],
    ["this address alone", {}, ["document.changed", "document.changed"]],
  ])("goes by whether the site shows the same at %s", async (_, others, expected) => {
    const { monitor, site, show } = await watchedPage(full);
    Object.assign(site.pages, others);
    await show(short, 4);
    await show(full);
    expect(types(monitor)).toEqual(expected);
    expect(site.requests.filter(({ path }) => path.includes("no-such-page"))).toHaveLength(1);
  });

  it("dates an outage from its first visit, across a restart", async () => {
    const { monitor, url, show, start, visits } = await watchedPage(FEES);
    await show(WORKS, 3);
    const [{ time, data }] = monitor.logged("document.blocked");
    expect(data.since < time).toBe(true);
    await monitor.close();
    const again = await start(monitor.data);
    await visits(1);
    expect(again.edits.page(url)).toMatchObject({
      state: "blocked",
      since: data.since,
      notice: expect.stringContaining("Wracamy"),
    });
    await show(FEES.replace("€5", "€6"));
    expect(types(again)).toEqual(["document.blocked", "document.recovered", "document.changed"]);
    expect(again.excerpts()).toEqual(["Dinghy | [-€5-]{+€6+}"]);
  });
});
