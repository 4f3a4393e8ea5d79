import { describe, expect, it } from "vitest";
import { eventsAmong, framed, product } from "./support.js";

const each = (items, render) => items.map((item) => render(...item)).join("");
const excerptsOf = async (...versions) => (await eventsAmong(versions)).excerpts;

const LAYOUTS = {
  headings: (rows) => each(rows, (name, state) => `<h2>${name}</h2><p>€120</p><p>${state}</p>`),
  cards: (rows) =>
    each(rows, (name, state) => `<div class="card"><div>${name}</div><div>€120</div><div>${state}</div></div>`),
  "cards with the heading last": (rows) =>
    each(rows, (name, state) => `<article><p>${state}</p><h3>${name}</h3></article>`),
  "cards in rows": (rows) =>
    `<div class="row">${LAYOUTS.cards(rows.slice(0, 2))}</div>
    <div class="row">${LAYOUTS.cards([...rows.slice(2), ["Grey", "Soon"]])}</div>`,
  "list items": (rows) =>
    `<ul>${each(rows, (name, state) => `<li><a href="/${name}">${name}</a><p>${state}</p></li>`)}</ul>`,
  terms: (rows) => `<dl>${each(rows, (name, state) => `<dt>${name}</dt><dd>${state}</dd>`)}</dl>`,
  table: (rows) => `<table>${each(rows, (name, state) => `<tr><td>${name}</td><td>${state}</td></tr>`)}</table>`,
  icons: (rows) =>
    `<table>${each(rows, (name, state) => `<tr><td>${name}</td><td><img src="/i.png" alt="${state}"></td></tr>`)}</table>`,
  buttons: (rows) =>
    each(rows, (name, state) => `<section><h2>${name}</h2><p>€120</p><button>${state}</button></section>`),
  paragraphs: (rows) => each(rows, (name, state) => `<p>${name}</p><p>${state}</p>`),
};
const SHAPES = {
  "an object": (rows) => Object.fromEntries(rows.map(([name, state]) => [name, { state }])),
  "a list": (rows) => ({ items: rows.map(([name, state]) => ({ state, name })) }),
  "a list by id": (rows) => rows.map(([name, state]) => ({ sku: name, stock: { state } })),
  rows: (rows) => rows,
  nodes: (rows) => ({ edges: rows.map(([name, state]) => ({ node: { name, state } })) }),
};
const STOCK = [
  ["Rojo", "Disponible"],
  ["Azul", "Agotado"],
  ["Verde", "Disponible"],
];
const TRADED = [
  ["Rojo", "Agotado"],
  ["Azul", "Disponible"],
  ["Verde", "Disponible"],
];

describe("a value belongs to its heading, row or path", () => {
  const pages = Object.entries(LAYOUTS).map(([name, layout]) => [name, (rows) => product(layout(rows))]);
  it.each([...pages, ...Object.entries(SHAPES)])("in %s, a new order is no edit and a trade is", async (_, render) => {
    const { told, excerpts } = await eventsAmong([STOCK.toReversed(), STOCK, TRADED].map(render));
    expect(told).toEqual([2]);
    expect(excerpts[0].split("\n")).toEqual([
      expect.stringMatching(/Rojo.*\[-Disponible-\]\{\+Agotado\+\}/),
      expect.stringMatching(/Azul.*\[-Agotado-\]\{\+Disponible\+\}/),
    ]);
  });

  const tenders = (open, closed, heading = "Open") =>
    framed(
      "Tenders",
      each(
        [
          [heading, open],
          ["Awarded", closed],
        ],
        (name, items) => `<h2>${name}</h2><ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`,
      ),
    );

  it("an item that moves to another heading is an edit", async () => {
    expect(await excerptsOf(tenders(["Dredging", "Lighting"], []), tenders(["Lighting"], ["Dredging"]))).toEqual([
      "Open: [-Dredging-]\nAwarded: {+Dredging+}",
    ]);
    const [job, other] = [
      { title: "Pilot", port: "Bergen" },
      { title: "Cook", port: "Bodø" },
    ];
    const [moved] = await excerptsOf({ open: [job, other], filled: [] }, { open: [other], filled: [job] });
    expect(moved).toContain("filled › Pilot: {+port: Bergen+}");
  });

  it("a heading that is reworded or added shows alone", async () => {
    const items = ["Dredging", "Lighting"];
    expect(await excerptsOf(tenders(items, ["Paving"]), tenders(items, ["Paving"], "Current"))).toEqual([
      "[-Open-]{+Current+}",
    ]);
    expect(
      await excerptsOf(product("<p>Red</p><p>Blue</p>"), product("<h2>Colours</h2><p>Red</p><p>Blue</p>")),
    ).toEqual([expect.stringMatching(/^[^\n]*\{\+Colours\+\}$/)]);
  });

  it("a new card does not take the state that an old one has lost", async () => {
    const [excerpt] = await excerptsOf(
      product(LAYOUTS.cards(STOCK)),
      product(LAYOUTS.cards([["Rojo", "Agotado"], ...STOCK.slice(1), ["Gris", "Disponible"]])),
    );
    expect(excerpt).toContain("Rojo: [-Disponible-]{+Agotado+}");
  });

  it("numbers in a list mean something by their place, and words do not", async () => {
    expect(
      (
        await eventsAmong([
          { tags: ["a", "b"], hours: [9, 17] },
          { tags: ["b", "a"], hours: [9, 17] },
          { tags: ["b", "a"], hours: [17, 9] },
        ])
      ).told,
    ).toEqual([2]);
  });
});

