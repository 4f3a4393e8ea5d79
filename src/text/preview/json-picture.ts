import {
  identifyingKey,
  isJsonPath,
  keyStep,
  memberOf,
  membersOf,
  type Place,
  placesMatching,
} from "../extract/choice/json-path.js";
import { parseJson } from "../extract/choice/narrow-json.js";
import { type Choice, type Choices, checkSize, type Picture, type PreviewNode } from "./picture.js";

const STYLE = `body { margin: 1rem; font: 14px/1.7 ui-monospace, Consolas, monospace; overflow-wrap: anywhere }
  div div { margin-left: 1.5em } div:not(:has(div)) { width: fit-content; padding-inline: 0.25em }`;

/** A line for each value, indented under its key. */
export function jsonPicture(source: string): Picture {
  const root = parseJson(source);
  const nodes: PreviewNode[] = [];
  const places = new Map<number, Place>();
  const add = (value: unknown, place: Place, parent: number): void => {
    for (const [key, member] of membersOf(value)) {
      checkSize(nodes.length, place.length);
      const index = nodes.push({ parent, tag: "div" }) - 1;
      const name = Array.isArray(value) ? `Item ${Number(key) + 1}` : key;
      const isLeaf = membersOf(member).length === 0;
      nodes.push({ parent: index, text: isLeaf ? `${name}: ${JSON.stringify(member)}` : name });
      places.set(index, [...place, key]);
      add(member, [...place, key], index);
    }
  };
  add(root, [], -1);

  return {
    nodes,
    styles: [{ css: STYLE }],
    choicesFor: (node) => {
      const place = places.get(node);
      return place && pathsTo(root, place);
    },
    nodesMatching: (path) => {
      const found = new Set(isJsonPath(path) ? placesMatching(root, path).map((place) => JSON.stringify(place)) : []);
      return [...places].flatMap(([node, place]) => (found.has(JSON.stringify(place)) ? node : []));
    },
  };
}

/** A list's item is named by the key that identifies it, so that the path outlasts a new order. */
function pathsTo(root: unknown, place: Place): Choices {
  let value = root;
  const steps = place.map((key, depth) => {
    const within = value;
    value = memberOf(within, key);
    if (!Array.isArray(within)) return keyStep(key);
    const field = identifyingKey(within);
    // The only item's first text may well be the very thing that is to change.
    if (field === undefined || (within.length === 1 && field === place[depth + 1])) return `[${key}]`;
    return `[?(@${keyStep(field)}==${JSON.stringify(memberOf(value, field))})]`;
  });
  const choiceOf = (path: string[]): Choice => {
    const selector = `$${path.join("")}`;
    return {
      selector,
      matches: placesMatching(root, selector).length,
      isByPosition: path.some((step) => /^\[\d/.test(step)),
    };
  };
  const item = steps.findLastIndex((step) => /^\[[\d?]/.test(step));
  const alike = item < 0 ? undefined : choiceOf(steps.with(item, "[*]"));
  return { one: choiceOf(steps), alike: alike && alike.matches > 1 ? alike : undefined };
}
