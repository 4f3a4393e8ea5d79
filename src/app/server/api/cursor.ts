import { z } from "zod";
import { Refusal } from "../refusal.js";
import { paging } from "./operation.js";

/** For a ranking, in which a reader may jump to any page. */
export const skipping = paging.extend({
  offset: z.coerce.number().int().min(0).default(0).describe("How many to skip, unless there is a `cursor`."),
});

/** Cursors are opaque to clients, so that what they hold can change. */
export function cursorOf(place: unknown): string | undefined {
  return place === undefined ? undefined : Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function placeOf<Place>(cursor: string | undefined, schema: z.ZodType<Place>): Place | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new Refusal(400, "bad-cursor", "cursor: expected the `next` of an earlier page", "cursor");
  }
}

/** Pages through a short list that is at hand. */
export function pageThrough<Item>(
  all: Item[],
  { cursor, limit }: { cursor?: string; limit: number },
): { items: Item[]; next?: string } {
  const start = placeOf(cursor, z.int().min(0)) ?? 0;
  const end = start + limit;
  return { items: all.slice(start, end), next: cursorOf(end < all.length ? end : undefined) };
}
