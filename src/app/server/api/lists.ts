import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import { itemsAsCsv } from "../../../stages/lists/csv.js";
import type { Monitor } from "../../library/monitor.js";
import {
  itemEvidence,
  type ListItem,
  type ListSummary,
  listItems,
  listSummaries,
  parseItemOf,
} from "../../queries/lists.js";
import { blaming, found } from "../refusal.js";
import { csvAnswer, csvHeaders, csvOptions, decimal } from "./csv.js";
import { pageThrough } from "./cursor.js";
import { evidence, item, ranked, shown } from "./list-shapes.js";
import { answers, apiRoutes, body, decided, pageOf, paging, time } from "./operation.js";

const typedItem = z.string().max(1000).describe("A name, or a pair such as Ford=USA.");
const status = z.enum(["seed", "accepted", "confident", "candidate", "removed", "rejected"]);
type Status = z.infer<typeof status>;
const params = z.object({ topic: userName, list: userName });

const summary = z
  .object({
    topic: z.string(),
    list: z.string(),
    seeds: z.array(item),
    aliases: z.array(z.string()).describe("The seeds' other names."),
    members: z.number(),
    pages: z.number(),
    isPaused: z.boolean().describe("The config no longer names it."),
  })
  .openapi("List");

const all = createRoute({
  method: "get",
  path: "/lists",
  summary: "The living lists",
  request: { query: paging },
  responses: answers(pageOf(summary)),
});

const items = createRoute({
  method: "get",
  path: "/lists/{topic}/{list}/items",
  summary: "Seeds, members, removed and rejected items, and candidates, in that order",
  request: { params, query: paging.extend({ status: status.optional() }) },
  responses: answers(
    pageOf(
      ranked
        .extend({
          status,
          isSplit: z.literal(true).optional().describe("It was an alias until the user split it off."),
          since: time.optional(),
          until: time.optional(),
        })
        .openapi("ListItem"),
    ).extend({
      list: summary,
      counts: z.record(status, z.number()).describe("How many items the whole list has of each status."),
    }),
  ),
});

const evidenceOfItem = createRoute({
  method: "get",
  path: "/lists/{topic}/{list}/evidence",
  summary: "The best pages that list an item",
  request: { params, query: z.object({ item: typedItem }) },
  responses: answers(z.object({ items: z.array(evidence) })),
});

const decide = createRoute({
  method: "post",
  path: "/lists/{topic}/{list}/decisions",
  summary: "Accept or reject items, split off aliases, or take that back",
  request: {
    params,
    body: body(
      z.strictObject({
        items: z.array(typedItem).min(1).max(1000),
        verdict: z.enum(["accept", "reject", "split", "reset"]),
      }),
    ),
  },
  responses: answers(decided),
});

const csv = createRoute({
  method: "get",
  path: "/lists/{topic}/{list}/csv",
  summary: "The whole list, or its items of one status, safe to open in a spreadsheet",
  request: { params, query: z.object({ status: status.optional(), decimal }) },
  responses: csvAnswer,
});

export const listRoutes = apiRoutes()
  .openapi(all, (context) => {
    const { views, settings } = context.var.monitor;
    return context.json(pageThrough(listSummaries(views, settings), context.req.valid("query")), 200);
  })
  .openapi(items, (context) => {
    const { monitor } = context.var;
    const list = listAt(monitor, context.req.valid("param"));
    const query = context.req.valid("query");
    const all = listItems(monitor.views, list);
    const wanted = withStatus(all, query.status).map(({ topic, list, evidence, ...shown }) => shown);
    const counts = Object.fromEntries(status.options.map((one) => [one, withStatus(all, one).length])) as Record<
      Status,
      number
    >;
    return context.json({ ...pageThrough(wanted, query), list, counts }, 200);
  })
  .openapi(evidenceOfItem, async (context) => {
    const { monitor } = context.var;
    const list = listAt(monitor, context.req.valid("param"));
    const item = await blaming("item", () => parseItemOf(list, context.req.valid("query").item));
    return context.json({ items: itemEvidence(monitor.views, list, item).map(shown) }, 200);
  })
  .openapi(decide, async (context) => {
    const { monitor } = context.var;
    const { topic, list } = listAt(monitor, context.req.valid("param"));
    const { items, verdict } = context.req.valid("json");
    const { done } = await blaming("items", () => monitor[verdict](`${topic}/${list}`, items));
    return context.json({ done }, 200);
  })
  .openapi(csv, (context) => {
    const { monitor } = context.var;
    const list = listAt(monitor, context.req.valid("param"));
    const { status, ...query } = context.req.valid("query");
    const rows = withStatus(listItems(monitor.views, list), status);
    return context.body(
      itemsAsCsv(rows, csvOptions(query)),
      200,
      csvHeaders(status ? `${list.list} ${status}` : list.list),
    );
  });

function withStatus(items: ListItem[], wanted: Status | undefined): ListItem[] {
  return items.filter((one) => one.status === (wanted ?? one.status));
}

function listAt({ views, settings }: Monitor, { topic, list }: z.infer<typeof params>): ListSummary {
  const wanted = listSummaries(views, settings).find((one) => one.topic === topic && one.list === list);
  return found(wanted, "list", "list");
}
