import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook on loopback that takes `delay` milliseconds over each event. It notes when each came first. */
export async function startSubscriber(delay = 0) {
  const received = new Map();
  const server = createServer((request, response) => {
    const accept = (body) => {
      const event = JSON.parse(body);
      if (!received.has(event.id)) received.set(event.id, { url: event.data.url, at: Date.now() });
      setTimeout(() => response.end(), delay);
    };
    text(request).then(accept, () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, received };
}
