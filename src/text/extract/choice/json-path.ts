/** The way from a JSON document's root to one of its values. The indexes of arrays are strings too. */
export type Place = string[];

type Step = { key: string } | { field: string; equals: unknown } | "all";

const NAME = String.raw`[\p{L}\p{N}_-]+`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const KEY = String.raw`\.${NAME}|\[(?:\d+|${QUOTED})\]`;
const TEST = String.raw`\[\?\(?@(${KEY}) *== *(${QUOTED}|[\w.+-]+)\)?\]`;
const STEP = new RegExp(String.raw`(${KEY})|${TEST}|\.\*|\[\*\]`, "uy");
const BARE_NAME = new RegExp(`^${NAME}$`, "u");

/** The keys by which lists usually tell their items apart, the most lasting first. */
const IDENTIFYING = [
  /^(sku|slug|code|symbol|isin|uuid|key)$/i,
  /^_?id$/i,
  /^(name|title|label)$/i,
  /(_id|Id|name|url)$/,
];

/** No CSS selector begins so. */
export function isJsonPath(selector: string): boolean {
  return selector.startsWith("$");
}

/** The part of JSONPath that names keys, indexes, all items, and the items in which a key has a value. Throws on the rest. */
export function parseJsonPath(path: string): Step[] {
  const steps: Step[] = [];
  for (let at = 1; at < path.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const [whole, key, field, value = ""] = STEP.exec(path) ?? [];
    if (!whole) throw new Error(`"${path.slice(at)}" is none of .key, ["key"], [0], [*] and [?(@.key=="value")]`);
    steps.push(key ? { key: keyIn(key) } : field ? { field: keyIn(field), equals: literal(value) } : "all");
  }
  return steps;
}

export function placesMatching(root: unknown, path: string): Place[] {
  let found = [{ place: [] as Place, value: root }];
  for (const step of parseJsonPath(path)) {
    found = found.flatMap(({ place, value }) =>
      membersOf(value).flatMap(([key, member]) =>
        takes(step, key, member) ? { place: [...place, key], value: member } : [],
      ),
    );
  }
  return found.map(({ place }) => place);
}

export function membersOf(value: unknown): [key: string, member: unknown][] {
  return value instanceof Object ? Object.entries(value) : [];
}

export function memberOf(value: unknown, key: string): unknown {
  return value instanceof Object && Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
}

/** The key whose value differs in every item of a list: one that is named like an identifier, or else the first text. */
export function identifyingKey(items: unknown[]): string | undefined {
  const [first] = items;
  const keys = Array.isArray(first) ? [] : membersOf(first).map(([key]) => key);
  const named = IDENTIFYING.flatMap((pattern) => keys.filter((key) => pattern.test(key)));
  const firstText = keys.filter((key) => typeof memberOf(first, key) === "string").slice(0, 1);
  return [...named, ...firstText].find((key) => {
    const values = items.map((item) => memberOf(item, key));
    return values.every((value) => /string|number/.test(typeof value)) && new Set(values).size === items.length;
  });
}

export function keyStep(key: string): string {
  return BARE_NAME.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

function takes(step: Step, key: string, member: unknown): boolean {
  return step === "all" || ("key" in step ? step.key === key : memberOf(member, step.field) === step.equals);
}

function keyIn(written: string): string {
  return written.startsWith(".") ? written.slice(1) : String(literal(written.slice(1, -1)));
}

function literal(written: string): unknown {
  return written.startsWith("'") ? written.slice(1, -1) : JSON.parse(written);
}
