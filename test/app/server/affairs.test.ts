import { expect, it } from "vitest";
import { DISPUTE, MINISTER } from "../../stages/stories/matters.js";
import { served } from "./support.js";

async function stored() {
  const api = await served({ topics: { port: { query: "dockers" } } });
  await api.monitor.ingestRows([...MINISTER, ...DISPUTE]);
  return api;
}

it("mutes an affair, and the inbox counts and gives what is muted", async () => {
  const { get, send } = await stored();
  expect(await send("PUT", "/following/affair/1", { stance: "mute" })).toMatchObject({ status: 200, done: true });
  expect(await get("/inbox")).toMatchObject({ items: [], muted: 4, unread: 0 });
  expect((await get("/inbox?state=muted")).items).toHaveLength(4);
  expect(await get("/affairs")).toMatchObject({ items: [{ affair: "1", stance: "mute" }], toGather: 0 });
  await send("PUT", "/following/affair/1", {});
  expect([(await get("/following")).items, (await get("/inbox")).unread]).toEqual([[], 4]);
});

it("joins by an address, answers under the old number, and undoes it", async () => {
  const { get, send } = await stored();
  const [first, second] = (await get("/affairs/1/stories")).items;
  const { change } = await send("POST", "/story-changes", { action: "join", story: second.story, into: first.url });
  expect((await get(`/stories/${second.story}/reports`)).items).toHaveLength(2);
  expect(await get(`/stories/${second.story}/comparison`)).toMatchObject({ sources: 2 });
  expect(await get(`/story-changes?story=${first.story}`)).toMatchObject({ items: [{ change, action: "join" }] });
  await send("DELETE", `/story-changes/${change}`);
  expect((await get("/affairs/1/stories")).items).toHaveLength(4);
});

it("refuses what is not there or makes no sense", async () => {
  const { send } = await stored();
  const refusals: [number, string, string, object?][] = [
    [404, "GET", "/affairs/9/stories"],
    [400, "GET", "/affairs?cursor=x"],
    [404, "GET", "/stories/99/comparison"],
    [404, "PUT", "/following/story/99", { stance: "follow" }],
    [400, "PUT", "/affairs/1/name", { name: "x".repeat(201) }],
    [400, "POST", "/story-changes", { action: "split", urls: [DISPUTE[0].url] }],
    [404, "DELETE", "/story-changes/5"],
  ];
  for (const [status, method, route, body] of refusals)
    expect(await send(method, route, body), route).toMatchObject({ status });
});
