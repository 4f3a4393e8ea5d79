import { UsageError } from "../../core/errors.js";
import { DAY, isoTime } from "../../core/time.js";
import type { Retirement } from "../../stages/ontology/archive.js";
import { compareText, foldName, isCalled, isTaught, type Label } from "../../stages/ontology/label.js";
import { termKey } from "../../text/terms/key.js";
import { type Census, censusOf } from "./label-census.js";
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
  /** The user made it, or brought it back, and can remove it. */
  added: boolean;
  /** The names that it had before. */
  formerly: string[];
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

export interface LabelChanges {
  /** The newest first. */
  added: LabelSummary[];
  rising: LabelSummary[];
  fading: LabelSummary[];
  retired: RetiredLabel[];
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

export interface RetiredLabel {
  label: string;
  /** When it was added, and when it retired. */
  since: string;
  time: string;
  reason: string;
}

export interface FoundLabel {
  label: Label;
  /** It and all below it. */
  family: Label[];
  retirement?: Retirement;
}

export async function labelTree(views: Reads<"ontology">): Promise<LabelTree> {
  const { current, blocked } = views.ontology;
  const census = await censusOf(views);
  const sizeOf = (name: string): number => census.labels.get(name)?.documents ?? 0;
  const bySize = (a: string, b: string): number => sizeOf(b) - sizeOf(a) || compareText(a, b);
  const { now = Date.now() } = views.corpus.clock;
  const labels = current.labels.map(
    (label): LabelSummary => ({
      ...outlineOf(label),
      narrower: current.narrowerOf(label.name).toSorted(bySize),
      ...(census.labels.get(label.name) ?? { documents: 0, recent: 0 }),
      trend: now - label.since < NEW_FOR ? "new" : trendOf(label, census),
    }),
  );
  labels.sort((a, b) => bySize(a.label, b.label));
  return { labels, counted: census.documents, blocked: blocked.map(({ name }) => name) };
}

/** What a summary says of the label itself. */
export function outlineOf(label: Label): Omit<LabelSummary, "narrower" | "documents" | "recent" | "trend"> {
  return {
    label: label.name,
    origin: isTaught(label) ? "taught" : "learned",
    since: isoTime(label.since),
    pinned: label.pinned === true,
    added: label.given !== undefined,
    formerly: label.formerly ?? [],
    merged: label.merged?.map(({ name }) => name) ?? [],
    broader: label.broader,
  };
}

/** The latest first. */
export function retiredLabels({ ontology }: Reads<"ontology">): RetiredLabel[] {
  return ontology.retired.all.map(({ label, time, reason }) => {
    return { label: label.name, since: isoTime(label.since), time: isoTime(time), reason };
  });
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
    retired: retiredLabels(views).slice(0, limit),
  };
}

/** The latest bursts, newest first. */
export function trendingTerms({ ontology }: Reads<"ontology">, limit = LISTED): TrendingTerm[] {
  const names = new Map(ontology.current.labels.map(({ key, name }) => [key, name]));
  return ontology.notices.latest("trending", limit).map(({ key, term, time, documents, expected }) => {
    return { term, time: isoTime(time), documents, expected, label: names.get(key) };
  });
}

/** The living or retired label that someone means by a name. Throws `unknown-label`. */
export function findLabel({ ontology }: Pick<Reads<"ontology">, "ontology">, typed: string): FoundLabel {
  const { current } = ontology;
  const label = current.find(typed);
  if (label) return { label, family: current.familyOf(label.name) };
  const { retired } = ontology;
  const retirement = retired.find(typed);
  if (retirement) return { label: retirement.label, family: [retirement.label, ...retirement.narrower], retirement };
  if (ontology.blocked.some((one) => isCalled(one, typed)))
    throw new UsageError("unknown-label", `"${typed}" is blocked`);
  const all = [...current.labels, ...retired.all.map((one) => one.label)];
  // A surname is enough for a whole name.
  const byTerm = all.find(({ key }) => key !== undefined && key === termKey(typed));
  if (byTerm) return findLabel({ ontology }, byTerm.name);
  const similar = all.filter(({ name }) => foldName(name).includes(foldName(typed)));
  const names = similar.slice(0, NAMES_OFFERED).map(({ name }) => `"${name}"`);
  const hint = names.length > 0 ? `did you mean ${names.join(" or ")}?` : "the labels command lists them";
  throw new UsageError("unknown-label", `there is no label "${typed}": ${hint}`);
}

function trendOf({ name }: Label, census: Census): LabelSummary["trend"] {
  const { documents = 0, recent = 0 } = census.labels.get(name) ?? {};
  if (census.documents === census.recent) return "steady";
  const expected = ((documents - recent) * census.recent) / (census.documents - census.recent);
  if (recent >= Math.max(LEAST_EVIDENCE, MARKED_CHANGE * expected)) return "rising";
  return expected >= Math.max(LEAST_EVIDENCE, MARKED_CHANGE * recent) || documents === 0 ? "fading" : "steady";
}
