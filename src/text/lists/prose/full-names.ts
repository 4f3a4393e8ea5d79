import { nameKey } from "../item.js";
import { type Name, properNames } from "./names.js";
import { Prose } from "./prose.js";
import { QUALIFIERS } from "./vocabulary.js";

/** A text introduces a name at its first uses, so only those are read, with this many characters on each side. */
const [USES_READ, REACH] = [3, 30];

/**
 * What each short name of a text stands for, by key. A text gives a name in full first, and shortens it afterwards:
 * Bernie Sanders to Sanders, Fox News to Fox.
 */
export function fullNames(names: Name[]): Map<string, Name> {
  const [full, shortenings, seen] = [new Map<string, Name>(), new Map<string, Name>(), new Set<string>()];
  for (const name of names) {
    if (seen.has(name.key)) continue;
    seen.add(name.key);
    const longer = shortenings.get(name.key);
    if (longer) full.set(name.key, longer);
    else for (const key of shortKeysOf(name.key)) if (!shortenings.has(key)) shortenings.set(key, name);
  }
  return full;
}

/** The keys that a name may be shortened to. */
export function shortKeysOf(key: string): string[] {
  const words = key.split(" ");
  if (words.length === 1 || words.includes("of") || QUALIFIERS.has(words[0] ?? "")) return [];
  const endings = words.slice(1).map((_, at) => words.slice(at + 1).join(" "));
  return [...endings, words.slice(0, -1).join(" "), `${words[0]} ${words.at(-1)}`].filter(
    (short) => short !== key && short.length > 1,
  );
}

/** Whether a text means somebody else by a member's short name: it has Sarah Sanders, and no Bernie Sanders. */
export function meansAnother(
  { text, language }: { text: string; language: string },
  alias: string,
  member: string,
): boolean {
  const [short, full] = [` ${nameKey(alias)} `, ` ${nameKey(member)} `];
  if (!full.includes(short) || text.includes(member)) return false;
  const passages: string[] = [];
  for (let at = text.indexOf(alias); at >= 0 && passages.length < USES_READ; at = text.indexOf(alias, at + 1)) {
    passages.push(text.slice(Math.max(0, at - REACH), at + alias.length + REACH));
  }
  const longer = properNames(new Prose(passages.join("\n\n"), language))
    .map(({ key }) => ` ${key} `)
    .filter((key) => key !== short && key.includes(short));
  return longer.length > 0 && !longer.some((key) => shortKeysOf(key.trim()).includes(full.trim()));
}
