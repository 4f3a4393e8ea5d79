import type { EventData } from "../../core/event.js";
import { plural } from "../../core/text.js";
import type { EventDraft } from "../../corpus/event-log.js";
import type { ModificationRequest } from "./changes.js";
import { type Label, labelFields, type RuleTerm } from "./label.js";
import type { Model } from "./model.js";
import type { Burst } from "./notices.js";

const TERMS_NAMED = 8;

export interface LabelAdded extends EventData {
  broader: string[];
  alpha: string[];
  beta: string[];
}

export interface OntologyModified extends EventData {
  requests: { type: ModificationRequest["type"]; term?: string; broader?: string; from?: string }[];
}

export interface TermTrending extends EventData, Pick<Burst, "documents" | "expected"> {}

type Amendment = Exclude<ModificationRequest, { type: "AddLabel" | "DeleteLabel" }>;

/** The document that set a change off. A user's decision has none. */
export type Cause = Pick<EventData, "url"> & { time: number };

const WORDING: Partial<Record<Amendment["type"], string>> = {
  RenameLabel: "renamed from",
  AddHRelation: "now under",
  DeleteHRelation: "no longer under",
  AddAlphaTerm: "new alpha terms",
  DeleteAlphaTerm: "dropped alpha terms",
  AddBetaTerm: "new beta terms",
  DeleteBetaTerm: "dropped beta terms",
};

/** The events for what one document or decision changed. A label's birth tells of its first rules too. */
export function eventsFor(applied: ModificationRequest[], model: Model, { time, url }: Cause): EventDraft[] {
  const events: EventDraft[] = [];
  const amendments = new Map<string, Amendment[]>();
  for (const request of applied) {
    const { type, label: subject } = request;
    if (type === "AddLabel") {
      const data: LabelAdded = {
        reason: request.reason,
        url,
        ...lineageOf(subject, model),
        ...outlineOf(model.get(subject)),
      };
      events.push({ type: "label.added", subject, time, data });
    } else if (type === "DeleteLabel") {
      events.push({ type: "label.deleted", subject, time, data: { reason: request.reason, labels: [subject] } });
    } else amendments.set(subject, [...(amendments.get(subject) ?? []), request]);
  }
  for (const { subject = "" } of events) amendments.delete(subject);
  for (const [subject, some] of amendments) {
    const data: OntologyModified = {
      reason: describe(subject, some),
      ...lineageOf(subject, model),
      requests: some.map(recordOf),
    };
    events.push({ type: "ontology.modified", subject, time, data });
  }
  return events;
}

export function eventForBurst(
  { term, time, documents, expected }: Burst,
  url: string,
  label: string | undefined,
  model: Model,
): EventDraft<TermTrending> {
  const before = expected < 1 ? "hardly any" : `about ${Math.round(expected)}`;
  const reason = `It is a subject of ${plural(documents, "new document")}, where ${before} would be usual.`;
  return {
    type: "term.trending",
    subject: term,
    time,
    data: { reason, url, ...lineageOf(label, model), documents, expected },
  };
}

function lineageOf(name: string | undefined, model: Model): ReturnType<typeof labelFields> {
  return labelFields(name === undefined ? [] : [name, ...model.ancestorsOf(name)], model);
}

function outlineOf(label: Label | undefined): Pick<LabelAdded, "broader" | "alpha" | "beta"> {
  const { broader = [], alpha = [], beta = [] } = label ?? {};
  const spell = ({ written }: RuleTerm): string => written;
  return { broader, alpha: alpha.map(spell), beta: beta.map(spell) };
}

function recordOf(request: Amendment): OntologyModified["requests"][number] {
  if (request.type === "RenameLabel") return { type: request.type, from: request.from };
  return "term" in request
    ? { type: request.type, term: request.term.written }
    : { type: request.type, broader: request.broader };
}

function describe(label: string, requests: Amendment[]): string {
  const parts = Object.entries(WORDING).flatMap(([type, wording]) => {
    const names = requests
      .map(recordOf)
      .flatMap((one) => (one.type === type ? (one.term ?? one.broader ?? one.from) : []));
    const rest = names.length > TERMS_NAMED ? ` and ${names.length - TERMS_NAMED} more` : "";
    return names.length > 0 ? `${wording} ${names.slice(0, TERMS_NAMED).join(", ")}${rest}` : [];
  });
  return `The label "${label}" has changed: ${parts.join("; ")}.`;
}
