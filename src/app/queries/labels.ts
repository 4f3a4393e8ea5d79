import { TimeZone } from "../../core/days.js";
import { UsageError } from "../../core/errors.js";
import { DAY, isoTime } from "../../core/time.js";
import { candidatesFor, newestFirst } from "../../stages/ontology/candidates.js";
import type { LabelAction, LabelDecision } from "../../stages/ontology/decision.js";
import { compareText, foldName, isTaught, type Label, type Named, type RuleTerm } from "../../stages/ontology/label.js";
import { termKey } from "../../text/terms/key.js";
import { type Census, COUNTED, censusOf, currentAmong } from "./label-census.js";
import type { Reads } from "./views.js";

const NEW_FOR = 7 * DAY;
const LISTED = 20;
/** A label rises or fades when it has this many times more, or fewer, recent documents than its share promises. */
const MARKED_CHANGE = 2;
const LEAST_EVIDENCE = 4;
const NAMES_OFFERED = 5;

export interface LabelSummary {
  label: string;
  /** Learned from the documents' words, or taught by tags. */
  origin: "learned" | "taught";
  /** When it was added. */
  since: string;
  pinned: boolean;
  /** The names of the labels that were merged into it. */
  merged: string[];
  broader: string[];
  /** The largest first. */
  narrower: string[];
  /** How many of the counted documents have it or a narrower label, and how many of those are recent. */
  documents: number;
  recent: number;
  trend: "new" | "rising" | "steady" | "fading";
}

export interface LabelTree {
  /** The largest first. The roots are those without a broader label; a label may have several. */
  labels: LabelSummary[];
  /** How many of the latest documents were counted. */
  counted: number;
  blocked: string[];
}

export interface LabelDetail extends LabelSummary {
  /** One alpha term is enough, and so are `betaNeeded` beta terms. A stressed one must be in the title or repeated. */
  alpha: { term: string; stressed: boolean }[];
  beta: { term: string; stressed: boolean }[];
  betaNeeded: number;
  /** Its latest documents by day of publication, oldest first, without the days that have none. */
  days: { day: string; documents: number }[];
}

export interface LabelChanges {
  /** The newest first. */
  added: LabelSummary[];
  rising: LabelSummary[];
  fading: LabelSummary[];
  retired: { label: string; time: string; reason: string }[];
}

export interface TrendingTerm {
  term: string;
  time: string;
  /** How many of the latest documents stressed it then, and how many would have at its earlier rate. */
  documents: number;
  expected: number;
  /** The label that it has become, if any. */
  label?: string;
}

interface LabelRequest {
  action: LabelAction;
  label: string;
  /** For a merge: the label that stays. */
  into?: string;
}

export async function labelTree(views: Reads<"ontology">): Promise<LabelTree> {
  const { current, blocked } = views.ontology;
  const census = await censusOf(views);
  const sizeOf = (name: string): number => census.labels.get(name)?.documents ?? 0;
  const bySize = (a: string, b: string): number => sizeOf(b) - sizeOf(a) || compareText(a, b);
  const { now = Date.now() } = views.corpus.clock;
  const labels = current.labels.map(
    (label): LabelSummary => ({
      label: label.name,
      origin: isTaught(label) ? "taught" : "learned",
      since: isoTime(label.since),
      pinned: label.pinned === true,
      merged: label.merged?.map(({ name }) => name) ?? [],
      broader: label.broader,
      narrower: current.narrowerOf(label.name).toSorted(bySize),
      ...(census.labels.get(label.name) ?? { documents: 0, recent: 0 }),
      trend: now - label.since < NEW_FOR ? "new" : trendOf(label, census),
    }),
  );
  labels.sort((a, b) => bySize(a.label, b.label));
  return { labels, counted: census.documents, blocked: blocked.map(({ name }) => name) };
}

/** Throws `unknown-label`. */
export async function labelDetail(views: Reads<"ontology">, typed: string, timeZone?: string): Promise<LabelDetail> {
  const zone = new TimeZone(timeZone);
  const { ontology } = views;
  const { index } = views.corpus;
  const reasoner = ontology.current;
  const { name, alpha, beta, betaNeeded } = findLabel(views, typed);
  const summary = (await labelTree(views)).labels.find(({ label }) => label === name) as LabelSummary;
  const counts = new Map<string, number>();
  const candidates = newestFirst(candidatesFor(name, ontology, index, COUNTED)).slice(0, COUNTED);
  for await (const revision of currentAmong(views, candidates)) {
    const day = zone.dayOf(revision.published ?? revision.time);
    if (reasoner.prove(name, ontology.factsOf(revision))) counts.set(day, (counts.get(day) ?? 0) + 1);
  }
  const days = [...counts].sort((a, b) => compareText(a[0], b[0])).map(([day, documents]) => ({ day, documents }));
  const shown = ({ written, stressed }: RuleTerm): LabelDetail["alpha"][number] => ({ term: written, stressed });
  return { ...summary, alpha: alpha.map(shown), beta: beta.map(shown), betaNeeded, days };
}

