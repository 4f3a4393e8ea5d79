import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { UsageError } from "../../core/errors.js";
import type { EventType } from "../../core/event.js";
import { MINUTE, SECOND } from "../../core/time.js";
import type { EventLog } from "../../corpus/event-log.js";
import { followEvents, parseEventId, parseEventTypes } from "../../corpus/follow-events.js";

interface EventStreamOptions {
  /** Ends every open stream, so that the server and the store can close. */
  signal?: AbortSignal;
  /** How long a stream may be silent. Proxies close idle connections. */
  heartbeat?: number;
  /** How long a client may take nothing before it is dropped. It can resume where it stopped. */
  stallTimeout?: number;
}

/** `GET /api/events`: the log as server-sent events. */
export function eventStreamRoutes(log: EventLog, options: EventStreamOptions = {}): Hono {
  return new Hono().get("/api/events", (context) => {
    try {
      const types = parseEventTypes(context.req.queries("type") ?? []);
      // A browser reconnects to the address it began with, so the header is newer than `after`.
      const id = context.req.header("last-event-id") || context.req.query("after");
      // An id past the head comes from another store, or from before a restore: waiting for it would skip events.
      const asked = id ? parseEventId(id) : undefined;
      const after = Math.min(asked ?? log.head, log.head);
      // A client that does not know where it starts is told, or it could not resume until its first event.
      const opening = `retry: 2000\n${asked === after ? "" : `id: ${after}\n`}\n`;
      const drop = (): void => void (context.env as HttpBindings | undefined)?.outgoing.destroy();
      return context.body(eventStream(log, { after, types, opening }, drop, options), 200, {
        "content-type": "text/event-stream; charset=utf-8",
        "cache-control": "no-cache",
        "x-accel-buffering": "no",
      });
    } catch (error) {
      if (error instanceof UsageError) return context.json({ error: error.message, code: error.code }, 400);
      throw error;
    }
  });
}

/** Reads the log only when the connection asks for more, so a slow client costs no memory. */
function eventStream(
  log: EventLog,
  { after, types, opening }: { after: number; types: EventType[]; opening: string },
  drop: () => void,
  { signal, heartbeat = 15 * SECOND, stallTimeout = MINUTE }: EventStreamOptions,
): ReadableStream<Uint8Array> {
  const stop = new AbortController();
  const events = followEvents(log, { after, types, signal: stop.signal });
  let timer: NodeJS.Timeout | undefined;
  const release = (): void => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", release);
    stop.abort();
  };
  const end = (): void => {
    release();
    drop();
  };

  return new ReadableStream(
    {
      async pull(controller): Promise<void> {
        clearTimeout(timer);
        if (signal?.aborted) return controller.close();
        signal?.addEventListener("abort", release);
        // A heartbeat that is still queued when the next is due has nobody to read it.
        const beat = (): void => (controller.desiredSize === 0 ? controller.enqueue(Buffer.from(":\n\n")) : end());
        timer = setInterval(beat, heartbeat);
        const { done, value: event } = await events.next();
        clearTimeout(timer);
        if (done) return controller.close();
        controller.enqueue(Buffer.from(`id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`));
        timer = setTimeout(end, stallTimeout).unref();
      },
      // The first bytes show the client that it is connected.
      start: (controller): void => controller.enqueue(Buffer.from(opening)),
      cancel: release,
    },
    { highWaterMark: 0 },
  );
}
