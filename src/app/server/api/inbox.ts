import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import { KINDS } from "../../../corpus/inbox/entry.js";
import { VERDICTS } from "../../../stages/relevance/feedback.js";
import { inboxCounts, inboxEntries, inboxPage, markAllRead, undoSweep } from "../../queries/inbox.js";
import { realAddress } from "../masked-replies.js";
import { blaming, found } from "../refusal.js";
import { cursorOf, placeOf } from "./cursor.js";
import { inboxEntry } from "./inbox-shapes.js";
import { address, answers, apiRoutes, body, decided, pageOf, paging } from "./operation.js";

const ARRIVALS_COUNTED = 100;
const ID = String.raw`(\d{1,15}|(page|list)-[\w-]{22})`;

const entryId = z.string().regex(new RegExp(`^${ID}$`), "expected an entry's id");
const filter = {
  topic: userName.optional().describe("By default all topics."),
  kind: z.enum(KINDS).optional().describe("By default all kinds."),
  state: z.enum(["unread", "read", "backlog", "muted"]).optional().describe("The muted are shown only if asked for."),
};
const unread = z.number().describe("How many entries are unread in all.");
const arrival = z.int().min(0).optional();
const idOf = (text: string): number | string => (/^\d+$/.test(text) ? Number(text) : text);

const inbox = createRoute({
  method: "get",
  path: "/inbox",
  summary: "Matched stories, and news of watched pages and of lists: the unread first, then the newest",
  request: {
    query: paging.extend({
      ...filter,
      since: z.coerce.number().int().min(0).optional().describe("An earlier answer's `asOf`, to count `arrived` from."),
    }),
  },
  responses: answers(
    pageOf(inboxEntry).extend({
      unread: z.number().describe("How many entries of this topic and kind are unread."),
      backlog: z.number().describe("How many stories matched in a backlog, so that no subscriber was told."),
      unreadBacklog: z.number().describe("How many of the unread are in the backlog."),
      muted: z.number().describe("How many stories are left out because they or their affairs are muted."),
      unreadByKind: z.record(z.enum(KINDS), z.number()).describe("With this topic and state."),
      unreadByTopic: z.record(z.string(), z.number()).describe("With this kind and state."),
      asOf: z.number().describe("The inbox's latest arrival."),
      arrived: z.number().describe(`How many unread entries came after \`since\`, up to ${ARRIVALS_COUNTED}.`),
    }),
  ),
});

const entries = createRoute({
  method: "get",
  path: "/inbox/entries",
  summary: "Entries by their ids, read or not, without those that have left the topic, the kind or the backlog",
  request: {
    query: z.object({
      ...filter,
      ids: z.string().regex(new RegExp(`^${ID}(,${ID}){0,99}$`), "expected up to 100 ids with commas between them"),
    }),
  },
  responses: answers(z.object({ items: z.array(inboxEntry) })),
});

const markRead = createRoute({
  method: "put",
  path: "/inbox/{story}",
  summary: "Mark an entry as read or unread",
  request: {
    params: z.object({
      story: entryId.describe("The `id` of an entry of any kind."),
    }),
    body: body(
      z.strictObject({
        isRead: z.boolean(),
        arrival: arrival.describe("The entry's, as it was shown. If it has had news since, it stays as it is."),
      }),
    ),
  },
  responses: answers(z.object({ unread })),
});

const readAll = createRoute({
  method: "post",
  path: "/inbox/read",
  summary: "Mark every entry that a filter takes as read",
  request: {
    body: body(
      z.strictObject({
        ...filter,
        state: z.enum(["unread", "backlog", "muted"]).optional(),
        asOf: arrival.describe("That of the list which was shown. What has arrived since stays unread."),
        until: z.iso.datetime().optional().describe("Entries with a later time stay unread."),
      }),
    ),
  },
  responses: answers(z.object({ unread, marked: z.number(), sweep: z.number().describe("To undo it by.") })),
});

const undoReadAll = createRoute({
  method: "delete",
  path: "/inbox/read/{sweep}",
  summary: "Undo a marking of all as read",
  request: { params: z.object({ sweep: z.coerce.number().int().min(1) }) },
  responses: answers(z.object({ unread, restored: z.number() })),
});

const feedback = createRoute({
  method: "post",
  path: "/feedback",
  summary: "Mark a document as relevant or not, which changes what its topic matches from now on",
  request: {
    body: body(
      z.strictObject({
        url: address,
        topic: userName.optional().describe("Needed unless the document matched only one topic, or there is only one."),
        verdict: z.enum(VERDICTS).optional().describe("Unset takes the mark back."),
      }),
    ),
  },
  responses: answers(decided),
});

export const inboxRoutes = apiRoutes()
  .openapi(inbox, (context) => {
    const { views, settings } = context.var.monitor;
    const { cursor, limit, since, ...filter } = context.req.valid("query");
    const from = placeOf(cursor, z.tuple([z.number(), z.number(), z.number().or(entryId)]));
    const { entries, next } = inboxPage(views, { ...filter, limit, from });
    const counts = inboxCounts(views, filter, Object.keys(settings.topics));
    const asOf = views.corpus.inbox.lastArrival;
    const arrived = views.corpus.inbox.arrivedSince(since ?? asOf, filter, ARRIVALS_COUNTED);
    return context.json({ items: entries, next: cursorOf(next), ...counts, asOf, arrived }, 200);
  })
  .openapi(entries, (context) => {
    const { ids, ...filter } = context.req.valid("query");
    return context.json({ items: inboxEntries(context.var.monitor.views, ids.split(",").map(idOf), filter) }, 200);
  })
  .openapi(markRead, (context) => {
    const { database, inbox } = context.var.monitor.views.corpus;
    const entry = found(inbox.get(idOf(context.req.valid("param").story)), "entry in the inbox", "story");
    const { isRead, arrival = entry.arrival } = context.req.valid("json");
    if (arrival === entry.arrival) database.write((tx) => inbox.setRead(tx, entry.id, isRead));
    return context.json({ unread: inbox.tally().unread }, 200);
  })
  .openapi(readAll, async (context) => {
    const { views } = context.var.monitor;
    const { until, ...filter } = context.req.valid("json");
    const swept = await markAllRead(views, { ...filter, until: until === undefined ? undefined : Date.parse(until) });
    return context.json({ ...swept, unread: views.corpus.inbox.tally().unread }, 200);
  })
  .openapi(undoReadAll, async (context) => {
    const { views } = context.var.monitor;
    const restored = await undoSweep(views, context.req.valid("param").sweep);
    return context.json({ restored, unread: views.corpus.inbox.tally().unread }, 200);
  })
  .openapi(feedback, async (context) => {
    const { monitor } = context.var;
    const { url: shown, topic, verdict } = context.req.valid("json");
    const url = await realAddress(context.var, shown);
    const stored = monitor.views.corpus.documents.find(url);
    // A mark outlasts its document, and can still be taken back.
    if (verdict) found(stored, "document", "url");
    const { done } = await blaming(stored ? "topic" : "url", () =>
      verdict ? monitor.mark(url, verdict, { topic }) : monitor.unmark(url, { topic }),
    );
    return context.json({ done }, 200);
  });
