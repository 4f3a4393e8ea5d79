import { z } from "zod";
import { typedSource, webAddress } from "../core/settings/address.js";
import { readBy } from "../core/settings/read-by.js";
import { userName } from "../core/settings/user-name.js";
import { parseSeeds } from "../text/lists/seeds.js";
import { parseQuery } from "../text/query/parse.js";
import { watchedPage } from "./page-settings.js";

export const listSeeds = z.array(z.string()).superRefine(readBy(parseSeeds));

const fields = z.strictObject({
  query: z
    .string()
    .trim()
    .max(2000)
    .default("")
    .superRefine(readBy(parseQuery))
    .describe('What the topic is about: plain words, or a query with "phrases", AND, OR, NOT, NEAR/5 and brackets.'),
  match: z
    .enum(["subject", "mention"])
    .default("subject")
    .describe("With subject, a document must be about the query. With mention, it need only satisfy the query."),
  examples: z.array(webAddress).max(100).default([]).describe("Pages that show what the topic is about."),
  sources: z
    .array(typedSource)
    .default([])
    .describe("Feeds, sitemaps, sites and OPML lists, by address. A feed or OPML list may also be a local file."),
  pages: z.array(watchedPage).default([]).describe("Pages that are watched for edits."),
  lists: z.record(userName, listSeeds).default({}).describe("Lists to grow, each from two or more names."),
  labels: z.array(z.string().min(1)).default([]).describe("Only documents with one of these labels match."),
  threshold: z.number().min(0).max(1).default(0.3).describe("The least relevance at which a document matches."),
});

export const topicSettings = fields.refine(({ query, examples }) => query !== "" || examples.length > 0, {
  error: "needs a query, or example pages",
});

export type TopicSettings = z.infer<typeof topicSettings>;
