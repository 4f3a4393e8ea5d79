import { z } from "zod";
import { CrosscurrentError, UsageError } from "../../../core/errors.js";
import { shorten } from "../../../core/text.js";
import type { StoredDocument } from "../../../corpus/document-store.js";
import { documentRecord } from "../../queries/documents.js";
import { citedUrl, defineTool, MAX_TITLE, quoted, type Reading, storedAddress } from "../tool.js";

const PAGE_LENGTH = 12_000;

/** All pages are of the version that the first was of. */
interface Place {
  revision: number;
  start: number;
}

export const documentTool = defineTool({
  name: "document",
  title: "Read a document",
  description: "Gives the main text of one stored article or page, a part at a time. It fetches nothing.",
  input: z.strictObject({ url: z.string().min(1).max(4096).describe("Its address, as another tool gave it.") }),
  output: z.object({
    url: citedUrl,
    published: z.string().optional(),
    seen: z.string().describe("When this version was stored."),
    language: z.string(),
    topics: z.array(z.string()),
    story: z.string().optional().describe("For the `story` tool."),
    copyOf: z.string().optional().describe("The earlier report that it repeats. A copy confirms nothing."),
    isSummary: z.boolean().describe("The text is only a feed's summary, because the page could not be read."),
    part: z.object({ start: z.int(), end: z.int(), of: z.int() }).describe("Which characters of the text these are."),
    quoted: quoted({ title: z.string(), text: z.string() }),
  }),
  async answer(input, reading, place?: Place) {
    const document = await documentAt(input.url, reading);
    const { revision, start } = place ?? { revision: document.revision, start: 0 };
    const record = documentRecord(reading.views, { ...document, revision });
    if (!record)
      throw new UsageError("bad-cursor", "that version has been removed meanwhile: start again without a cursor");
    const { url, published, date: seen, language, topics, story, copyOf, isSummary, title } = record;
    // Before the cut, which could leave half an address that no longer shows which part is its secret.
    const text = reading.mask.hide(record.text);
    const end = endOfPart(text, start);
    return {
      result: {
        ...{ url, published, seen, language, topics, story, copyOf, isSummary },
        part: { start, end, of: text.length },
        quoted: { title: shorten(title, MAX_TITLE), text: text.slice(start, end) },
      },
      next: end < text.length ? { revision, start: end } : undefined,
    };
  },
});

export async function documentAt(typed: string, reading: Reading): Promise<StoredDocument> {
  const { documents } = reading.views.corpus;
  const url = await storedAddress(typed, reading);
  const document = documents.find(url);
  if (document) return document;
  const cause = documents.wasRemoved(url)
    ? "retention has removed that document"
    : "no document is stored at that address";
  throw new CrosscurrentError(
    "unknown-document",
    `${cause}. This tool fetches nothing: find stored ones with "search"`,
  );
}

/** After a paragraph if one ends near the limit, or else after a word, and never inside a character. */
function endOfPart(text: string, start: number): number {
  const limit = start + PAGE_LENGTH;
  if (text.length <= limit) return text.length;
  const breaks = ["\n", " "].map((gap) => text.lastIndexOf(gap, limit - 1) + 1);
  return (
    breaks.find((end) => end > limit - PAGE_LENGTH / 4) ??
    ((text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit)
  );
}
