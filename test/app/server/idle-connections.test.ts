import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { closeIfIdle } from "../../../src/app/server/idle-connections.js";

test("a request that waits out a long step is answered, and an idle connection is closed", async ({
  onTestFinished,
}) => {
  const server = createServer({ keepAliveTimeout: 1 }, (request, response) => response.end(request.url));
  await once(server.on("timeout", closeIfIdle).listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const socket = connect(server.address().port, "127.0.0.1").setEncoding("utf8");
  socket.write("GET /first HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await once(socket, "data");
  await nextTurn();
  socket.write("GET /second HTTP/1.1\r\nHost: localhost\r\n\r\n");
  // Node waits a second longer than it says.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  expect((await socket.toArray()).join("")).toMatch(/\/second$/);
});
