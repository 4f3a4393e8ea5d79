import { z } from "zod";
import { itemText } from "../../../text/lists/item.js";
import { parseSeeds } from "../../../text/lists/seeds.js";
import { expandStored } from "../../queries/expand.js";
import { defineTool, limitInput, pageOf, quoted, type Reading } from "../tool.js";

/** Further down, a ranking is noise. */
const MAX_MEMBERS = 500;

const member = z.object({
  quoted: quoted({ name: z.string(), aliases: z.array(z.string()).optional() }),
  confidence: z.number().describe("From 0 to 1: how well the pages bear it out."),
  pages: z.int().describe("How many pages list it."),
  urls: z.array(z.string()).describe("The best of those pages, to cite."),
});

type Member = z.infer<typeof member>;

export const expandTool = defineTool({
  name: "expand",
  title: "Find the rest of a list",
  description:
    "From two or three members of a kind, such as two car makers, finds the others that stored pages name beside them, " +
    `best first and up to ${MAX_MEMBERS}. It can take some seconds.`,
  input: z.strictObject({
    seeds: z
      .array(z.string().min(1))
      .min(2)
      .describe('Known members, spelled as pages do: ["Ford", "Toyota"]. For pairs: ["Ford=USA", "Toyota=Japan"].'),
    limit: limitInput(25, 100),
  }),
  output: z.object({ members: z.array(member).describe("Without the seeds.") }),
  async answer({ seeds, limit }, reading, rest?: Member[]) {
    const all = rest ?? (await rank(seeds, reading));
    const members = pageOf(all, limit);
    return { result: { members }, next: all.length > members.length ? all.slice(members.length) : undefined };
  },
});

async function rank(seeds: string[], { views, settings, signal }: Reading): Promise<Member[]> {
  const ranked = await expandStored(views, settings, parseSeeds(seeds), { limit: MAX_MEMBERS, signal });
  return ranked.map(({ item, aliases, confidence, pages, evidence }) => ({
    quoted: { name: itemText(item), aliases },
    confidence: Number(confidence.toFixed(2)),
    pages,
    urls: evidence.map(({ url }) => url),
  }));
}
