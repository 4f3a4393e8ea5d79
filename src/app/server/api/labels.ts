import { createRoute, z } from "@hono/zod-openapi";
import { LABEL_ACTIONS } from "../../../stages/ontology/decision.js";
import { MAX_GIVEN_TERMS } from "../../queries/label-decisions.js";
import { labelDetail } from "../../queries/label-detail.js";
import { labelChanges, labelTree, retiredLabels, trendingTerms } from "../../queries/labels.js";
import { blaming } from "../refusal.js";
import { pageThrough } from "./cursor.js";
import { answers, apiRoutes, body, decided, labelName, pageOf, paging, time, timeZone } from "./operation.js";

/** Enough to draw most trees from one answer. */
const MAX_LABELS_A_PAGE = 1000;

const summary = z.object({
  label: z.string(),
  origin: z.enum(["learned", "taught"]),
  since: time,
  pinned: z.boolean(),
  added: z.boolean().describe("You made it, or brought it back, and can remove it."),
  formerly: z.array(z.string()).describe("The names that it had before."),
  merged: z.array(z.string()).describe("The labels that were merged into it."),
  broader: z.array(z.string()),
  narrower: z.array(z.string()),
  documents: z.number().describe("How many of the counted documents have it, or a narrower label."),
  recent: z.number(),
  trend: z.enum(["new", "rising", "steady", "fading"]),
});
const summaries = z.array(summary.openapi("Label"));
const ruleTerms = z.array(
  z.object({ term: z.string(), stressed: z.boolean().describe("It counts only in the title, or if repeated.") }),
);

const retirement = z.object({ time, reason: z.string() });
const retiredLabel = retirement.extend({ label: z.string(), since: time }).openapi("RetiredLabel");
const manyAtOnce = paging.extend({ limit: z.coerce.number().int().min(1).max(MAX_LABELS_A_PAGE).default(200) });

const all = createRoute({
  method: "get",
  path: "/labels",
  summary: "The labels, the largest first. The roots are those without a broader one",
  request: { query: manyAtOnce },
  responses: answers(
    pageOf(summaries.element).extend({
      counted: z.number().describe("How many of the latest documents were counted."),
      blocked: z.array(z.string()),
    }),
  ),
});

const retired = createRoute({
  method: "get",
  path: "/labels/retired",
  summary: "The labels that have retired, the latest first",
  request: { query: manyAtOnce },
  responses: answers(pageOf(retiredLabel)),
});

const one = createRoute({
  method: "get",
  path: "/label",
  summary: "A living or retired label's rules, and its documents by day",
  request: { query: z.object({ label: labelName, timeZone }) },
  responses: answers(
    summary
      .extend({
        alpha: ruleTerms.describe("One of these is enough."),
        beta: ruleTerms.describe("So are `betaNeeded` of these."),
        betaNeeded: z.number(),
        days: z.array(z.object({ day: z.string(), documents: z.number() })).describe("Without empty days."),
        retired: retirement.optional().describe("Set if it has retired. Its documents are then those of its period."),
      })
      .openapi("LabelDetail"),
  ),
});

const changes = createRoute({
  method: "get",
  path: "/labels/changes",
  summary: "What is new, rising, fading and gone, and the terms that burst lately",
  responses: answers(
    z.object({
      added: summaries,
      rising: summaries,
      fading: summaries,
      retired: z.array(retiredLabel),
      trending: z.array(
        z.object({
          term: z.string(),
          time,
          documents: z.number(),
          expected: z.number().describe("How many documents its earlier rate promised."),
          label: z.string().optional().describe("The label that it has become."),
        }),
      ),
    }),
  ),
});

const decide = createRoute({
  method: "post",
  path: "/labels/decisions",
  summary: "Add, rename, pin, block or merge a label, or take that back",
  request: {
    body: body(
      z.strictObject({
        action: z.enum(LABEL_ACTIONS),
        label: labelName,
        into: labelName.optional().describe("For a merge: the label that stays."),
        to: labelName.optional().describe("For a renaming: the new name."),
        terms: z
          .array(labelName)
          .max(MAX_GIVEN_TERMS)
          .optional()
          .describe("For a label that is added: any one gives it to a document."),
      }),
    ),
  },
  responses: answers(decided.extend({ label: z.string().describe("Its name after the decision.") })),
});

export const labelRoutes = apiRoutes()
  .openapi(all, async (context) => {
    const { labels, counted, blocked } = await labelTree(context.var.monitor.views);
    return context.json({ ...pageThrough(labels, context.req.valid("query")), counted, blocked }, 200);
  })
  .openapi(retired, (context) =>
    context.json(pageThrough(retiredLabels(context.var.monitor.views), context.req.valid("query")), 200),
  )
  .openapi(one, async (context) => {
    const { label, timeZone } = context.req.valid("query");
    return context.json(await blaming("label", () => labelDetail(context.var.monitor.views, label, timeZone)), 200);
  })
  .openapi(changes, async (context) => {
    const { views } = context.var.monitor;
    return context.json({ ...(await labelChanges(views)), trending: trendingTerms(views) }, 200);
  })
  .openapi(decide, async (context) => {
    const { done, label } = await blaming("label", () => context.var.monitor.decideLabel(context.req.valid("json")));
    return context.json({ done, label }, 200);
  });
