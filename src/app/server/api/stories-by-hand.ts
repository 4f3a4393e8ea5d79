import { createRoute, z } from "@hono/zod-openapi";
import { listChanges, listFollowed } from "../../queries/stories-by-hand.js";
import { blaming } from "../refusal.js";
import { cursorOf, placeOf } from "./cursor.js";
import { address, answers, apiRoutes, body, decided, pageOf, paging, storyId, time } from "./operation.js";
import { affairId, matterKind, stance } from "./stories-shapes.js";

const MOST_SPLIT = 1000;

const storyOrReport = storyId.or(address).describe("Its id, or the address of one of its reports.");

const matter = z.object({ kind: matterKind, id: z.string(), title: z.string() });

const followed = matter
  .extend({
    stance,
    since: time,
    stories: z.number(),
    reports: z.number().describe("How many have come since. If it is muted, none of them gave an alert."),
  })
  .openapi("Followed");

const change = z
  .object({
    change: z.number().describe("To undo it by."),
    time,
    action: z.enum(["split", "join", "file", "join-affairs"]),
    story: z.string().describe("The story that was split or filed, or that another was joined to."),
    title: z.string(),
    other: z.string().optional().describe("The story that was split off, or joined to it."),
    affair: z.string().optional().describe("The affair that it was put in."),
    description: z.string(),
  })
  .openapi("StoryChange");

const changed = answers(decided.extend({ ...change.partial().shape, change: change.shape.change }));

const following = createRoute({
  method: "get",
  path: "/following",
  summary: "The stories and affairs that are followed or muted",
  responses: answers(z.object({ items: z.array(followed) })),
});

const take = createRoute({
  method: "put",
  path: "/following/{kind}/{id}",
  summary: "Follow or mute a story or an affair, or stop doing so",
  request: {
    params: z.object({ kind: matterKind, id: storyId.describe("The story's or the affair's.") }),
    body: body(z.strictObject({ stance: stance.optional().describe("Unset, it is neither followed nor muted.") })),
  },
  responses: answers(decided.extend({ ...matter.shape, stance: stance.optional() })),
});

const changes = createRoute({
  method: "get",
  path: "/story-changes",
  summary: "The splits, joins and changes of affair that stand, the latest first",
  request: { query: paging.extend({ story: storyId.optional() }) },
  responses: answers(pageOf(change)),
});

const make = createRoute({
  method: "post",
  path: "/story-changes",
  summary: "Split reports off their story, join two stories or affairs, or put a story in an affair or take it out",
  request: {
    body: body(
      z.discriminatedUnion("action", [
        z.strictObject({ action: z.literal("split"), urls: z.array(address).min(1).max(MOST_SPLIT) }),
        z.strictObject({
          action: z.literal("join"),
          story: storyId,
          into: storyOrReport,
        }),
        z.strictObject({
          action: z.literal("put"),
          story: storyOrReport,
          affair: affairId.optional().describe("Unset begins a new one."),
        }),
        z.strictObject({ action: z.literal("take-out"), story: storyId }),
        z.strictObject({ action: z.literal("join-affairs"), affair: affairId, into: affairId }),
      ]),
    ),
  },
  responses: changed,
});

const undo = createRoute({
  method: "delete",
  path: "/story-changes/{change}",
  summary: "Undo a change",
  request: { params: z.object({ change: z.coerce.number().int().min(1) }) },
  responses: changed,
});

export const byHandRoutes = apiRoutes()
  .openapi(following, (context) => context.json({ items: listFollowed(context.var.monitor.views) }, 200))
  .openapi(take, async (context) => {
    const [{ kind, id }, { stance }] = [context.req.valid("param"), context.req.valid("json")];
    const matter = kind === "story" ? { story: id } : { affair: id };
    return context.json(await blaming("id", () => context.var.monitor.stories.take(matter, stance)), 200);
  })
  .openapi(changes, (context) => {
    const { cursor, ...options } = context.req.valid("query");
    const page = listChanges(context.var.monitor.views, { ...options, from: placeOf(cursor, z.number()) });
    return context.json({ items: page.changes, next: cursorOf(page.next) }, 200);
  })
  .openapi(make, async (context) => {
    const [{ stories }, request] = [context.var.monitor, context.req.valid("json")];
    if (request.action === "split") return context.json(await blaming("urls", () => stories.split(request.urls)), 200);
    if (request.action === "join") return context.json(await stories.join(request.story, request.into), 200);
    if (request.action === "put") return context.json(await stories.putInAffair(request.story, request.affair), 200);
    if (request.action === "join-affairs")
      return context.json(await stories.joinAffairs(request.affair, request.into), 200);
    return context.json(await stories.takeOutOfAffair(request.story), 200);
  })
  .openapi(undo, async (context) =>
    context.json(
      await blaming("change", () => context.var.monitor.stories.undo(context.req.valid("param").change)),
      200,
    ),
  );
