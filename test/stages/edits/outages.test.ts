import { describe, expect, it } from "vitest";
import { DAY } from "../../../src/core/time.js";
import { runCommand } from "../../support/cli.js";
import { BOOT, FEES, jobs, notice, VACANCY, VESSELS, WORKS } from "./sample-pages.js";
import { eventsAmong, framed, URL } from "./support.js";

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
    [
      { timed_out: false, hits: [{ title: "Pilot", port: "Bergen" }] },
      { timed_out: true, hits: [] },
    ],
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
    "<p>We are having trouble showing this. Please try again in a few minutes.</p>",
    "<p>Die Inhalte konnten nicht geladen werden.</p>",
    "<p>Ce service est momentanément indisponible.</p>",
    "<p>Не удалось загрузить данные.</p>",
    "<p>系统繁忙，请稍后再试。</p>",
    "<p>Gwall (503)</p>",
    "<p>Yn llwytho…</p>",
    '<div class="list-skeleton"></div>',
    "<p>Sie befinden sich in der Warteschlange.</p>",
    "<p>We could not load this product. The service is unavailable.</p>",
    "<p>The job search is temporarily unavailable.</p>",
  ])("under the page's own headline: %s", async (error) => {
    const { told, numbered } = await eventsAmong([FEES, framed("Harbour fees", error), FEES]);
    expect([told, numbered("document.blocked").length]).toEqual([[], 1]);
  });

  it("a waiting room is told once, though it names the page and the place in it moves", async () => {
    const room = (place) => notice("Please wait", "You are in the queue for Harbour fees.", `Ahead of you: ${place}`);
    const { told, numbered } = await eventsAmong([FEES, room(212), room(57), room(3), FEES]);
    expect([told, numbered("document.blocked").length]).toEqual([[], 1]);
  });

  it("when one part fails to load, and the rest stays", async () => {
    const around = (part) => framed("Harbour fees", `${FEES.match(/<p>.*?<\/p>/s)[0]}${part}`);
    const [whole, partly] = [around(FEES.match(/<table>.*<\/p>/s)[0]), around("<p>The table could not be loaded.</p>")];
    const { told, numbered } = await eventsAmong([whole, partly, whole]);
    expect([told, numbered("document.blocked").length]).toEqual([[], 1]);
  });

  it.each([
    notice("Closed for maintenance", "Our offers have ended for tonight."),
    notice("maker.example", "This domain has expired."),
    notice("Signed out", "Your session has ended."),
  ])("though it speaks of an end: %s", async (down) => {
    expect((await eventsAmong([FEES, down, FEES])).told).toEqual([]);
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
    ["a vacancy that is filled", VACANCY, notice("Position filled", "Thank you to all who applied.")],
    ["the same, with an apology", VACANCY, framed("Sorry!", "<p>This job is no longer available.</p>")],
    ["the same in German", VACANCY, framed("Vielen Dank", "<p>Die Stelle ist bereits besetzt.</p>")],
    ["the same in Japanese", VACANCY, notice("お知らせ", "この求人の募集は終了しました。")],
    ["the same in JSON", { role: "Pilot", port: "Bergen", pay: 1 }, { message: "Position filled" }],
    [
      "stock that is marked as an error",
      FEES,
      framed("Harbour fees", '<p class="error">This offer is temporarily unavailable.</p>'),
    ],
    ["a product with an apology", FEES, framed("Spiacenti", "<p>Questo prodotto non è più disponibile.</p>")],
    [
      "a tender that an error ended",
      FEES,
      framed("Harbour fees", "<p>This tender is withdrawn owing to an error in its terms.</p>"),
    ],
    [
      "a list that asks to try later",
      jobs("Lotse", "Köchin"),
      framed("Stellenangebote", "<p>Keine Treffer. Bitte später erneut suchen.</p>"),
    ],
    [
      "a date that trouble has moved",
      FEES,
      framed("Harbour fees", "<p>Postponed to May because of a technical fault.</p>"),
    ],
    [
      "a list that asks for patience",
      jobs("Lotse", "Köchin"),
      framed("Stellenangebote", "<p>Sorry, none. Check back later.</p>"),
    ],
    [
      "works on the thing itself",
      FEES,
      framed("Harbour fees", "<p>The harbour is closed for maintenance until May.</p>"),
    ],
    [
      "a status page in trouble",
      status(VESSELS.map((kind) => `${kind} bookings work as usual.`).join("</p><p>")),
      status("We are experiencing technical problems."),
    ],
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
