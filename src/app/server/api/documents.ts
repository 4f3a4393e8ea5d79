import { createRoute, z } from "@hono/zod-openapi";
import { documentRecord } from "../../queries/documents.js";
import { judgementsOf } from "../../queries/judgements.js";
import { realAddress } from "../masked-replies.js";
import { found } from "../refusal.js";
import { judgement } from "./judgements.js";
import { address, answers, apiRoutes, time } from "./operation.js";

const document = createRoute({
  method: "get",
  path: "/document",
  summary: "The current version of a stored document",
  request: { query: z.object({ url: address.describe("Any address that it goes by.") }) },
  responses: answers(
    z
      .object({
        url: z.string(),
        aliases: z.array(z.string()),
        title: z.string(),
        text: z.string(),
        language: z.string(),
        mediaType: z.string(),
        date: time.describe("When this version was seen."),
        published: time.optional(),
        tags: z.array(z.string()),
        labels: z.array(z.string()),
        retiredLabels: z.array(z.string()).describe("The labels that have retired, and keep it."),
        topics: z.array(z.string()),
        mentions: z.array(z.string()).describe("The topics that it mentions only in passing."),
        story: z.string().optional(),
        copyOf: z.string().optional(),
        isSummary: z.boolean().describe("The text is a feed's summary, because the page could not be read."),
        matches: z.array(judgement),
        misses: z.array(judgement),
      })
      .openapi("Document"),
  ),
});

export const documentRoutes = apiRoutes().openapi(document, async (context) => {
  const { views } = context.var.monitor;
  const url = await realAddress(context.var, context.req.valid("query").url);
  const stored = found(views.corpus.documents.find(url), "document", "url");
  const all = judgementsOf(views, stored);
  const [matches, misses] = [all.filter(({ kind }) => kind === "match"), all.filter(({ kind }) => kind !== "match")];
  return context.json({ ...found(documentRecord(views, stored), "document", "url"), matches, misses }, 200);
});
