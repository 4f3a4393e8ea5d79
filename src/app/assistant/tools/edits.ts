import { z } from "zod";
import { sidesOf } from "../../../briefs/edit-in-words.js";
import { UsageError } from "../../../core/errors.js";
import { shorten } from "../../../core/text.js";
import type { DiffRow } from "../../../stages/edits/compare/rows.js";
import { EditQueries } from "../../queries/edits.js";
import {
  citedUrl,
  defineTool,
  limitInput,
  MAX_TITLE,
  type Page,
  pageOf,
  quoted,
  type Reading,
  storedAddress,
  topicInput,
} from "../tool.js";
import { topicNamed } from "./topics.js";

/** Of the unchanged words in an edited line, this many characters are kept on each side of a change. */
const CONTEXT = 150;
const MAX_LINE = 4000;

const state = z
  .string()
  .describe('"watched", or "idle" if it is not revisited. "failing", "blocked" and "gone" hide later edits.');
const version = z.object({ version: z.int(), time: z.string() });

const change = z.object({
  quoted: quoted({ under: z.string().optional(), before: z.string().optional(), after: z.string().optional() }),
  isCut: z.boolean().optional().describe("The line is too long to show whole: `document` has the present text."),
});

const input = z.strictObject({
  url: z.string().max(4096).optional().describe("The page whose changes to show."),
  from: z.int().min(1).optional().describe("With `url`: the older version's number. Versions count from 1."),
  to: z.int().min(1).optional().describe("With `url`: the newer version's number."),
  topic: topicInput,
  limit: limitInput(20, 50),
});

const output = z.object({
  pages: z
    .array(
      z.object({
        url: citedUrl,
        topics: z.array(z.string()),
        state,
        edits: z.int(),
        lastEdit: z.string().optional(),
        quoted: quoted({ title: z.string() }),
      }),
    )
    .optional()
    .describe("Without `url`: the edited pages, the latest edit first."),
  diff: z
    .object({
      url: citedUrl,
      state,
      versions: z.int().describe("How many versions the page has had."),
      from: version,
      to: version,
      totalChanges: z.int(),
      changes: z.array(change),
    })
    .optional()
    .describe(
      "With `url`: the edited lines, each under its heading. An added one has no `before`, a removed one no `after`.",
    ),
});

/** A list's `cursor`, or how far the changes between two versions have been given. */
interface Place {
  cursor?: string;
  diff?: { from: number; to: number; start: number };
}

type Answer = Page<z.input<typeof output>, Place>;

export const editsTool = defineTool({
  name: "edits",
  title: "See what pages changed",
  description:
    "Without `url`, lists the stored pages that were edited after they were first seen. " +
    "Only pages that the monitor revisits can show edits. " +
    "With `url`, shows the words before and after that page's last edit, or between any two of its versions.",
  input,
  output,
  async answer(asked, reading, place: Place = {}): Promise<Answer> {
    if (asked.url) return changesOf(await storedAddress(asked.url, reading), asked, reading, place);
    if (asked.from ?? asked.to)
      throw new UsageError("no-url", '"from" and "to" are versions of one page: give its "url"');
    const topic = asked.topic === undefined ? undefined : topicNamed(asked.topic, reading);
    const { items, next } = new EditQueries(reading.views).edited({ topic, limit: asked.limit, cursor: place.cursor });
    const pages = items.map(({ url, topics, state, edits, lastEdit, title = "" }) => {
      return { url, topics, state, edits, lastEdit: lastEdit?.time, quoted: { title: shorten(title, MAX_TITLE) } };
    });
    return { result: { pages }, next: next ? { cursor: next } : undefined };
  },
});

function changesOf(address: string, asked: z.output<typeof input>, { views }: Reading, place: Place): Answer {
  const queries = new EditQueries(views);
  const { url, state, from, to, rows } = queries.diff(address, place.diff ?? asked);
  const edited = rows.filter(({ kind }) => kind !== "same" && kind !== "noise");
  const start = place.diff?.start ?? 0;
  const changes = pageOf(edited.slice(start, start + asked.limit).map(changeOf), asked.limit);
  const end = start + changes.length;
  const diff = {
    ...{ url, state, versions: queries.page(address).versions },
    from: { version: from.version, time: from.time },
    to: { version: to.version, time: to.time },
    totalChanges: edited.length,
    changes,
  };
  return {
    result: { diff },
    next: end < edited.length ? { diff: { from: from.version, to: to.version, start: end } } : undefined,
  };
}

function changeOf(row: DiffRow): z.infer<typeof change> {
  const { before, after } = sidesOf(row, CONTEXT);
  const shown = (text = ""): string | undefined => shorten(text, MAX_LINE) || undefined;
  return {
    quoted: { under: shown(row.under), before: shown(before), after: shown(after) },
    isCut: Math.max(before.length, after.length) > MAX_LINE || undefined,
  };
}
