import type { MiddlewareHandler } from "hono";
import { namedAddresses } from "../config/named-addresses.js";
import { meantAddress } from "../queries/meant-address.js";
import type { Backend } from "./api/operation.js";

/** Hides the secrets in addresses in every reply, errors included, so that no route can forget to. */
export function maskedReplies(hide: (text: string) => string): MiddlewareHandler {
  // Not `text()`, which would drop the byte order mark that spreadsheets need.
  const masked = (bytes: Uint8Array): Buffer<ArrayBuffer> => Buffer.from(hide(Buffer.from(bytes).toString()));
  return async (context, next) => {
    await next();
    const { res } = context;
    const type = res.headers.get("content-type") ?? "";
    // Events come out of their log masked. An office file is no text, so its route masks what goes into it.
    if (!res.body || type.startsWith("text/event-stream") || type.includes("officedocument")) return;
    // JSON Lines and CSV are written in whole lines.
    const body = /^(?:application\/x-ndjson|text\/csv)/.test(type)
      ? res.body.pipeThrough(new TransformStream({ transform: (line, lines) => lines.enqueue(masked(line)) }))
      : masked(new Uint8Array(await res.arrayBuffer()));
    context.res = new Response(body, { status: res.status, headers: res.headers });
    context.res.headers.delete("content-length");
  };
}

/** The way back, for a route that is handed an address as a reply has shown it or as a user has typed it. */
export function realAddress({ mask, monitor }: Pick<Backend, "mask" | "monitor">, shown: string): Promise<string> {
  return meantAddress(shown, mask, namedAddresses(monitor.settings).pages, monitor.views.corpus.documents);
}
