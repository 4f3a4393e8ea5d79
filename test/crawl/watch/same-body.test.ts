import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { MINUTE } from "../../../src/core/time.js";
import { analyse } from "../../../src/text/analyse.js";
import { everyMinute, virtualWatch } from "./virtual-watch.js";

it("reads a feed only when its body has changed, and keeps up with its validators meanwhile", async () => {
  const feed = { title: "One", etag: undefined, asked: [] };
  const server = createServer(({ url, headers }, response) => {
    if (url !== "/feed") return response.writeHead(404).end();
    feed.asked.push(headers["if-none-match"]);
    if (feed.etag) response.setHeader("etag", feed.etag);
    response.end(`<rss><channel><title>${feed.title}</title></channel></rss>`);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  let readings = 0;
  const thread = (task, settings) => {
    readings++;
    return analyse(task, settings);
  };
  const sources = [`http://127.0.0.1:${server.address().port}/feed`];
  const watch = virtualWatch({ ...everyMinute, topics: { salt: { query: "sodium", sources } } }, { thread });

  await watch.pass(2.5 * MINUTE);
  feed.etag = '"a"';
  await watch.pass(2 * MINUTE);
  expect([readings, feed.asked.length, feed.asked.at(-1)]).toEqual([1, 5, '"a"']);

  feed.title = "Two";
  await watch.pass(MINUTE);
  expect([readings, watch.sources()[0].title]).toEqual([2, "Two"]);
});
