import { describe, expect, it } from "vitest";
import { DAY } from "../../../src/core/time.js";
import { runCommand } from "../../support/cli.js";
import { eventsAmong, framed, product, URL, watchedPage } from "./support.js";

const VESSELS = ["Dinghy", "Yacht", "Trawler", "Ferry", "Tanker", "Cruise ship"];
const FEES = framed(
  "Harbour fees",
  `<p>These fees apply to every vessel that calls at the inner harbour, and are charged for each day or part of a day.</p>
  <table>${VESSELS.map((kind, n) => `<tr><td>${kind}</td><td>€${20 * n + 5}</td></tr>`).join("")}</table>
  <p>Electricity and fresh water are metered at the quay. Waste is taken free of charge on weekdays.</p>`,
);
const BOOT = product("<p>€120</p><p>In stock</p>");
const notice = (title, ...lines) =>
  `<title>${title}</title><h1>${title}</h1>${lines.map((line) => `<p>${line}</p>`).join("")}`;
const WORKS = notice("Przerwa techniczna", "Wracamy o 12:00. Przepraszamy za utrudnienia.");
const jobs = (...titles) =>
  framed(
    "Stellenangebote",
    titles
      .map(
        (title) =>
          `<div class="job"><h2>${title}</h2><p>Vollzeit in Hamburg, unbefristet, ab sofort zu besetzen</p></div>`,
      )
      .join("") || "<p>Zurzeit keine.</p>",
  );

describe("an outage is no edit", () => {
  it.each([
    ["Polish", WORKS],
    ["Japanese", notice("メンテナンス中", "ただいまシステムメンテナンスを行っております。しばらくお待ちください。")],
    ["Arabic", notice("الموقع تحت الصيانة", "سنعود قريبا، شكرا لصبركم.")],
    ["Finnish, in the site's frame", framed("Hups!", "<p>Jotain meni pieleen. Yritä myöhemmin uudelleen.</p>")],
    [
      "a waiting room",
      notice(
        "You are in line",
        "Thanks for your patience. We have more visitors than usual.",
        "Your wait is about 4 minutes.",
        "Keep this window open.",
      ),
    ],
    [
      "a server's first page",
      notice("Welcome to nginx!", "If you see this page, the web server is installed and working."),
    ],
    ["a bare warning", "<b>Warning</b>: mysqli_connect(): Too many connections in <b>/var/www/db.php</b> on line 12"],
    ["a domain for sale", notice("maker.example", "This domain may be for sale.")],
    ["JSON", { message: "upstream timed out" }],
  ])("%s", async (_, down) => {
    for (const page of [FEES, BOOT]) {
      const { told, numbered } = await eventsAmong([page, down, page, down, page.replace("€", "€1")]);
      expect(told).toEqual([4]);
      expect([numbered("document.blocked"), numbered("document.recovered")]).toMatchObject([
        [{ at: 1 }, { at: 3 }],
        [{ at: 2 }, { at: 4 }],
      ]);
    }
  });

  const stock = { status: "ok", data: { name: "Boot", price: 120, available: true } };
  it.each([
    [stock, { fehler: "Zu viele Anfragen", code: 429 }],
    [stock, { status: "error", data: null }],
    [stock, WORKS],
    [{ data: { jobs: [{ title: "Pilot" }] } }, { data: null, errors: [{ message: "timeout" }] }],
    [{ jobs: [{ title: "Pilot", port: "Bergen" }] }, { jobs: [], error: "search is down" }],
    [[{ title: "Pilot" }], { detail: "Throttled" }],
    [[], { detail: "Throttled" }],
  ])("JSON: %j to %j", async (good, down) => {
    const { told, numbered } = await eventsAmong([good, down, good]);
    expect([told, numbered("document.recovered").length]).toEqual([[], 1]);
  });

  it.each([
    ["a page that is only a price", framed("Boot", "<p>€120</p>"), WORKS],
    [
      "a notice that has the page's one word",
      FEES.replaceAll("Harbour fees", "Status"),
      notice("Hold on", "Follow our status feed."),
    ],
    [
      "a site whose name is every page's headline",
      FEES.replaceAll("Harbour fees", "Maker"),
      notice("Pause", "Maker ist gleich zurück."),
    ],
  ])("on %s", async (_, page, down) => {
    expect((await eventsAmong([page, down, page])).told).toEqual([]);
  });

  it.each([
    '<div class="alert alert-danger">Tietojen haku epäonnistui.</div>',
    "<p>Wystąpił błąd. Spróbuj ponownie później.</p>",
    "<p>エラーが発生しました。</p>",
    "<p>SQLSTATE[HY000] [2002] Connection refused</p>",
  ])("under the page's own headline: %s", async (error) => {
    const { told, numbered } = await eventsAmong([FEES, framed("Harbour fees", error), FEES]);
    expect([told, numbered("document.blocked").length]).toEqual([[], 1]);
  });

  it("though a selector finds something in it", async () => {
    expect((await eventsAmong([FEES, WORKS, FEES], { options: { select: "p" } })).told).toEqual([]);
  });

  it("but news of it is told, and shown with its beginning", async () => {
    const quoting = (reference, end) => WORKS.replace("12:00", end).replace("</p>", ` Ref. ${reference}</p>`);
    const { numbered, monitor } = await eventsAmong([
      FEES,
      quoting("7f3a9c", "12:00"),
      quoting("90bb12", "12:00"),
      quoting("11ab07", "16:00"),
    ]);
    const blocked = numbered("document.blocked");
    expect(blocked).toMatchObject([
      { at: 1 },
      { at: 3, excerpt: expect.stringContaining("16:00"), since: blocked[0].since },
    ]);
    expect(monitor.edits.page(URL)).toMatchObject({ state: "blocked", since: blocked[0].since, title: "Harbour fees" });
    const { stdout } = await runCommand(["diff", URL, "--data", monitor.data]);
    expect(stdout).toMatch(/blocked since .*\nThe page cannot be checked: .*\nshown instead: .*16:00/);
  });
});

