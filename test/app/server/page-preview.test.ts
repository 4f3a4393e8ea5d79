import { expect, it } from "vitest";
import { serveSite } from "../../support/site.js";
import { served } from "./support.js";

const css = (body) => ({ headers: { "content-type": "text/css" }, body });

it("fetches a page and its styles under the rules of a visit, and stores nothing", async () => {
  const unnamed = await serveSite({ "*": css("b { color: red }") });
  const sheets = [`${unnamed.url}/a.css`, "/own.css", "/secret.css"].map(
    (href) => `<link rel="stylesheet" href="${href}">`,
  );
  const site = await serveSite({
    "/robots.txt": { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /secret" },
    "/boot": `${sheets.join("")}<b class="price">€120</b>`,
    "/own.css": css("@import 'more.css'; b { background: url(/b.png) }"),
    "/more.css": css("@import 'own.css'; i { margin: 0 }"),
    "/away": { status: 302, headers: { location: `${unnamed.url}/` } },
  });
  const { send, get, monitor } = await served();
  const { preview, nodes } = await send("POST", "/previews", { url: `${site.url}/boot` });
  expect(await send("POST", `/previews/${preview}/styles`)).toMatchObject({
    sheets: [{ css: " i { margin: 0 }" }, { css: " b { background: none }" }],
    missing: 2,
  });
  const { one } = await get(`/previews/${preview}/choices?node=${nodes.findIndex(({ tag }) => tag === "b")}`);
  const options = { select: [one.selector], when: ["price above 100", "cheap"] };
  expect(await send("POST", `/previews/${preview}/reading`, options)).toMatchObject({
    text: "€120",
    conditions: [{ state: "holds" }, { state: "unchecked", detail: expect.stringContaining("known forms") }],
  });

  for (const [path, cause] of [
    ["/away", /private address/],
    ["/secret", /robots.txt/],
    ["/none", /404/],
  ])
    expect(await send("POST", "/previews", { url: site.url + path })).toMatchObject({
      status: 400,
      field: "url",
      error: expect.stringMatching(cause),
    });
  expect(await send("POST", "/previews/old/reading", {})).toMatchObject({ status: 404, code: "unknown-preview" });
  expect(unnamed.requests).toEqual([]);
  expect(monitor.tables.journal.head).toBe(0);
});
