import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import type { Monitor } from "../../library/monitor.js";
import { EditQueries } from "../../queries/edits.js";
import { realAddress } from "../masked-replies.js";
import { blaming } from "../refusal.js";
import { conditionStandings } from "./condition-shapes.js";
import { pageThrough } from "./cursor.js";
import { address, answers, apiRoutes, pageOf, paging, time } from "./operation.js";

const version = z
  .object({
    version: z.number(),
    time,
    title: z.string(),
    kind: z.enum(["baseline", "edit", "return", "held", "noise", "blocked"]),
    base: z.number().optional().describe("The version that it was compared with."),
    changes: z.number().describe("How many lines were edited since."),
  })
  .openapi("PageVersion");

const standing = {
  state: z.enum(["watched", "waiting", "idle", "failing", "blocked", "gone"]),
  message: z.string().optional().describe("Why it is failing, blocked or gone."),
  since: time.optional().describe("When it was first missed."),
  notice: z.string().optional().describe("What its site shows in its place."),
};

const page = z
  .object({
    url: z.string(),
    title: z.string().optional(),
    topics: z.array(z.string()),
    ...standing,
    checkedAt: time.optional(),
    dueAt: time.optional(),
    versions: z.number(),
    edits: z.number(),
    lastEdit: version.optional(),
    restless: z.array(z.string()).describe("Lines that change all the time, as they read now."),
    heldBack: z.number().describe("How many changes of those lines have not been reported yet."),
    conditions: conditionStandings,
    unmet: z.number().describe("How many edits were held back because they met no condition."),
    unmatched: z.array(z.string()).describe("The entries of select and exclude that match nothing."),
  })
  .openapi("WatchedPage");

const row = z
  .object({
    kind: z.enum(["same", "noise", "changed", "removed", "added"]),
    before: z.number().optional().describe("Its line number in the older version."),
    after: z.number().optional(),
    under: z.string().optional().describe("The heading, card or JSON item that it belongs to."),
    parts: z.array(z.object({ kind: z.enum(["same", "removed", "added"]), text: z.string() })),
  })
  .openapi("DiffRow");

const versionNumber = z.coerce.number().int().min(1).optional();

const watched = createRoute({
  method: "get",
  path: "/pages",
  summary: "The pages that the config names, edited or not",
  request: { query: paging },
  responses: answers(pageOf(page)),
});

const edited = createRoute({
  method: "get",
  path: "/edits",
  summary: "The pages that have been edited, the latest edit first",
  request: { query: paging.extend({ topic: userName.optional() }) },
  responses: answers(pageOf(page)),
});

const versions = createRoute({
  method: "get",
  path: "/versions",
  summary: "A page's versions, the newest first",
  request: { query: paging.extend({ url: address }) },
  responses: answers(pageOf(version).extend({ page })),
});

const diff = createRoute({
  method: "get",
  path: "/diff",
  summary: "Two versions of a page side by side, by default those of its last change",
  request: { query: z.object({ url: address, from: versionNumber, to: versionNumber }) },
  responses: answers(
    z.object({ url: z.string(), ...standing, from: version, to: version, changes: z.number(), rows: z.array(row) }),
  ),
});

export const editRoutes = apiRoutes()
  .openapi(watched, (context) => {
    return context.json(pageThrough(editsOf(context.var.monitor).named(), context.req.valid("query")), 200);
  })
  .openapi(edited, async (context) => {
    const edits = editsOf(context.var.monitor);
    return context.json(await blaming("cursor", () => edits.edited(context.req.valid("query"))), 200);
  })
  .openapi(versions, async (context) => {
    const edits = editsOf(context.var.monitor);
    const { url: shown, ...wanted } = context.req.valid("query");
    const url = await realAddress(context.var, shown);
    return context.json(
      { ...(await blaming("cursor", () => edits.versions(url, wanted))), page: edits.page(url) },
      200,
    );
  })
  .openapi(diff, async (context) => {
    const { url: shown, ...wanted } = context.req.valid("query");
    const url = await realAddress(context.var, shown);
    return context.json(editsOf(context.var.monitor).diff(url, wanted), 200);
  });

function editsOf({ views }: Monitor): EditQueries {
  return new EditQueries(views);
}
