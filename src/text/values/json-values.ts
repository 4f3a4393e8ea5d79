import { shorten } from "../../core/text.js";
import { identifyingKey } from "../extract/choice/json-path.js";
import { oneLine } from "../extract/content.js";
import type { PageReading, PageValue } from "./value.js";

const MAX_NAME_LENGTH = 60;
/** Deeper values are filed under the first names of their path, so that the work grows no faster than the text. */
const MAX_PATH = { names: 12, length: 300 };
const READABLE_NAME = /^(name|title|headline|label)$/i;

interface Node {
  key: string;
  value: unknown;
  under: string[];
  field: string;
}

type Item = Record<string, unknown>;

/** One "key: value" line for each value, under the keys and the named items that lead to it. */
export function jsonValues(root: unknown): PageReading {
  const values: PageValue[] = [];
  const fields = new Set<string>();
  const waiting: Node[] = [{ key: "", value: root, under: [], field: "" }];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { key, value, under, field } = node;
    if (field || Array.isArray(value)) fields.add(field || "[]");
    const children = childrenOf(node);
    const shown =
      value instanceof Object ? (children.length > 0 ? "" : JSON.stringify(value)) : oneLine(`${value ?? ""}`);
    if (shown) values.push({ text: key ? `${key}: ${shown}` : shown, under, field });
    for (const child of children.reverse()) waiting.push(child);
  }
  return { title: "", values, fields };
}

function childrenOf({ key, value, under, field }: Node): Node[] {
  if (!(value instanceof Object)) return [];
  const within = (names: string[], name: string): string[] =>
    name && names.length < MAX_PATH.names ? [...names, shorten(oneLine(name), MAX_NAME_LENGTH)] : names;
  const pathTo = (step: string): string =>
    field.length < MAX_PATH.length ? field + step.slice(0, MAX_NAME_LENGTH) : field;
  const inner = within(under, key);
  if (!Array.isArray(value))
    return Object.entries(value).map(([name, item]) => ({
      key: name,
      value: item,
      under: inner,
      field: pathTo(`.${name}`),
    }));

  const naming = namingField(value);
  const itemKey = key.slice(0, MAX_NAME_LENGTH);
  return value.map((item, index): Node => {
    if (item instanceof Object) {
      const name = naming === undefined ? wordsOf(item) : `${(item as Item)[naming]}`;
      return { key: "", value: item, under: within(inner, name || `#${index + 1}`), field: pathTo("[]") };
    }
    // Words in a list are a set. Numbers and flags mean something by their place.
    return {
      key: itemKey,
      value: item,
      under: typeof item === "string" ? under : within(under, `#${index + 1}`),
      field: pathTo("[]"),
    };
  });
}

/** The field that tells the items apart. People know them better by a name than by an id. */
function namingField(list: unknown[]): string | undefined {
  const name = Object.keys(list[0] instanceof Object ? list[0] : {}).find((key) => READABLE_NAME.test(key));
  const names = new Set(name === undefined ? [] : list.map((item) => (item as Item | null)?.[name]));
  return names.size === list.length && [...names].every((one) => typeof one === "string") ? name : identifyingKey(list);
}

/** Items that no one field tells apart go by all their words, and those of an object within, as GraphQL's nodes do. */
function wordsOf(item: object): string {
  // A row of a table has its name in its first cell.
  if (Array.isArray(item)) return typeof item[0] === "string" ? item[0] : "";
  const [own, isWord] = [Object.values(item), (one: unknown): boolean => typeof one === "string"];
  const words = own.some(isWord)
    ? own
    : own.flatMap((one) => (one instanceof Object ? Object.values(one).find(isWord) : []));
  return words.filter(isWord).join(", ");
}
