import { z } from "@hono/zod-openapi";
import { PAGE_STATES } from "../../../corpus/inbox/entry.js";
import { judgement } from "./judgements.js";
import { time } from "./operation.js";
import { standing } from "./stories-shapes.js";

const common = z.object({
  id: z.string(),
  isRead: z.boolean(),
  arrival: z.number().describe("Rises whenever the entry has news."),
  time: time.describe("Of its latest news. For a backlog, when it was published."),
  title: z.string(),
  topics: z.array(z.string()),
});

const story = common.extend({
  kind: z.literal("story"),
  story: z.string(),
  url: z.string().describe("The report that last moved it, or else the first of its documents that matched."),
  source: z.string(),
  excerpt: z.string(),
  labels: z.array(z.string()),
  sources: z.number().describe("How many independent sources report it."),
  sourceNames: z.array(z.string()),
  reports: z.number(),
  copies: z.number(),
  isBacklog: z
    .boolean()
    .describe("No subscriber was told: it was there before its source or topic, or marks made it match."),
  development: z
    .string()
    .optional()
    .describe("How it has moved since it was announced. `excerpt` is then the new passage."),
  matches: z.array(judgement),
  ...standing,
});

const editedLine = z.object({
  under: z.string().optional(),
  parts: z.array(z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() })),
});

const page = common.extend({
  kind: z.literal("page"),
  url: z.string(),
  state: z.enum(PAGE_STATES).describe("What happened to the watched page last."),
  reason: z.string(),
  edits: z
    .object({
      count: z.number(),
      from: z.number(),
      to: z.number(),
      isReturn: z.boolean().describe("The latest edit brought an earlier text back."),
      lines: z.array(editedLine).describe("The first lines of the latest edit."),
    })
    .optional()
    .describe("Those since the entry was last read, and the versions that they span."),
});

const list = common.extend({
  kind: z.literal("list"),
  list: z.string(),
  names: z
    .array(z.object({ name: z.string(), change: z.enum(["added", "removed"]) }))
    .describe("Those that joined or left since the entry was last read, the latest last."),
  more: z.number().describe("How many earlier changes are not among them."),
});

export const inboxEntry = z.discriminatedUnion("kind", [story, page, list]).openapi("InboxEntry");
