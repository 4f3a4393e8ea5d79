import { createRoute, z } from "@hono/zod-openapi";
import { hostOf } from "../../../core/url.js";
import { figureHistories, figuresAsCsv, figuresNamed, thinned } from "../../queries/figures.js";
import { realAddress } from "../masked-replies.js";
import { found } from "../refusal.js";
import { csvAnswer, csvHeaders, csvOptions, decimal } from "./csv.js";
import { pageThrough } from "./cursor.js";
import { address, answers, apiRoutes, pageOf, paging, time } from "./operation.js";

const MAX_POINTS = 1000;

const name = z.string().trim().min(1).max(500).describe("A figure's id, or words of its label.");

const figure = z
  .object({
    id: z.string(),
    label: z.string(),
    currency: z.string().optional(),
    isPrice: z.boolean(),
    amount: z.number().nullable().describe("Null if the page no longer has it."),
    low: z.number(),
    high: z.number(),
    moves: z.number().describe("How often it took another amount."),
  })
  .openapi("Figure");

const point = z.object({
  time,
  amount: z.number().nullable().describe("Null where it left the page."),
  currency: z.string().optional(),
});

const all = createRoute({
  method: "get",
  path: "/figures",
  summary: "The prices and other figures that a page has or had",
  request: { query: paging.extend({ url: address }) },
  responses: answers(pageOf(figure)),
});

const history = createRoute({
  method: "get",
  path: "/figures/history",
  summary: `A figure over time. Beyond ${MAX_POINTS} points it is thinned, and keeps its highs and lows`,
  request: { query: z.object({ url: address, figure: name }) },
  responses: answers(figure.extend({ points: z.array(point) })),
});

const csv = createRoute({
  method: "get",
  path: "/figures/csv",
  summary: "Every point of a page's figures, or of some, safe to open in a spreadsheet",
  request: {
    query: z.object({
      url: address,
      figure: name.optional(),
      decimal,
    }),
  },
  responses: csvAnswer,
});

export const figureRoutes = apiRoutes()
  .openapi(all, async (context) => {
    const { url, ...wanted } = context.req.valid("query");
    const histories = figureHistories(context.var.monitor.views, await realAddress(context.var, url));
    return context.json(
      pageThrough(
        histories.map(({ points: _, ...summary }) => summary),
        wanted,
      ),
      200,
    );
  })
  .openapi(history, async (context) => {
    const { url, figure: wanted } = context.req.valid("query");
    const histories = figureHistories(context.var.monitor.views, await realAddress(context.var, url));
    const first = found(figuresNamed(histories, wanted)[0], "figure", "figure");
    return context.json({ ...first, points: thinned(first.points, MAX_POINTS) }, 200);
  })
  .openapi(csv, async (context) => {
    const { url, figure: wanted, ...query } = context.req.valid("query");
    const histories = figureHistories(context.var.monitor.views, await realAddress(context.var, url));
    const text = figuresAsCsv(figuresNamed(histories, wanted), csvOptions(query));
    return context.body(text, 200, csvHeaders(`${hostOf(url)} figures`));
  });
