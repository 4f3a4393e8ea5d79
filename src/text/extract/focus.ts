import { InputError } from "../../core/errors.js";
import { withinTimeLimit } from "./time-limit.js";

/** How the user wants a watched page read, where the defaults do not serve. */
export interface Focus {
  /** CSS selectors or JSON paths of the parts that take the place of the main text. */
  select: string[];
  /** The same, of parts to leave out. */
  exclude: string[];
  /** Regular expressions whose matches are left out. */
  ignore: string[];
  /** The page was run in a browser first. */
  render: boolean;
}

/** A pattern as people write it: bare, which ignores case, or as /pattern/flags. Throws if it is malformed. */
export function ignorePattern(written: string): RegExp {
  const [, source = written, flags = "i"] = /^\/(.+)\/([gimsu]*)$/s.exec(written) ?? [];
  return new RegExp(source, [...new Set(`gm${flags}`)].join(""));
}

export function withoutIgnored(text: string, { ignore }: Focus): string {
  if (ignore.length === 0) return text;
  return ignore
    .reduce(withoutMatches, text)
    .replace(/\n\s*\n/g, "\n\n")
    .trim();
}

function withoutMatches(text: string, written: string): string {
  const rest = withinTimeLimit(written, text.length, () => text.replace(ignorePattern(written), ""));
  if (rest !== undefined) return rest;
  const advice = "Avoid a repeat within a repeat, such as (\\w+ ?)+, and several .* in a row";
  throw new InputError("slow-pattern", `the ignore pattern ${written} takes too long on it. ${advice}`);
}
