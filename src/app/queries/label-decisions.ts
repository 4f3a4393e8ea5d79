import { UsageError } from "../../core/errors.js";
import type { LabelAction, LabelDecision } from "../../stages/ontology/decision.js";
import { isCalled, type Label, type Named, namedOf, type RuleTerm } from "../../stages/ontology/label.js";
import { termKey } from "../../text/terms/key.js";
import { findLabel } from "./labels.js";
import type { Reads } from "./views.js";

export const MAX_GIVEN_TERMS = 100;
const MAX_NAME_LENGTH = 200;

type Views = Reads<"ontology">;

export interface LabelRequest {
  action: LabelAction;
  label: string;
  /** For a merge: the label that stays. */
  into?: string;
  /** For a renaming: the new name. */
  to?: string;
  /** For a label that is added: the words or phrases that give it to a document. */
  terms?: string[];
}

/** What to post to the ontology's stage for a user's request. Throws a UsageError if it cannot be done. */
export function labelDecision(views: Views, request: LabelRequest): LabelDecision {
  const { action, label: typed } = request;
  const { current, blocked } = views.ontology;
  switch (action) {
    case "unblock":
      return { action, label: oneOf(blocked, typed, "blocked") };
    case "unmerge":
      return {
        action,
        label: oneOf(
          current.labels.flatMap(({ merged }) => merged ?? []),
          typed,
          "merged into a label",
        ),
      };
    case "pin":
      return { action, label: meantOrNew(views, typed) };
    case "unpin":
      return { action, label: namedOf(livingLabel(views, typed)) };
    case "block":
      return { action, label: meantOrNew(views, unmerged(views, typed)) };
    case "merge":
      return merging(views, request);
    case "add":
      return adding(views, request);
    case "remove":
      return removing(views, typed);
    case "rename":
      return renaming(views, request);
  }
}

function merging(views: Views, { label: typed, into }: LabelRequest): LabelDecision {
  const label = namedOf(findLabel(views, unmerged(views, typed)).label);
  if (into === undefined) throw new UsageError("bad-merge", `name the label to merge "${label.name}" into`);
  const target = livingLabel(views, into).name;
  if (target === label.name) throw new UsageError("bad-merge", `"${target}" cannot be merged into itself`);
  return { action: "merge", label, into: target };
}

/** Without terms, the name is the term, and the rules are learned as those of a pinned word are. */
function adding(views: Views, { label: typed, terms = [] }: LabelRequest): LabelDecision {
  const name = freeName(views, typed);
  if (terms.length > MAX_GIVEN_TERMS)
    throw new UsageError("bad-term", `a label takes ${MAX_GIVEN_TERMS} terms at most`);
  if (terms.length > 0)
    return { action: "add", label: { name }, terms: terms.flatMap((term) => termsOf(views, term)).filter(isFirst) };
  const label = meantOrNew(views, name);
  // Its term may be that of a label with another name.
  if (views.ontology.current.find(label.name)) throw takenBy(name, label.name);
  freeName(views, label.name);
  return { action: "pin", label: label.name === name ? label : { name, key: label.key } };
}

function removing(views: Views, typed: string): LabelDecision {
  const label = livingLabel(views, unmerged(views, typed));
  const [merged] = label.merged ?? [];
  if (!label.given)
    throw new UsageError("not-added", `"${label.name}" was learned, and would come back: block it instead`);
  if (merged) throw new UsageError("merged-label", `"${merged.name}" is merged into "${label.name}": unmerge it first`);
  return { action: "remove", label: namedOf(label) };
}

function renaming(views: Views, { label: typed, to = "" }: LabelRequest): LabelDecision {
  const label = livingLabel(views, unmerged(views, typed));
  return { action: "rename", label: namedOf(label), to: freeName(views, to, label) };
}

function oneOf(labels: Named[], typed: string, state: string): Named {
  const label = labels.find(({ name }) => name === typed) ?? labels.find((one) => isCalled(one, typed));
  if (!label) throw new UsageError("unknown-label", `"${typed}" is not ${state}`);
  return label;
}

function livingLabel(views: Views, typed: string): Label {
  const { label, retirement } = findLabel(views, typed);
  if (retirement) throw new UsageError("retired-label", `"${label.name}" has retired: pin it to bring it back`);
  return label;
}

/** The name, unless it is that of a label which is a part of another. */
function unmerged({ ontology }: Views, typed: string): string {
  const host = ontology.current.find(typed);
  if (host && !isCalled(host, typed))
    throw new UsageError("merged-label", `"${typed}" is merged into "${host.name}": unmerge it first`);
  return typed;
}

/** The label that has this name or its term, be it living, blocked or retired. Or else a new one. */
function meantOrNew({ corpus: { index }, ontology }: Views, typed: string): Named {
  const { current, blocked, retired } = ontology;
  const name = tidied(typed);
  const known = current.find(name) ?? blocked.find((one) => isCalled(one, name)) ?? retired.find(name)?.label;
  if (known) return namedOf(known);
  const key = termKey(name, index.languages()[0]);
  if (key === undefined)
    throw new UsageError(
      "unknown-label",
      `"${name}" is no label, and a new one needs one to three words that are not very common`,
    );
  const hasKey = (label: Named): boolean => label.key === key;
  const living = current.labels.find((label) => [label, ...(label.merged ?? [])].some(hasKey));
  return namedOf(living ?? blocked.find(hasKey) ?? retired.all.map(({ label }) => label).find(hasKey) ?? { name, key });
}

/** A name that no other label has. A retired one's is free. */
function freeName({ ontology }: Views, typed: string, own?: Label): string {
  const name = tidied(typed);
  if (name === "" || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
    throw new UsageError("bad-name", `a label's name needs 1 to ${MAX_NAME_LENGTH} printable characters`);
  if (ontology.ruledOut.some((one) => isCalled(one, name)))
    throw new UsageError("label-exists", `"${name}" is blocked: unblock it first`);
  const other = ontology.current.find(name);
  if (other && !(other === own && isCalled(own, name))) throw takenBy(name, other.name);
  return name;
}

function takenBy(name: string, holder: string): UsageError {
  return new UsageError("label-exists", `"${name}" is a label already${name === holder ? "" : `, as "${holder}"`}`);
}

/** A term for each way in which the store's languages stem it. */
function termsOf({ corpus: { index } }: Views, typed: string): RuleTerm[] {
  const written = tidied(typed);
  const languages = index.languages();
  const keys = (languages.length > 0 ? languages : ["en"]).flatMap((language) => termKey(written, language) ?? []);
  if (keys.length === 0)
    throw new UsageError("bad-term", `"${written}" is no term, which has one to three words that are not very common`);
  return keys.map((key) => ({ key, written, stressed: true }));
}

function isFirst(term: RuleTerm, at: number, all: RuleTerm[]): boolean {
  return all.findIndex(({ key }) => key === term.key) === at;
}

function tidied(typed: string): string {
  return typed.trim().replace(/\s+/g, " ");
}
