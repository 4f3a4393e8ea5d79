import { z } from "zod";
import { shorten } from "../../../core/text.js";
import { holdsMask } from "../../../corpus/secrets/masks.js";
import { SEARCH_ORDERS, searchPage } from "../../queries/search.js";
import { citedUrl, defineTool, limitInput, MAX_TITLE, pageOf, quoted, storedAddress, topicInput } from "../tool.js";
import { topicNamed } from "./topics.js";

const QUERY = `Plain words describe a subject and rank by it, and need not all occur: solid-state battery. \
For exact results use AND, OR, NOT, ( ), "a phrase", a NEAR/5 b, regulat*, title:word, site:news.example, lang:de. \
A word in capitals, such as ICE, matches only so. With a filter or sort "newest", it may be left out.`;

const LOOSE_TOTAL =
  "Plain words need not all occur, so the total counts loose matches too. To count, use AND or a quoted phrase.";
const NONE_FOUND =
  'No stored document fits. Try other words or fewer filters, and see "topics" for how fresh the store is.';

export const searchTool = defineTool({
  name: "search",
  title: "Search stored documents",
  description:
    "Finds stored articles and pages by words, best first, each with its address and the passage that matches. " +
    "It does not search the web. For an overview of a period, `brief` is shorter.",
  input: z.strictObject({
    query: z.string().max(2000).default("").describe(QUERY),
    topic: topicInput,
    source: z.string().optional().describe("Only this site, such as news.example."),
    from: z.string().optional().describe("Only documents of this date or later: 2026-03-02, 2026-03 or 2026."),
    to: z.string().optional().describe("Only documents of this date or earlier."),
    sort: z.enum(SEARCH_ORDERS).optional().describe("Which come first. By default the best."),
    limit: limitInput(10, 50),
  }),
  output: z.object({
    readAs: z.string().optional().describe("How a query with operators was understood."),
    total: z.int(),
    advice: z.string().optional(),
    results: z.array(
      z.object({
        url: citedUrl,
        source: z.string(),
        date: z.string().describe("When it was published, or else when it was seen."),
        topics: z.array(z.string()),
        story: z.string().optional().describe("For the `story` tool."),
        quoted: quoted({ title: z.string(), passage: z.string() }),
      }),
    ),
  }),
  async answer({ query, limit, topic, ...rest }, reading, given: string[] = []) {
    const { views, settings, signal } = reading;
    const words = holdsMask(query) ? await storedAddress(query, reading) : query;
    const filters = { ...rest, topic: topic === undefined ? undefined : topicNamed(topic, reading) };
    const page = await searchPage(views, settings, words, {
      ...filters,
      limit: given.length + limit,
      counts: true,
      signal,
    });
    const isGiven = new Set(given);
    const fresh = page.hits
      .filter(({ url }) => !isGiven.has(url))
      .map(({ url, source, date, topics, title, snippet }) => {
        const story = views.stories.storyOf(views.corpus.documents.find(url)?.id ?? 0);
        return { url, source, date, topics, story, quoted: { title: shorten(title, MAX_TITLE), passage: snippet } };
      });
    const results = pageOf(fresh, limit);
    const hasMore = fresh.length > results.length || page.total > page.hits.length;
    const readAs = page.reading?.kind === "query" ? page.reading.text : undefined;
    const isLoose = page.reading?.kind === "description" && /\S\s+\S/.test(words);
    const advice = page.total === 0 ? NONE_FOUND : isLoose ? LOOSE_TOTAL : undefined;
    return {
      result: { readAs, total: page.total, advice, results },
      next: hasMore ? [...given, ...results.map(({ url }) => url)] : undefined,
    };
  },
});