export async function labelChanges(views: Reads<"ontology">, limit = LISTED): Promise<LabelChanges> {
  const { labels } = await labelTree(views);
  const having = (wanted: LabelSummary["trend"]): LabelSummary[] => labels.filter(({ trend }) => trend === wanted);
  return {
    added: having("new")
      .sort((a, b) => compareText(b.since, a.since))
      .slice(0, limit),
    rising: having("rising").slice(0, limit),
    fading: having("fading").slice(0, limit),
    retired: views.ontology.notices.latest("retired", limit).map((one) => ({ ...one, time: isoTime(one.time) })),
  };
}

/** The latest bursts, newest first. */
export function trendingTerms({ ontology }: Reads<"ontology">, limit = LISTED): TrendingTerm[] {
  const names = new Map(ontology.current.labels.map(({ key, name }) => [key, name]));
  return ontology.notices.latest("trending", limit).map(({ key, term, time, documents, expected }) => {
    return { term, time: isoTime(time), documents, expected, label: names.get(key) };
  });
}

/** The label that someone means by a name. Throws `unknown-label`. */
export function findLabel({ ontology }: Reads<"ontology">, typed: string): Label {
  const label = ontology.current.find(typed);
  if (label) return label;
  const similar = ontology.current.labels.filter(({ name }) => foldName(name).includes(foldName(typed)));
  const names = similar.slice(0, NAMES_OFFERED).map(({ name }) => `"${name}"`);
  const hint = names.length > 0 ? `did you mean ${names.join(" or ")}?` : "the labels command lists them";
  throw new UsageError("unknown-label", `there is no label "${typed}": ${hint}`);
}

/** What to post to the ontology's stage for a user's request. Throws a UsageError if it cannot be done. */
export function labelDecision(views: Reads<"ontology">, { action, label: typed, into }: LabelRequest): LabelDecision {
  const { current, blocked } = views.ontology;
  const isMeant = ({ name }: Named): boolean => foldName(name) === foldName(typed);
  if (action === "unblock" || action === "unmerge") {
    const label = (action === "unblock" ? blocked : current.labels.flatMap(({ merged }) => merged ?? [])).find(isMeant);
    if (label) return { action, label };
    throw new UsageError(
      "unknown-label",
      `"${typed}" is not ${action === "unblock" ? "blocked" : "merged into a label"}`,
    );
  }
  const isNew = (action === "pin" || action === "block") && !current.find(typed);
  const { name, key } = isNew ? labelToBe(views, typed) : findLabel(views, typed);
  if (action !== "pin" && action !== "unpin" && current.find(name)?.merged?.some(isMeant) && !isMeant({ name })) {
    throw new UsageError("merged-label", `"${typed}" is merged into "${name}": unmerge it first`);
  }
  if (action !== "merge") return { action, label: { name, key } };
  if (into === undefined) throw new UsageError("bad-merge", `name the label to merge "${name}" into`);
  const target = findLabel(views, into).name;
  if (target === name) throw new UsageError("bad-merge", `"${name}" cannot be merged into itself`);
  return { action, label: { name, key }, into: target };
}

function labelToBe({ corpus: { index }, ontology }: Reads<"ontology">, typed: string): Named {
  const name = typed.trim().replace(/\s+/g, " ");
  const key = termKey(name, index.languages()[0]);
  if (key) return ontology.current.labels.find((label) => label.key === key) ?? { name, key };
  throw new UsageError(
    "unknown-label",
    `"${name}" is no label, and a new one needs one to three words that are not very common`,
  );
}

function trendOf({ name }: Label, census: Census): LabelSummary["trend"] {
  const { documents = 0, recent = 0 } = census.labels.get(name) ?? {};
  if (census.documents === census.recent) return "steady";
  const expected = ((documents - recent) * census.recent) / (census.documents - census.recent);
  if (recent >= Math.max(LEAST_EVIDENCE, MARKED_CHANGE * expected)) return "rising";
  return expected >= Math.max(LEAST_EVIDENCE, MARKED_CHANGE * recent) || documents === 0 ? "fading" : "steady";
}
