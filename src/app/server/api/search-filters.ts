import { z } from "@hono/zod-openapi";
import { holdsMask } from "../../../corpus/secrets/masks.js";
import { realAddress } from "../masked-replies.js";
import { blaming } from "../refusal.js";
import { address, type Backend, labelName, timeZone } from "./operation.js";

const FIELD_AT_FAULT: Record<string, string> = {
  "unknown-topic": "topic",
  "unknown-label": "label",
  "unknown-list": "list",
  "ambiguous-list": "list",
  "bad-names": "names",
  "no-member": "member",
  "unknown-member": "member",
  "bad-source": "source",
  "bad-date": "to",
  "too-many-periods": "per",
};

const day = z.union([z.iso.date(), z.iso.datetime({ offset: true })], "expected a date, such as 2026-03-31").optional();
const name = z.string().min(1).max(500).optional();

/** What a search, an export and a count of coverage all take. */
export const searchFilters = {
  q: z.string().max(2000).default("").describe("Words, a query, or the address of a stored document."),
  topic: name,
  label: labelName.optional().describe("Narrower labels are included."),
  source: address.optional(),
  member: name.describe("Only documents that name this member of a list."),
  list: name.describe("The list of the members, as `name` or `topic/name`, if there are several."),
  names: name.describe("In the place of a list: names, with commas between them."),
  from: day,
  to: day.describe("A day is included whole."),
  timeZone,
};

/** Runs a search for `q`, and lays a refusal at the door of the filter that caused it. */
export async function searching<T>(backend: Backend, q: string, search: (words: string) => T | Promise<T>): Promise<T> {
  try {
    return await search(holdsMask(q) ? await realAddress(backend, q) : q);
  } catch (error) {
    return blaming<never>(FIELD_AT_FAULT[(error as { code: string }).code] ?? "q", () => Promise.reject(error));
  }
}
