import { createRoute, z } from "@hono/zod-openapi";
import { BRIEF_FORMATS } from "../../../briefs/formats/formats.js";
import { collectionRows, collectionSummary, findCollection } from "../../queries/collections/collections.js";
import type { Subject } from "../../queries/collections/snapshot.js";
import { SAVED_ITEM_HEADINGS } from "../../queries/csv-headings.js";
import { blaming, Refusal } from "../refusal.js";
import { briefFile, briefShape, fileAnswer } from "./brief.js";
import { csvReply, decimal } from "./csv.js";
import { address, answers, apiRoutes, body, storyId, time, timeZone } from "./operation.js";
import { affairId } from "./stories-shapes.js";

const id = z.coerce.number().int().min(1);
const params = z.object({ collection: id });
const itemParams = params.extend({ item: id });
const note = z.string().optional();
const subject = {
  url: address.optional().describe("A document's address."),
  story: storyId.optional(),
  affair: affairId.optional(),
};
const told = briefShape.shape.stories.element.shape;

const summary = z.object({ id: z.number(), name: z.string(), note, items: z.number(), updated: time });

const item = z
  .object(told)
  .omit({ story: true, began: true })
  .extend({
    id: z.number(),
    kind: z.enum(["document", "story"]),
    saved: time,
    live: z
      .object({ url: z.string().optional(), story: z.string().optional(), hasChanged: z.boolean() })
      .optional()
      .describe("What the store has of it now. Unset once retention has removed that."),
  })
  .openapi("SavedItem");

const undoable = z
  .object({ change: z.number(), description: z.string() })
  .optional()
  .describe("The change to undo next.");

const changed = answers(
  z
    .object({
      collection: z.number(),
      item: z.number().optional(),
      description: z.string().describe("What was done, as a sentence."),
      change: z.number().optional().describe("To undo it by. Unset if nothing had to change."),
    })
    .openapi("CollectionChange"),
);

const all = createRoute({
  method: "get",
  path: "/collections",
  summary: "The collections, the last one changed first",
  request: { query: z.object(subject) },
  responses: answers(
    z.object({
      items: z.array(
        summary.extend({ holdsIt: z.boolean().optional().describe("Set if `url`, `story` or `affair` is given.") }),
      ),
      undoable,
    }),
  ),
});

const save = createRoute({
  method: "post",
  path: "/collections/items",
  summary: "Save a copy of a document, a story, or an affair's stories. A collection is made if none has the name",
  request: { body: body(z.strictObject({ collection: z.string().describe("Its name."), ...subject, note })) },
  responses: changed,
});

const one = createRoute({
  method: "get",
  path: "/collections/{collection}",
  summary: "A collection with its items, as they were saved",
  request: { params, query: z.object({ timeZone }) },
  responses: answers(summary.extend({ items: z.array(item), undoable })),
});

const download = createRoute({
  method: "get",
  path: "/collections/{collection}/export",
  summary: "A collection as a brief, or as CSV with a row for each item",
  request: { params, query: z.object({ format: z.enum([...BRIEF_FORMATS, "csv"]), decimal, timeZone }) },
  responses: fileAnswer,
});

const edit = createRoute({
  method: "patch",
  path: "/collections/{collection}",
  summary: "Rename a collection, or change its note",
  request: { params, body: body(z.strictObject({ name: z.string().optional(), note })) },
  responses: changed,
});

const discard = createRoute({
  method: "delete",
  path: "/collections/{collection}",
  summary: "Delete a collection",
  request: { params },
  responses: changed,
});

const reports = createRoute({
  method: "get",
  path: "/collections/{collection}/items/{item}/reports",
  summary: "An item's reports, with their text as it was saved",
  request: { params: itemParams },
  responses: answers(z.object({ items: z.array(told.reports.element.extend({ text: z.string().optional() })) })),
});

