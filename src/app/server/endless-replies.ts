import type { ServerResponse } from "node:http";
import { pipeline, Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";

/** Hono's own writer chains a promise to each chunk's, so a stream that stays open for months would keep them all. */
export function pipeIfEndless(response: Response, outgoing: ServerResponse): Response {
  if (!response.headers.get("content-type")?.startsWith("text/event-stream") || !response.body) return response;
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  // It ends when the client leaves, which is no error.
  pipeline(Readable.fromWeb(response.body as ReadableStream), outgoing, () => {});
  return RESPONSE_ALREADY_SENT;
}
