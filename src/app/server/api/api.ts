import { z } from "@hono/zod-openapi";
import { EVENT_TYPES } from "../../../core/event.js";
import { VERSION } from "../../../core/version.js";
import { briefRoutes } from "./brief.js";
import { collectionRoutes } from "./collections.js";
import { configRoutes } from "./config.js";
import { coverageRoutes } from "./coverage.js";
import { crossrefRoutes } from "./crossref.js";
import { documentRoutes } from "./documents.js";
import { editRoutes } from "./edits.js";
import { expandRoutes } from "./expand.js";
import { figureRoutes } from "./figures.js";
import { healthRoutes } from "./health.js";
import { inboxRoutes } from "./inbox.js";
import { judgementRoutes } from "./judgements.js";
import { labelRoutes } from "./labels.js";
import { listRoutes } from "./lists.js";
import { apiRoutes } from "./operation.js";
import { pagePreviewRoutes } from "./page-preview.js";
import { queryPreviewRoutes } from "./query-preview.js";
import { searchRoutes } from "./search.js";
import { sessionRoutes } from "./session.js";
import { storyRoutes } from "./stories.js";
import { affairRoutes } from "./stories-affairs.js";
import { byHandRoutes } from "./stories-by-hand.js";
import { subscriptionRoutes } from "./subscriptions.js";

export const api = apiRoutes()
  .route("/", sessionRoutes)
  .route("/", inboxRoutes)
  .route("/", judgementRoutes)
  .route("/", briefRoutes)
  .route("/", storyRoutes)
  .route("/", affairRoutes)
  .route("/", byHandRoutes)
  .route("/", crossrefRoutes)
  .route("/", documentRoutes)
  .route("/", searchRoutes)
  .route("/", coverageRoutes)
  .route("/", collectionRoutes)
  .route("/", queryPreviewRoutes)
  .route("/", labelRoutes)
  .route("/", listRoutes)
  .route("/", expandRoutes)
  .route("/", editRoutes)
  .route("/", pagePreviewRoutes)
  .route("/", figureRoutes)
  .route("/", configRoutes)
  .route("/", subscriptionRoutes)
  .route("/", healthRoutes);

/** The dashboard's client is typed by this. */
export type Api = typeof api;

api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
api.openAPIRegistry.registerPath({
  method: "get",
  path: "/events",
  summary: "The event log as server-sent events, each a CloudEvent in JSON",
  request: {
    query: z.object({
      type: z.array(z.enum(EVENT_TYPES)).optional().describe("By default all types."),
      after: z.string().optional().describe("Begin behind this event, or with 0 at the start. By default, now."),
    }),
    headers: z.object({ "Last-Event-ID": z.string().optional().describe("Takes the place of `after`.") }),
  },
  responses: { 200: { description: "The stream.", content: { "text/event-stream": { schema: z.string() } } } },
});
api.doc31("/openapi.json", {
  openapi: "3.1.0",
  info: { title: "Crosscurrent", version: VERSION },
  servers: [{ url: "/api" }],
  security: [{ token: [] }],
});
