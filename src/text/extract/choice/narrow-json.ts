import { InputError } from "../../../core/errors.js";
import type { Focus } from "../focus.js";
import { identifyingKey, isJsonPath, membersOf, type Place, placesMatching } from "./json-path.js";

/** The places that paths lead to, as a tree. */
interface Marks {
  isEnd?: boolean;
  members: Map<string, Marks>;
}

/**
 * The document without the excluded values and, if any are selected, with only those. They keep their places, and a
 * list's item keeps the key that identifies it, so that a value still belongs to something.
 */
export function narrowJson(source: string, { select, exclude }: Focus): string {
  const root = parseJson(source);
  const selector = [...select, ...exclude].find((written) => !isJsonPath(written));
  if (selector)
    throw new InputError("selector-missed", `it is JSON, which takes a path such as $.price and not ${selector}`);
  const placesOf = (paths: string[]): Place[] => paths.flatMap((path) => placesMatching(root, path));
  return JSON.stringify(
    narrowed(root, marksOf(select.length > 0 ? placesOf(select) : [[]]), marksOf(placesOf(exclude))),
  );
}

export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    throw new InputError("selector-missed", "it is not valid JSON, so no part of it can be chosen");
  }
}

function marksOf(places: Place[]): Marks {
  const root: Marks = { members: new Map() };
  for (const place of places) {
    let marks = root;
    for (const key of place) {
      const next = marks.members.get(key) ?? { members: new Map() };
      marks.members.set(key, next);
      marks = next;
    }
    marks.isEnd = true;
  }
  return root;
}

function narrowed(value: unknown, chosen: Marks, excluded: Marks | undefined, identifier?: string): unknown {
  if (!(value instanceof Object) || (chosen.isEnd && !excluded)) return value;
  const itemsIdentifier = Array.isArray(value) ? identifyingKey(value) : undefined;
  const kept = membersOf(value).flatMap(([key, member]) => {
    const [within, without] = [chosen.isEnd ? chosen : chosen.members.get(key), excluded?.members.get(key)];
    if (without?.isEnd) return [];
    if (!within) return key === identifier ? [[key, member]] : [];
    return [[key, narrowed(member, within, without, itemsIdentifier)]];
  });
  return Array.isArray(value) ? kept.map(([, member]) => member) : Object.fromEntries(kept);
}
