import { type Context, Hono } from "hono";
import { except } from "hono/combine";
import { tokenHoldersOnly } from "./access/admit.js";
import { api } from "./api/api.js";
import type { ApiEnv, Backend } from "./api/operation.js";
import { atomFeedRoutes } from "./atom-feeds.js";
import { csvReplies } from "./csv-replies.js";
import { dashboardRoutes } from "./dashboard-files.js";
import { eventStreamRoutes } from "./event-stream.js";
import { ownPagesOnly, smallBodiesOnly, strictHeaders } from "./guards.js";
import { knownParametersOnly } from "./known-parameters.js";
import { maskedReplies } from "./masked-replies.js";
import { metricsRoutes } from "./metrics.js";
import { answerErrors, Refusal } from "./refusal.js";

/** Every route, behind its guards. `signal` ends the open event streams. */
export function createApp(backend: Backend, signal: AbortSignal): Hono<ApiEnv> {
  const { monitor, tokens, mask, logger } = backend;
  const { database, events } = monitor.views.corpus;
  const metrics = metricsRoutes(monitor);
  const feeds = atomFeedRoutes(database, events, () => monitor.settings);

  const app = new Hono<ApiEnv>().onError(answerErrors(logger)).use(strictHeaders);
  for (const path of ["/api/*", "/feeds/*", "/metrics"]) {
    app.use(path, ownPagesOnly, except(isSigningInOrOut, tokenHoldersOnly(tokens)));
  }
  // Its pages pass through the masks below.
  app.use("/api/*", csvReplies(app));
  // The OPML route only hands back the caller's own file, whose addresses are yet to be saved.
  for (const path of ["/api/*", "/metrics"]) app.use(path, except("/api/opml", maskedReplies(mask.hide)));
  return app
    .use(smallBodiesOnly, (context, next) => {
      for (const key of Object.keys(backend) as (keyof Backend)[]) context.set(key, backend[key]);
      return next();
    })
    .use("/api/*", knownParametersOnly)
    .get("/healthz", (context) => context.json({ status: "ok" }))
    .route("/", metrics)
    .route("/", feeds)
    .route("/", eventStreamRoutes(events, { signal }))
    .route("/api", api)
    .all("/api/*", ({ req }) => {
      throw new Refusal(404, "no-route", `there is no ${req.method} ${req.path}: /api/openapi.json lists the routes`);
    })
    .route("/", dashboardRoutes);
}

function isSigningInOrOut({ req }: Context): boolean {
  return req.path === "/api/session" && (req.method === "POST" || req.method === "DELETE");
}