describe("what the main text leaves out", () => {
  const linkedData = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
  const offer = (offers, more) =>
    product("", linkedData({ "@graph": [{ "@type": "Product", name: "Trail boot", offers, ...more }] }));
  const sizes = (gone) =>
    product(
      `<select>${[41, 42].map((size) => `<option${size === gone ? " disabled" : ""}>${size}</option>`).join("")}</select>`,
    );
  const linked = (href, text = "Price list") => product(`<p><a href="${href}">${text}</a></p>`);
  const prose =
    "<p>We offer flexible hours, thirty days of holiday and a pension, and we help you to find a flat.</p>".repeat(30);
  const vacancy = (deadline, name = "page") => {
    const card = `<div class="job-teaser"><h3><a href="/jobs/7">Pilot</a></h3><p>Apply by ${deadline}</p></div>`;
    return framed("Working with us", `<p>12 March 2024</p><div class="${name}">${prose}${deadline ? card : ""}</div>`);
  };
  const withSale = (page) => page.replace("<header>", '<div class="announcement-bar">30% off all boots</div><header>');
  const dated = (day) => product(`<div class="meta">Zuletzt geändert am ${day}</div>`);

  it.each([
    [
      "a price for machines",
      offer({ price: "120.00", priceCurrency: "EUR" }),
      offer({ price: 95, priceCurrency: "EUR" }),
      "Price: [-120-]{+95+} EUR",
    ],
    [
      "stock for machines",
      offer({ availability: "https://schema.org/InStock" }),
      offer({ availability: "OutOfStock" }),
      "[-InStock-]{+OutOfStock+}",
    ],
    [
      "a price in a meta element",
      ...[120, 95].map((price) => product("", `<meta property="product:price:amount" content="${price}">`)),
      "[-120-]{+95+}",
    ],
    [
      "a button",
      product("<button>Powiadom mnie</button>"),
      product("<button><span>Do koszyka</span></button>"),
      "[-Powiadom mnie-]{+Do koszyka+}",
    ],
    [
      "a disabled button",
      product("<button>Köp</button>"),
      product("<button disabled>Köp</button>"),
      "Köp{+ (disabled)+}",
    ],
    [
      "an input",
      ...["Apply", "Closed"].map((label) => product(`<form><input type=submit value="${label}"></form>`)),
      "[-Apply-]{+Closed+}",
    ],
    ["a size that is gone", sizes(), sizes(42), "42{+ (disabled)+}"],
    [
      "a size whose radio button is disabled",
      ...["", " disabled"].map((state) => product(`<form><input type="radio"${state}><label>42</label></form>`)),
      "42{+ (disabled)+}",
    ],
    [
      "a state that is only a labelled dot",
      ...["Operational", "Outage"].map((state) =>
        product(`<ul><li>Mail <i class="status" title="${state}"></i></li></ul>`),
      ),
      "[-Operational-]{+Outage+}",
    ],
    ["a lone card on a long dated page", vacancy("1 May"), vacancy("8 May"), "[-1-]{+8+} May"],
    [
      "a lone card in the body of a blog's page",
      vacancy(undefined, "entry-content"),
      vacancy("1 May", "entry-content"),
      "Pilot",
    ],
    ["a new file", linked("/files/fees-2024.pdf"), linked("/files/fees-2025.pdf"), "fees-[-2024-]{+2025+}.pdf"],
    ["a new file by its id", linked("/get.php?fileId=7&sid=a"), linked("/get.php?fileId=8&sid=b"), "[-7-]{+8+}"],
    ["an Updated line", dated("3. Januar 2024"), dated("9. Februar 2025"), "{+9+}"],
    [
      "a notice outside the main part",
      product(""),
      product("").replace("<main>", '<div role="alert">Closed for stocktaking</div><main>'),
      "{+Closed for stocktaking+}",
    ],
    ["a sale in the site's banner", product("<p>€120</p>"), withSale(product("<p>€120</p>")), "{+30% off all boots+}"],
  ])("is watched: %s", async (_, before, after, shown) => {
    expect(await excerptsOf(before, after)).toEqual([expect.stringContaining(shown)]);
  });

  it.each([
    ["a sale in the banner of a page without a price", (n) => withSale(product("")).replace("30", `${n}5`)],
    ["a signed link", (n) => linked(`/fees.pdf?Expires=17410${n}0000&Signature=x${n}&utm_source=${n}`)],
    ["a session in the path", (n) => linked(`/fees;jsessionid=A${n}`)],
    ["the menu's buttons", (n) => product("").replace("Menu", `Basket (${n})`)],
    ["a cookie banner", (n) => product(`<div class="cookie-bar"><button>${n === 1 ? "OK" : "Accept"}</button></div>`)],
    ["other products' offers", (n) => offer({ price: 120 }, { isRelatedTo: { name: "Sock", offers: { price: n } } })],
    ["how long an API took", (n) => ({ took: n, generationtime_ms: n / 7, rate: 1.1 })],
    [
      "a teaser in a report",
      (n) => vacancy(`${n} May`).replace("</head>", '<meta property="article:published_time" content="2024-03-12">'),
    ],
    ["how long a price holds", (n) => offer({ price: 120, priceValidUntil: `2025-03-0${n}` })],
  ])("is no edit: %s", async (_, render) => {
    expect(await excerptsOf(render(1), render(2))).toEqual([]);
  });

  it("a price that is stated twice is told once", async () => {
    const priced = (price) => product(`<p>${price},00 €</p>`, linkedData({ offers: { price, priceCurrency: "EUR" } }));
    expect((await eventsAmong([priced(120), priced(95)])).changed).toMatchObject([{ changes: 1 }]);
  });
});
