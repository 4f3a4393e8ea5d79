import { z } from "zod";
import { UsageError } from "../../../core/errors.js";
import { termKey } from "../../../text/terms/key.js";
import { type Label, MAX_BETA_TERMS, type RuleTerm } from "../label.js";
import { Model } from "../model.js";

const MAX_LABELS = 5000;
const MAX_ALPHA_TERMS = 1000;

const name = z.string().trim().min(1).max(1000);
const names = (most: number): z.ZodDefault<z.ZodArray<typeof name>> => z.array(name).max(most).default([]);

const formerNames = z.array(name).max(MAX_LABELS).optional();

const recordSchema = z.object({
  label: name,
  broader: names(MAX_LABELS),
  alpha: names(MAX_ALPHA_TERMS),
  beta: names(MAX_BETA_TERMS),
  betaNeeded: z.int().min(0).optional(),
  stressed: names(MAX_ALPHA_TERMS + MAX_BETA_TERMS),
  origin: z.enum(["learned", "taught"]).default("taught"),
  pinned: z.boolean().default(false),
  merged: z
    .array(z.object({ name, key: name.optional(), formerly: formerNames }))
    .max(MAX_LABELS)
    .default([]),
  formerly: formerNames,
  key: name.optional(),
  keys: z
    .array(z.tuple([name, name]))
    .max(MAX_ALPHA_TERMS + MAX_BETA_TERMS)
    .default([]),
});

/** The labels of an exported model: JSON Lines, or one JSON array. Any fault refuses all of it. */
export function readModel(text: string): Label[] {
  const entries = entriesOf(text);
  if (entries.length === 0) throw refusal("it has no labels");
  if (entries.length > MAX_LABELS) throw refusal(`it has ${entries.length} labels, and the limit is ${MAX_LABELS}`);
  const labels = entries.map(([where, value]) => labelOf(where, value));
  const model = new Model();
  const objections = [
    ...labels.map(({ name: label, key }) =>
      model.apply({ type: "AddLabel", label, reason: "", properties: { key, since: 0 } }),
    ),
    ...labels.flatMap(({ name: label, broader }) =>
      broader.map((one) => model.apply({ type: "AddHRelation", label, broader: one })),
    ),
    ...labels.flatMap(({ name, merged = [] }) =>
      merged.map((one) => model.get(one.name) && `"${one.name}" is both a label and merged into "${name}"`),
    ),
  ];
  const objection = objections.find((one) => one !== undefined);
  if (objection) throw refusal(objection);
  return labels;
}

function entriesOf(text: string): [where: string, value: unknown][] {
  if (/^\s*(@prefix|PREFIX)/.test(text)) throw refusal("it is Turtle: export it without --format turtle");
  const parse = (json: string, where: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      throw refusal(`${where} is not JSON`);
    }
  };
  if (/^\s*\[/.test(text)) return (parse(text, "the file") as unknown[]).map((value, at) => [`entry ${at + 1}`, value]);
  const lines = text.split(/\r\n?|\n/).map((line, at) => ({ line, where: `line ${at + 1}` }));
  return lines.filter(({ line }) => line.trim() !== "").map(({ line, where }) => [where, parse(line, where)]);
}

function labelOf(where: string, value: unknown): Label {
  const { data, error } = recordSchema.safeParse(value);
  if (!data)
    throw refusal([where, error.issues[0]?.path.join("."), error.issues[0]?.message].filter(Boolean).join(": "));
  const { label, broader, stressed, origin, pinned, merged, formerly, keys } = data;
  const keyOf = (written: string): string => {
    // One spelling has two keys where two languages stem it differently, so each is used once.
    const at = keys.findIndex(([spelling]) => spelling === written);
    const key = at < 0 ? termKey(written) : keys.splice(at, 1)[0]?.[1];
    if (key === undefined)
      throw refusal(`${where}: "${written}" is no term, which has one to three words that are not very common`);
    return key;
  };
  const termsOf = (kind: "alpha" | "beta"): RuleTerm[] => {
    const terms = data[kind].map((written) => ({ key: keyOf(written), written, stressed: stressed.includes(written) }));
    return [...new Map(terms.map((term) => [term.key, term])).values()];
  };
  const [alpha, beta] = [termsOf("alpha"), termsOf("beta")];
  const { betaNeeded = Math.min(2, beta.length) } = data;
  if (betaNeeded > beta.length || (betaNeeded === 0 && beta.length > 0)) {
    throw refusal(`${where}: "${label}" needs ${betaNeeded} of its ${beta.length} beta terms`);
  }
  const key = origin === "learned" ? (data.key ?? keyOf(label)) : undefined;
  return {
    name: label,
    key,
    since: 0,
    broader: [...new Set(broader)],
    alpha,
    beta,
    betaNeeded,
    pinned,
    merged,
    formerly,
  };
}

function refusal(cause: string): UsageError {
  return new UsageError("bad-model", `the model was not imported: ${cause}`);
}
