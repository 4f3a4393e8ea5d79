import type { Dispatcher } from "undici";
import { digest } from "../core/hash.js";
import { isReadableType } from "../text/extract/media-type.js";
import { readBody } from "./body.js";
import { forwardingTarget } from "./forwarding.js";
import { asksNofollow, freshnessOf, headerValue, headerValues, validatorsOf } from "./headers.js";
import type { Fetched, NotModified, Refused } from "./outcome.js";
import type { Redirect } from "./redirects.js";
import { refused, type Setback, setbackOfStatus } from "./setbacks.js";
import type { Exchange } from "./transport.js";

export interface Page extends Omit<Fetched, "url" | "redirects"> {
  /** Set if all that it does is to send its visitors on. */
  forwarding?: Redirect;
}

/** Turns an answer into a page. What the headers already rule out is not downloaded. */
export async function readPage(
  url: URL,
  response: Dispatcher.ResponseData,
  { headers: asked, maxSize: maxBodySize, readAs, knownDigest }: Exchange,
): Promise<Page | NotModified | Setback> {
  const { statusCode, headers } = response;
  const wasConditional = "if-none-match" in asked || "if-modified-since" in asked;
  const takesAnyType = readAs === "part";
  if (statusCode === 304 && wasConditional) return { kind: "not-modified" };
  // We ask for no ranges, so a 206 is a part passed off as the whole.
  if (statusCode >= 300 || statusCode === 206) return setbackOfStatus(statusCode);

  const type = headerValue(headers, "content-type") ?? "";
  if (!takesAnyType && !isReadableType(type)) return refused("unreadable-type", `we cannot read ${type.slice(0, 100)}`);
  if (Number(headerValue(headers, "content-length")) > maxBodySize) return tooLarge(maxBodySize);
  const body = await readBody(response, maxBodySize);
  if (body.kind !== "body") return body;
  if (body.cut) return tooLarge(maxBodySize);
  const validators = validatorsOf(headers);
  if (knownDigest !== undefined) validators.digest = digest(type + digest(body.bytes));
  if (knownDigest && validators.digest === knownDigest) return { kind: "not-modified", validators };
  const target = takesAnyType ? undefined : forwardingTarget(url, type, body.bytes, headerValue(headers, "refresh"));
  const cookies = headerValues(headers, "set-cookie");
  return {
    kind: "fetched",
    type,
    body: body.bytes,
    validators,
    freshFor: freshnessOf(headers),
    nofollow: asksNofollow(headers),
    serverTiming: headerValue(headers, "server-timing"),
    ...(target && { forwarding: { kind: "redirect", target, cookies, isForwarding: true } }),
  };
}

function tooLarge(limit: number): Refused {
  return refused("too-large", `the body is larger than the limit of ${limit.toLocaleString("en")} bytes`);
}
