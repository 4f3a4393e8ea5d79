import type { Focus } from "../focus.js";
import { elementsMatching, parseTree } from "./css.js";
import { isJsonPath, placesMatching } from "./json-path.js";
import { parseJson } from "./narrow-json.js";

/** The entries of `select` and `exclude` that match nothing in a page. */
export function unmatchedIn(source: string, format: "html" | "json", { select, exclude }: Focus): string[] {
  const selectors = [...select, ...exclude];
  if (format === "json") {
    const root = parseJson(source);
    return selectors.filter((path) => !isJsonPath(path) || placesMatching(root, path).length === 0);
  }
  const tree = parseTree(source);
  return selectors.filter((selector) => elementsMatching(tree, [selector], source.length).length === 0);
}
