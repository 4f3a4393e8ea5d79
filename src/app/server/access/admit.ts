import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { auth as basicCredentials } from "hono/utils/basic-auth";
import { SECOND } from "../../../core/time.js";
import type { ApiEnv } from "../api/operation.js";
import { Refusal } from "../refusal.js";
import type { Role, Tokens } from "./tokens.js";

/** Requests that only read, though their question comes in a body. Any other must be a GET to count as reading. */
const READING_POSTS = ["/api/expand", "/api/brief/export"];
const STREAM_CHECK_EVERY = 2 * SECOND;

/** A browser does not keep cookies apart by port, and two monitors on one machine must not sign each other out. */
export function sessionCookie({ req }: Context): string {
  return `crosscurrent-session${new URL(req.url).port}`;
}

/** Lets in those who hold a token, as far as its role goes. */
export function tokenHoldersOnly(tokens: Tokens): MiddlewareHandler<ApiEnv> {
  return async (context, next) => {
    const role = roleOf(context, tokens);
    if (!role) {
      // A Basic challenge would open the browser's own dialogue over the dashboard.
      context.header("www-authenticate", `${isFeed(context) ? "Basic" : "Bearer"} realm="Crosscurrent"`);
      throw new Refusal(401, "token-needed", 'this server needs its token: "crosscurrent token" prints it');
    }
    if (role === "read-only" && !isReading(context)) {
      throw new Refusal(403, "read-only", "you are signed in to read only, and this needs full access");
    }
    context.set("role", role);
    await next();
    if (context.res.headers.get("content-type")?.startsWith("text/event-stream")) endWithToken(context, tokens);
  };
}

/** Programs send a bearer token, feed readers a password or a parameter, and the dashboard its cookie. */
function roleOf(context: Context, tokens: Tokens): Role | undefined {
  const bearer = /^Bearer +(.+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
  return (
    tokens.roleOfToken(bearer ?? basicCredentials(context.req.raw)?.password) ??
    roleInAddress(context, tokens) ??
    tokens.roleOfSession(getCookie(context, sessionCookie(context)))
  );
}

/** Addresses are logged and shared, so the full token is never taken from one. */
function roleInAddress(context: Context, tokens: Tokens): Role | undefined {
  const role = isFeed(context) ? tokens.roleOfToken(context.req.query("token")) : undefined;
  if (role !== "full") return role;
  const message = 'an address may hold only the read-only token: "crosscurrent token --read-only" prints it';
  throw new Refusal(403, "full-token-in-address", message, "token");
}

function isFeed({ req }: Context): boolean {
  return req.path.startsWith("/feeds/");
}

function isReading({ req: { method, path } }: Context): boolean {
  return method === "GET" || method === "HEAD" || (method === "POST" && READING_POSTS.includes(path));
}

/** A stream can stay open for months, and must not outlive the token that opened it. */
function endWithToken(context: Context, tokens: Tokens): void {
  const { outgoing } = context.env as HttpBindings;
  const check = setInterval(() => {
    try {
      if (outgoing.destroyed || outgoing.writableEnded) clearInterval(check);
      else if (!roleOf(context, tokens)) outgoing.destroy();
    } catch {
      outgoing.destroy();
    }
  }, STREAM_CHECK_EVERY).unref();
}
