import type { Brief } from "../brief.js";

const LONGEST_NAME = 60;

/** The title, and the last day if it has one, so that this week's file does not replace last week's. */
export function fileNameOf({ title, to }: Brief & { to?: string }, ending: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["brief"];
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("");
  return `${name}${to ? `-${to}` : ""}.${ending}`;
}
