import { randomUUID } from "node:crypto";
import { createRoute, z } from "@hono/zod-openapi";
import { LRUCache } from "lru-cache";
import { webAddress } from "../../../core/settings/address.js";
import { HOUR } from "../../../core/time.js";
import { pageWithOptions } from "../../../stages/page-settings.js";
import type { PagePreview } from "../../library/page-preview.js";
import { Places } from "../places.js";
import { blaming, found, Refusal } from "../refusal.js";
import { conditionStandings } from "./condition-shapes.js";
import { answers, apiRoutes, body } from "./operation.js";

const MAX_AT_ONCE = 8;

const { middleware } = new Places(MAX_AT_ONCE, "requests for previews");
const previews = new LRUCache<string, PagePreview>({
  max: 20,
  maxSize: 100_000_000,
  sizeCalculation: ({ size }) => size,
  ttl: HOUR,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

const params = z.object({ preview: z.string().max(100) });
const choice = z
  .object({
    selector: z.string(),
    matches: z.number(),
    isByPosition: z.boolean().describe("Nothing but its position tells the part from its neighbours."),
  })
  .openapi("Choice");

const node = z.object({
  parent: z.number().describe("The index of the node that it stands in, or -1."),
  tag: z.string().optional(),
  attributes: z.record(z.string(), z.string()).optional(),
  text: z.string().optional(),
});

/** A condition that cannot be read is answered with its cause, beside the others. */
const options = pageWithOptions
  .pick({ select: true, exclude: true, ignore: true })
  .extend({ when: z.array(z.string().max(1000)).max(100).default([]) });

const open = createRoute({
  method: "post",
  path: "/previews",
  summary: "Fetch a page, watched or not, and give its parts without anything that runs or loads",
  middleware,
  request: { body: body(z.strictObject({ url: webAddress, render: z.boolean().default(false) })) },
  responses: answers(z.object({ preview: z.string().describe("Its id, for an hour."), nodes: z.array(node) })),
});

const styles = createRoute({
  method: "post",
  path: "/previews/{preview}/styles",
  summary: "Fetch a preview's style sheets",
  middleware,
  request: { params },
  responses: answers(
    z.object({ sheets: z.array(z.object({ css: z.string(), media: z.string().optional() })), missing: z.number() }),
  ),
});

const choices = createRoute({
  method: "get",
  path: "/previews/{preview}/choices",
  summary: "A lasting selector for one of a preview's nodes, and one for all that are like it",
  middleware,
  request: { params, query: z.object({ node: z.coerce.number().int().min(0) }) },
  responses: answers(z.object({ one: choice, alike: choice.optional() })),
});

const reading = createRoute({
  method: "post",
  path: "/previews/{preview}/reading",
  summary: "What would be watched with these options",
  middleware,
  request: { params, body: body(options) },
  responses: answers(
    z.object({
      matches: z.array(z.object({ selector: z.string(), nodes: z.array(z.number()) })),
      text: z.string().optional(),
      problem: z.string().optional().describe("Why nothing would be read."),
      conditions: conditionStandings,
    }),
  ),
});

export const pagePreviewRoutes = apiRoutes()
  .openapi(open, async (context) => {
    const { url, render } = context.req.valid("json");
    const { preview, nodes } = await blaming("url", () =>
      context.var.monitor.preview(url, { render, signal: context.req.raw.signal }),
    );
    const id = randomUUID();
    previews.set(id, preview);
    return context.json({ preview: id, nodes }, 200);
  })
  .openapi(styles, async (context) => {
    return context.json(await previewOf(context.req.valid("param")).styles(context.req.raw.signal), 200);
  })
  .openapi(choices, async (context) => {
    const made = await previewOf(context.req.valid("param")).choicesAt(context.req.valid("query").node);
    return context.json(found(made, "part of the page", "node"), 200);
  })
  .openapi(reading, async (context) => {
    return context.json(await previewOf(context.req.valid("param")).read(context.req.valid("json")), 200);
  });

function previewOf({ preview: id }: { preview: string }): PagePreview {
  const preview = previews.get(id);
  if (preview) return preview;
  throw new Refusal(404, "unknown-preview", "this preview is no longer kept: close it, and open it again", "preview");
}
