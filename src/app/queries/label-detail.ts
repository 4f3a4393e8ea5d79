import { TimeZone } from "../../core/days.js";
import { isoTime } from "../../core/time.js";
import { datedOf, isOfPeriod, keeps, type Retirement } from "../../stages/ontology/archive.js";
import { candidatesFor, newestFirst } from "../../stages/ontology/candidates.js";
import { compareText, type RuleTerm } from "../../stages/ontology/label.js";
import { COUNTED, currentAmong } from "./label-census.js";
import { type FoundLabel, findLabel, type LabelSummary, labelTree, outlineOf } from "./labels.js";
import type { Reads } from "./views.js";

export interface LabelDetail extends LabelSummary {
  /** One alpha term is enough, and so are `betaNeeded` beta terms. A stressed one must be in the title or repeated. */
  alpha: { term: string; stressed: boolean }[];
  beta: { term: string; stressed: boolean }[];
  betaNeeded: number;
  /** Its latest documents by day of publication, oldest first, without the days that have none. */
  days: { day: string; documents: number }[];
  /** Set if it has retired. Its `documents` are then those of its period. */
  retired?: { time: string; reason: string };
}

/** Of a living or a retired label. Throws `unknown-label`. */
export async function labelDetail(views: Reads<"ontology">, typed: string, timeZone?: string): Promise<LabelDetail> {
  const zone = new TimeZone(timeZone);
  const found = findLabel(views, typed);
  const { name, alpha, beta, betaNeeded } = found.label;
  const living = found.retirement ? undefined : (await labelTree(views)).labels.find(({ label }) => label === name);
  const days = await daysOf(views, found, zone);
  const summary = living ?? summaryOf(found.retirement as Retirement, days);
  return { ...summary, alpha: shown(alpha), beta: shown(beta), betaNeeded, days };
}

async function daysOf(
  views: Reads<"ontology">,
  { label, family, retirement }: FoundLabel,
  zone: TimeZone,
): Promise<LabelDetail["days"]> {
  const { ontology, corpus } = views;
  const reasoner = ontology.current;
  const counts = new Map<string, number>();
  // A retired label's period may lie behind any number of later mentions.
  const depth = retirement ? Number.POSITIVE_INFINITY : COUNTED;
  let left = COUNTED;
  for await (const revision of currentAmong(views, newestFirst(candidatesFor(family, ontology, corpus.index, depth)))) {
    const dated = datedOf(revision);
    if (retirement && !isOfPeriod(retirement, dated)) continue;
    if (left-- === 0) break;
    const facts = ontology.factsOf(revision);
    const day = zone.dayOf(dated.date);
    if (retirement ? keeps(retirement, dated, facts) : reasoner.prove(label.name, facts))
      counts.set(day, (counts.get(day) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => compareText(a[0], b[0])).map(([day, documents]) => ({ day, documents }));
}

function summaryOf(
  { label, time, reason }: Retirement,
  days: LabelDetail["days"],
): LabelSummary & Pick<LabelDetail, "retired"> {
  const documents = days.reduce((sum, day) => sum + day.documents, 0);
  const retired = { time: isoTime(time), reason };
  return { ...outlineOf(label), broader: [], narrower: [], documents, recent: 0, trend: "fading", retired };
}

/** A term that the user gave has a key for each language. */
function shown(terms: RuleTerm[]): LabelDetail["alpha"] {
  return [...new Map(terms.map(({ written, stressed }) => [written, { term: written, stressed }])).values()];
}
