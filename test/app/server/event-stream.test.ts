import { once } from "node:events";
import { connect } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { expect, onTestFinished, test } from "vitest";
import { pipeIfEndless } from "../../../src/app/server/endless-replies.js";
import { eventStreamRoutes } from "../../../src/app/server/event-stream.js";
import { scratchLog } from "../../delivery/support.js";
import { serve } from "../../support/loopback.js";

async function api(options = {}) {
  const store = scratchLog();
  const routes = eventStreamRoutes(store.log, options);
  const listener = getRequestListener(
    async (request, bindings) => pipeIfEndless(await routes.fetch(request, bindings), bindings.outgoing),
    { overrideGlobalObjects: false },
  );
  const responses = [];
  const server = await serve((request, response) => {
    responses.push(response);
    listener(request, response);
  });
  // The store closes next, and no stream may still be reading it.
  onTestFinished(() =>
    Promise.all(responses.filter(({ closed }) => !closed).map((response) => once(response.destroy(), "close"))),
  );
  const listen = async (query = "", headers = {}) => {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const response = await fetch(`${server.url}/api/events${query}`, { headers, signal: stop.signal });
    const client = { response, text: "", ended: false, ids: () => client.text.match(/(?<=^id: ).*/gm) };
    const read = async () => {
      for await (const chunk of response.body) client.text += Buffer.from(chunk);
    };
    read()
      .catch(() => {})
      .finally(() => Object.assign(client, { ended: true }));
    return client;
  };
  return { ...store, ...server, responses, listen };
}

test("says where it starts, and then sends only new events, each with its id", async () => {
  const { add, listen, log } = await api();
  add();
  const client = await listen();
  add({ title: "two\nlines" });
  await expect
    .poll(() => client.text)
    .toBe(`retry: 2000\nid: 1\n\nid: 2\ndata: ${JSON.stringify(log.read(1, 1)[0])}\n\n`);
  expect(client.response.headers.get("content-type")).toContain("text/event-stream");
});

test("resumes behind `after`, or behind Last-Event-ID where both are given", async () => {
  const { add, listen } = await api();
  for (let i = 0; i < 3; i++) add();
  await expect.poll((await listen("?after=1")).ids).toEqual(["2", "3"]);
  await expect.poll((await listen("?after=0", { "last-event-id": "2" })).ids).toEqual(["3"]);
});

test("an id from beyond the log does not hide new events", async () => {
  const { add, listen } = await api();
  const client = await listen("?after=900");
  add();
  await expect.poll(client.ids).toEqual(["0", "1"]);
});

test("types may be repeated or separated by commas", async () => {
  const { add, listen } = await api();
  for (const type of ["label.added", "document.added", "document.gone", "term.trending"]) add({}, type);
  const client = await listen("?after=0&type=label.added,document.gone&type=term.trending");
  await expect.poll(client.ids).toEqual(["1", "3", "4"]);
});

test.each([
  ["type=topic.match", '"topic.match" is not an event type'],
  ["after=-1", '"-1" is not an event id'],
])("%s is a 400 that names the cause", async (query, message) => {
  const response = await fetch(`${(await api()).url}/api/events?${query}`);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toContain(message);
});

test("a quiet stream carries heartbeats, and is not taken for stalled", async () => {
  const { listen, add } = await api({ heartbeat: 20, stallTimeout: 200 });
  const client = await listen();
  add();
  await expect.poll(() => client.text).toContain(":\n\n".repeat(20));
});

test("a client that stops reading is dropped, with little buffered for it", async () => {
  const { database, append, port, responses } = await api({ stallTimeout: 300 });
  database.write((tx) => {
    for (let i = 0; i < 400; i++) append(tx, { excerpt: "x".repeat(100_000) });
  });
  const socket = connect(port, "127.0.0.1").pause();
  onTestFinished(() => void socket.destroy());
  socket.write("GET /api/events?after=0 HTTP/1.1\r\nhost: localhost\r\n\r\n");
  await expect.poll(() => responses.length).toBe(1);
  const connection = responses[0].req.socket;
  if (!connection.destroyed) await once(connection, "close");
  expect(connection.bytesWritten).toBeLessThan(20_000_000);
});

test("the signal ends open streams", async () => {
  const stop = new AbortController();
  const client = await (await api({ signal: stop.signal })).listen();
  stop.abort();
  await expect.poll(() => client.ended).toBe(true);
});
