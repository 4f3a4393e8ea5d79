import { expect, test } from "vitest";
import { FERRY, NEWS_WEEK } from "../../support/news-week.js";
import { fetchSignedIn } from "../../support/token.js";
import { served } from "./support.js";

test("a brief is served as data and as a file, and an edited one is turned into a file", async () => {
  const { monitor, url, get } = await served();
  await monitor.ingestRows(NEWS_WEEK);
  const brief = await get("/brief?timeZone=UTC");
  expect(brief).toMatchObject({ status: 200, total: 2, stories: [{ sources: 3 }, { title: FERRY.title }] });

  const file = await fetchSignedIn(`${url}/api/brief/export?format=html&timeZone=UTC`);
  expect(file.headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''News-brief-2026-03-04.html");
  expect(await file.text()).toContain(FERRY.text);

  const edited = await fetchSignedIn(`${url}/api/brief/export?format=md`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...brief, stories: [{ ...brief.stories[1], note: "Book seats." }] }),
  });
  expect(await edited.text()).toMatch(
    /Stories\n\n### Island ferry launched.*> Note: Book seats\..*Left out: 1 more story/s,
  );
});

test("what cannot be meant is refused", async () => {
  const { get, send } = await served();
  const queries = ["limit=101", "from=monday", "from=2026-03-05&to=2026-03-01", "from=2026-03-01&days=3"];
  for (const query of queries) expect(await get(`/brief?${query}`), query).toMatchObject({ status: 400 });
  expect(await get("/brief?topic=none")).toMatchObject({ status: 404 });
  const story = {
    story: "1",
    title: "",
    language: "en",
    from: "2026-03-01",
    to: "never",
    sources: 1,
    summary: [],
    reports: [],
  };
  const brief = { title: "", warnings: [], stories: [story], sections: [], leftOut: [] };
  expect(await send("POST", "/brief/export?format=md", brief)).toMatchObject({ status: 400 });
});