describe("a page that truly shrinks is reported, and so is its return", () => {
  const status = (text) => framed("Status", `<p>${text}</p>`);
  it.each([
    ["a list that is emptied", jobs("Lotse", "Köchin"), jobs()],
    ["a list that leaves its heading alone", jobs("Lotse", "Köchin"), framed("Stellenangebote", "<ul></ul>")],
    ["fees that are abolished", FEES, framed("Harbour fees", "<p>Mooring is now free.</p>")],
    ["a page under a new title", FEES, notice("No more harbour fees", "The council has ended them.")],
    ["a product that is withdrawn", BOOT, notice("Discontinued", "The Trail boot is no longer made.")],
    ["a status that reads like an error", status("All systems are operational."), status("Service unavailable.")],
    [
      "the next day's offer",
      BOOT,
      framed("Camping stove", "<p>Burns gas or spirit, folds flat.</p><p>€45</p><p>Today only</p>"),
    ],
    [
      "another text altogether",
      FEES,
      framed("Winter storage", `<p>${"Boats may stay ashore from October until April. ".repeat(3)}</p>`.repeat(5)),
    ],
    [
      "a placeholder",
      notice("Coming soon", "Something is brewing. Sign up to hear first when we return."),
      notice("Tickets", "Buy yours"),
    ],
    [
      "a list of errors that is emptied",
      framed(
        "Known faults",
        VESSELS.map((kind) => `<p>The ${kind} form shows an error when a booking is sent twice.</p>`).join(""),
      ),
      framed("Known faults", "<p>No errors.</p>"),
    ],
    ["a JSON list", [{ title: "Pilot" }], []],
    [
      "a JSON list with a message",
      { total: 1, jobs: [{ title: "Pilot", port: "Bergen", pay: 1 }] },
      { jobs: [], message: "None" },
    ],
    ["a JSON object", { boot: { left: 1 }, sandal: { left: 2 } }, {}],
    ["a health check", { status: "ok" }, { status: "error", error: "database" }],
  ])("%s", async (_, before, after) => {
    const { told, numbered } = await eventsAmong([before, after, before]);
    expect([told, numbered("document.blocked")]).toEqual([[1, 2], []]);
  });

  it("a selected list that is emptied, but not one whose class is renamed", async () => {
    const options = { select: ".job" };
    expect((await eventsAmong([jobs("Lotse"), jobs(), jobs("Köchin")], { options })).told).toEqual([1, 2]);
    const { told, numbered } = await eventsAmong([jobs("Lotse"), jobs("Lotse").replace('"job"', '"post"')], {
      options,
    });
    expect([told, numbered("document.blocked")]).toMatchObject([[], [{ cause: "unreadable" }]]);
  });

  it("a notice that stays for days", async () => {
    const { told, numbered } = await eventsAmong([FEES, WORKS, WORKS.replace("12:00", "13:00")], { gap: 4 * DAY });
    expect([told, numbered("document.recovered")[0].reason]).toEqual([
      [2],
      expect.stringContaining("now watched as the page"),
    ]);
  });
});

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

  it("confirms an emptied list, and asks for no other address", async () => {
    const { monitor, site, show } = await watchedPage(jobs("Lotse", "Köchin"));
    await show(jobs(), 2);
    expect(types(monitor)).toEqual(["document.changed"]);
    expect([...new Set(site.requests.map(({ path }) => path))].sort()).toEqual(["/p", "/robots.txt"]);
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
