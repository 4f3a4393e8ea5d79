import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { Refusal } from "./refusal.js";

const MAX_BODY_MB = 2;
/** A brief names every report of its stories, in about 300 bytes each. */
const MAX_BRIEF_MB = 16;

/** The pages run only our own files, so that crawled text cannot act even if it did reach the mark-up. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
});

/** Browsers say which page made a request. Another page may link to us, but not drive us. */
export const ownPagesOnly: MiddlewareHandler = ({ req }, next) => {
  const origin = req.header("origin");
  const site = req.header("sec-fetch-site");
  const isLink = req.method === "GET" && req.header("sec-fetch-mode") === "navigate" && !req.path.startsWith("/api/");
  // Behind a proxy that rewrites Host, the browser's own word that the origin is the same still holds.
  const isOwn = site ? site === "same-origin" || site === "none" : !origin || hostOf(origin) === hostOf(req.url);
  if (isLink || isOwn) return next();
  throw new Refusal(403, "foreign-origin", "another web page may not use this API");
};

export const smallBodiesOnly: MiddlewareHandler = (context, next) => {
  const isBrief = context.req.path === "/api/brief/export";
  const refusal = isBrief
    ? `this brief is over ${MAX_BRIEF_MB} MB: drop some stories, or export it from the command line`
    : `a request's body may have at most ${MAX_BODY_MB} MB`;
  return bodyLimit({
    maxSize: (isBrief ? MAX_BRIEF_MB : MAX_BODY_MB) * 1024 * 1024,
    onError: () => {
      // The rest of the body is not read, so the connection is of no further use.
      context.header("connection", "close");
      throw new Refusal(413, "body-too-large", refusal);
    },
  })(context, next);
};

function hostOf(url: string): string | undefined {
  return URL.parse(url)?.host;
}
