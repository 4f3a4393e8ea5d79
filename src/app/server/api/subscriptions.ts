import { createRoute, z } from "@hono/zod-openapi";
import { userName } from "../../../core/settings/user-name.js";
import type { EventLog } from "../../../corpus/event-log.js";
import { parseEventId } from "../../../corpus/follow-events.js";
import { openChannel } from "../../../delivery/channels/open-channel.js";
import { onlyAFeed, requireDelivery } from "../../../delivery/only-a-feed.js";
import { receiverOf } from "../../../delivery/outbox/receiver.js";
import { replaySubscription } from "../../../delivery/outbox/replay.js";
import { dropWithheld, resumeSubscription, sendAgain, sendWithheld } from "../../../delivery/outbox/send-again.js";
import { hasArrived, recordTest, sendTest } from "../../../delivery/outbox/send-test.js";
import { setAsideMessages } from "../../../delivery/subscription-status.js";
import type { Database } from "../../../store/database.js";
import { blaming } from "../refusal.js";
import { entryIn } from "./config.js";
import { answers, apiRoutes, type Backend, body, decided, time } from "./operation.js";

export const delivery = z
  .object({
    name: z.string(),
    channel: z.string(),
    state: z.enum(["new", "ok", "degraded", "failing", "paused"]),
    refused: z.array(z.string()).describe("The recipients that its mail server refuses."),
    lag: z.number().describe("How many events wait for it."),
    lagIsPartial: z.boolean().describe("It is so far behind that `lag` is a lower bound."),
    delivered: z.number(),
    lastDeliveredAt: time.optional(),
    lastError: z.object({ time, message: z.string() }).optional(),
    lastTest: z.object({ time, delivered: z.boolean() }).optional(),
    pausedAt: time.optional(),
    nextDigestAt: time.optional(),
    setAsideCount: z.number(),
    setAside: z.array(z.object({ id: z.string(), title: z.string(), time, error: z.string(), final: z.boolean() })),
    withheld: z.number().describe("How many events waited for an earlier receiver, and are sent only on request."),
    withheldIsPartial: z.boolean().describe("There are so many that `withheld` is a lower bound."),
  })
  .openapi("Delivery");

const params = z.object({ subscription: userName });

const test = createRoute({
  method: "post",
  path: "/subscriptions/{subscription}/test",
  summary: "Send a test message now",
  request: { params },
  responses: answers(
    z.object({ delivered: z.boolean(), message: z.string().optional().describe("Why not, or a warning.") }),
  ),
});

const replay = createRoute({
  method: "post",
  path: "/subscriptions/{subscription}/replay",
  summary: "Go on behind an event: an earlier one to send again, a later one to skip",
  request: { params, body: body(z.strictObject({ after: z.string().describe("An event's id, or 0.") })) },
  responses: answers(decided),
});

const setAside = createRoute({
  method: "get",
  path: "/subscriptions/{subscription}/set-aside",
  summary: "All its set-aside events, the newest first",
  request: { params },
  responses: answers(z.object({ items: delivery.shape.setAside })),
});

const again = createRoute({
  method: "post",
  path: "/subscriptions/{subscription}/send-again",
  summary: "Try the set-aside events now",
  request: {
    params,
    body: { ...body(z.strictObject({ id: z.string().optional().describe("Only this event.") })), required: false },
  },
  responses: answers(z.object({ count: z.number().describe("How many will be tried.") })),
});

const resume = createRoute({
  method: "post",
  path: "/subscriptions/{subscription}/resume",
  summary: "End a pause, or the wait after a failure",
  request: { params },
  responses: answers(decided),
});

const withheld = createRoute({
  method: "post",
  path: "/subscriptions/{subscription}/withheld",
  summary: "Send or drop the events that waited for an earlier receiver",
  request: { params, body: body(z.strictObject({ action: z.enum(["send", "drop"]) })) },
  responses: answers(decided),
});

export const subscriptionRoutes = apiRoutes()
  .openapi(test, async ({ var: { monitor, env }, req, json }) => {
    const { subscription: name } = req.valid("param");
    const settings = entryIn(monitor.settings.subscriptions, name, "subscription");
    const channel = openChannel(name, settings, env, Date.now);
    if (!channel) throw onlyAFeed(name);
    const result = await sendTest(name, channel, Date.now);
    const { database, events } = monitor.views.corpus;
    recordTest(database, events, name, { ...result, receiver: receiverOf(settings, env), time: Date.now() });
    return json({ delivered: hasArrived(result), message: result.error?.message ?? result.warning }, 200);
  })
  .openapi(replay, async ({ var: backend, req, json }) => {
    const { database, log, name } = sending(backend, req.valid("param"));
    await blaming("after", () => replaySubscription(database, log, name, parseEventId(req.valid("json").after)));
    return json({ done: true }, 200);
  })
  .openapi(setAside, ({ var: backend, req, json }) => {
    const { database, log, name } = sending(backend, req.valid("param"));
    return json({ items: setAsideMessages(database, log, name) }, 200);
  })
  .openapi(again, async ({ var: backend, req, json }) => {
    const { database, log, name } = sending(backend, req.valid("param"));
    const { id } = req.valid("json");
    const count = await blaming("id", () => sendAgain(database, log, name, id === undefined ? id : parseEventId(id)));
    return json({ count }, 200);
  })
  .openapi(resume, ({ var: backend, req, json }) => {
    const { database, name } = sending(backend, req.valid("param"));
    resumeSubscription(database, name);
    return json({ done: true }, 200);
  })
  .openapi(withheld, ({ var: backend, req, json }) => {
    const { database, name } = sending(backend, req.valid("param"));
    (req.valid("json").action === "send" ? sendWithheld : dropWithheld)(database, name);
    return json({ done: true }, 200);
  });

/** Refuses a subscription that is unknown, or only a feed. */
function sending(
  { monitor: { settings, views } }: Backend,
  { subscription: name }: z.infer<typeof params>,
): { database: Database; log: EventLog; name: string } {
  requireDelivery(name, entryIn(settings.subscriptions, name, "subscription"));
  return { database: views.corpus.database, log: views.corpus.events, name };
}
