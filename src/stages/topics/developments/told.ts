import type { FullRevision } from "../../../corpus/corpus.js";
import type { Match } from "../matches.js";
import type { TopicsDeps } from "../view.js";

/** A report is compared with this many of its story's latest alerts. */
export const ALERTS_RECALLED = 8;

/** The matches that gave a story's alerts in a topic form a chain, from the one that leads it in the inbox. */
export interface ToldMatch extends Match {
  told?: { revision: number; follows?: number };
}

/** A report that the user knows of, and the revision that it had then. */
export interface Alert {
  document: number;
  revision: number;
}

export function leadOf({ readings }: TopicsDeps, story: number, topic: string): number | undefined {
  return readings.get(story)?.leads.find((lead) => lead.topic === topic)?.document;
}

/** A story's latest alerts in one topic or in all, with those that following it gave. */
export function alertsOf(deps: TopicsDeps, story: number, topic?: string): Alert[] {
  const { leads = [], alsoTold = [] } = deps.corpus.inbox.story(story)?.news ?? {};
  return [
    ...leads
      .filter((lead) => (topic === undefined ? lead.isAnnounced : lead.topic === topic))
      .flatMap((lead) => chainOf(deps, lead)),
    ...alsoTold.map((document) => ({ document, revision: document })),
  ];
}

/** The latest of these reports first, each once and as it read then. */
export function recall({ corpus }: TopicsDeps, alerts: Alert[]): FullRevision[] {
  return alerts
    .filter(({ document }, at) => alerts.findIndex((other) => other.document === document) === at)
    .sort((a, b) => b.revision - a.revision)
    .slice(0, ALERTS_RECALLED)
    .flatMap(({ document, revision }) => {
      const [stored, then] = [corpus.documents.get(document), corpus.journal.get(revision)];
      return stored ? (then ? corpus.read(then) : corpus.current(stored)) : [];
    });
}

function chainOf({ matches }: TopicsDeps, lead: { topic: string; document: number }): Alert[] {
  const chain: Alert[] = [];
  for (let document: number | undefined = lead.document; document !== undefined && chain.length < ALERTS_RECALLED; ) {
    const match: ToldMatch | undefined = matches.recorded(document, lead.topic);
    chain.push({ document, revision: match?.told?.revision ?? document });
    document = match?.told?.follows;
  }
  return chain;
}
