import { createRoute, z } from "@hono/zod-openapi";
import { itemsAsCsv } from "../../../stages/lists/csv.js";
import type { RankedItem } from "../../../stages/lists/ranking/ranking.js";
import { listSeeds } from "../../../stages/topic-settings.js";
import { parseSeeds } from "../../../text/lists/seeds.js";
import type { Monitor } from "../../library/monitor.js";
import { inContext } from "../../queries/lists.js";
import { Places } from "../places.js";
import { Refusal } from "../refusal.js";
import { csvAnswer, csvHeaders, csvOptions, decimal } from "./csv.js";
import { evidence, ranked, shown } from "./list-shapes.js";
import { answers, apiRoutes, body } from "./operation.js";

const MAX_EXPANSIONS = 4;

const { middleware } = new Places(MAX_EXPANSIONS, "expansions");
const limit = z.coerce.number().int().min(1).max(1000).optional();

const expand = createRoute({
  method: "post",
  path: "/expand",
  summary: "The rest of a list, from two or more of its members and the stored pages",
  middleware,
  request: { body: body(z.strictObject({ seeds: listSeeds, limit })) },
  responses: answers(z.object({ items: z.array(ranked.extend({ evidence: z.array(evidence) }).openapi("Expansion")) })),
});

const csv = createRoute({
  method: "get",
  path: "/expand/csv",
  summary: "The same, safe to open in a spreadsheet",
  middleware,
  request: { query: z.object({ seed: listSeeds, limit, decimal }) },
  responses: csvAnswer,
});

export const expandRoutes = apiRoutes()
  .openapi(expand, async (context) => {
    const { monitor } = context.var;
    const { seeds, limit } = context.req.valid("json");
    const items = (await expansion(monitor, seeds, limit, context.req.raw)).map((one) => ({
      ...one,
      evidence: one.evidence.map((page) => shown(inContext(monitor.views, page))),
    }));
    return context.json({ items }, 200);
  })
  .openapi(csv, async (context) => {
    const { seed: seeds, limit, ...query } = context.req.valid("query");
    const items = await expansion(context.var.monitor, seeds, limit, context.req.raw);
    return context.body(itemsAsCsv(items, csvOptions(query)), 200, csvHeaders(seeds.slice(0, 2).join(" ")));
  });

function expansion(
  monitor: Monitor,
  seeds: string[],
  limit: number | undefined,
  { signal }: Request,
): Promise<RankedItem[]> {
  return monitor.expand(parseSeeds(seeds), { limit, signal }).catch((error) => {
    throw error.code === "seeds-never-meet" ? new Refusal(422, error.code, error.message, "seeds") : error;
  });
}