const editItem = createRoute({
  method: "patch",
  path: "/collections/{collection}/items/{item}",
  summary:
    "Change an item's note or headline, cut a sentence from its summary, or move it to a position, counted from 1",
  request: {
    params: itemParams,
    body: body(
      z.union([
        z.strictObject({ note: z.string() }),
        z.strictObject({ title: z.string() }),
        z.strictObject({ cut: z.string() }),
        z.strictObject({ position: z.int().min(1) }),
      ]),
    ),
  },
  responses: changed,
});

const remove = createRoute({
  method: "delete",
  path: "/collections/{collection}/items/{item}",
  summary: "Remove an item",
  request: { params: itemParams },
  responses: changed,
});

const undo = createRoute({
  method: "delete",
  path: "/collections/changes/{change}",
  summary: "Undo a change, if it is its collection's latest",
  request: { params: z.object({ change: id }) },
  responses: changed,
});

export const collectionRoutes = apiRoutes()
  .openapi(all, async (context) => {
    const { collections } = context.var.monitor;
    const query = context.req.valid("query");
    const holding = query.url || query.story || query.affair ? await collections.holding(subjectOf(query)) : undefined;
    const items = collections.list().map((one) => ({ ...one, holdsIt: holding?.includes(one.id) }));
    return context.json({ items, undoable: collections.undoable() }, 200);
  })
  .openapi(save, async (context) => {
    const { collection, note, ...named } = context.req.valid("json");
    return context.json(await context.var.monitor.collections.save(collection, subjectOf(named), { note }), 200);
  })
  .openapi(one, (context) => {
    const { collections, views } = context.var.monitor;
    const { collection } = context.req.valid("param");
    const items = collections.items(collection, context.req.valid("query"));
    const head = collectionSummary(findCollection(views.collections, collection));
    return context.json({ ...head, items, undoable: collections.undoable(collection) }, 200);
  })
  .openapi(download, (context) => {
    const { collections } = context.var.monitor;
    const [{ collection }, { format, ...query }] = [context.req.valid("param"), context.req.valid("query")];
    const brief = collections.brief(collection, query);
    if (format !== "csv") return briefFile(context, brief, format);
    return csvReply(brief.title, collectionRows(collections.items(collection, query)), query, SAVED_ITEM_HEADINGS);
  })
  .openapi(edit, async (context) => {
    const [{ collection }, edits] = [context.req.valid("param"), context.req.valid("json")];
    const field = edits.name === undefined ? "note" : "name";
    return context.json(await blaming(field, () => context.var.monitor.collections.edit(collection, edits)), 200);
  })
  .openapi(discard, (context) =>
    context.json(context.var.monitor.collections.delete(context.req.valid("param").collection), 200),
  )
  .openapi(reports, (context) => {
    const { collection, item } = context.req.valid("param");
    return context.json({ items: context.var.monitor.collections.reports(collection, item) }, 200);
  })
  .openapi(editItem, (context) => {
    const { collections } = context.var.monitor;
    const [{ collection, item }, edit] = [context.req.valid("param"), context.req.valid("json")];
    if ("note" in edit) return context.json(collections.annotate(collection, item, edit.note), 200);
    if ("title" in edit) return context.json(collections.retitle(collection, item, edit.title), 200);
    if ("cut" in edit) return context.json(collections.cut(collection, item, edit.cut), 200);
    return context.json(collections.move(collection, item, edit.position), 200);
  })
  .openapi(remove, (context) => {
    const { collection, item } = context.req.valid("param");
    return context.json(context.var.monitor.collections.remove(collection, item), 200);
  })
  .openapi(undo, (context) =>
    context.json(context.var.monitor.collections.undo(context.req.valid("param").change), 200),
  );

function subjectOf(named: { url?: string; story?: string; affair?: string }): Subject {
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  if (given.length === 1) return Object.fromEntries(given) as Subject;
  throw new Refusal(400, "bad-request", "url: give one of this, story and affair", "url");
}
