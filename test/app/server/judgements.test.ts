import { expect, it } from "vitest";
import { newsroom } from "../../stages/topics/world.js";
import { served } from "./support.js";

it("counts and pages what a topic has passed over, and lists its marks", async () => {
  const write = newsroom();
  const rows = [1, 1, 1, 6].map((times) => write("market", { word: "flood", times }));
  const { monitor, get } = await served({ topics: { water: { query: "flood" } } });
  await monitor.ingestRows(rows);
  const first = await get("/misses?topic=water&kind=mention&limit=2");
  const second = await get(`/misses?topic=water&kind=mention&limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ url }) => url)).toEqual([2, 1, 0].map((at) => rows[at].url));
  expect(second.next).toBeUndefined();
  const [{ text, highlights }] = first.items.map(({ passage }) => passage);
  expect(highlights.map(({ start, end }) => text.slice(start, end))).toEqual(["flood"]);

  await monitor.mark(rows[3].url, "not-relevant");
  expect(await get("/topic-tallies")).toMatchObject({
    items: [{ topic: "water", mentions: 3, held: 0, marks: 1, toJudge: 0 }],
  });
  expect((await get("/marks?topic=water")).items).toMatchObject([{ url: rows[3].url, verdict: "not-relevant" }]);
  expect(await get(`/document?url=${rows[0].url}`)).toMatchObject({
    topics: [],
    mentions: ["water"],
    misses: [{ kind: "mention" }],
  });
  expect(await get("/misses?topic=fire&kind=near")).toMatchObject({ field: "topic" });
});
