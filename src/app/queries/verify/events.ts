import { EVENT_TYPES, type EventType } from "../../../core/event.js";
import type { Corpus } from "../../../corpus/corpus.js";
import type { EventDraft } from "../../../corpus/event-log.js";
import { Cursors } from "../../../delivery/outbox/cursors.js";
import { KeptDigests } from "../../../delivery/outbox/kept-digests.js";

const ONCE_FOR_A_DOCUMENT: EventType[] = ["document.added", "topic.matched", "story.developed"];

/** The log has no gap, every document is announced in it once, and no subscription is ahead of it. */
export function* eventProblems({ database, events, documents, counters, journal }: Corpus): Generator<string> {
  const { head } = events;
  const removed = counters.get("removed", "events");
  const announced = new Sightings(journal.head);
  const matched = new Map<string, Sightings>();
  const isRepeated = ({ type, data }: EventDraft, document: number): boolean => {
    if (type === "document.added") return announced.repeats(document);
    const topic = String(data.topics);
    const sightings = matched.get(topic) ?? new Sightings(journal.head);
    matched.set(topic, sightings);
    return sightings.repeats(document);
  };

  let last = removed;
  let firstAnnounced = removed === 0 ? 0 : Number.POSITIVE_INFINITY;
  // As they are stored, since an address whose secret is hidden finds no document.
  for (const { key: id, value: event } of events.drafts(0, Number.POSITIVE_INFINITY)) {
    const { type, subject = "", data } = event;
    if (id !== last + 1) yield `The log goes from event ${last} to event ${id}.`;
    last = id;
    if (!EVENT_TYPES.includes(type) || typeof data?.reason !== "string") yield `Event ${id} lacks its type or reason.`;
    if (!ONCE_FOR_A_DOCUMENT.includes(type)) continue;
    const document = documents.find(subject);
    if (!document && !documents.wasRemoved(subject)) yield `Event ${id} is about ${subject}, which was never stored.`;
    // An address may have passed from a removed document to another.
    if (document?.url !== subject || document.isRestored) continue;
    if (isRepeated(event, document.id)) yield `Event ${id} repeats ${type} for ${subject}.`;
    if (type === "document.added") firstAnnounced = Math.min(firstAnnounced, document.id);
  }
  if (last !== head) yield `The log ends at event ${last}, but its head is ${head}.`;

  for (const { id, url, isRestored } of documents.all()) {
    if (id > firstAnnounced && !isRestored && !announced.has(id)) yield `No event announces ${url}.`;
  }
  for (const [name, { position }] of new Cursors(database).all()) {
    if (position > head) yield `The subscription ${name} is at event ${position}, beyond the log's head, ${head}.`;
  }
  yield* new KeptDigests(database).verify(head);
}

/** A set of document ids, in one bit each. */
class Sightings {
  readonly #bits: Uint8Array;

  constructor(highest: number) {
    this.#bits = new Uint8Array((highest >>> 3) + 1);
  }

  has(id: number): boolean {
    return ((this.#bits[id >>> 3] ?? 0) & (1 << (id & 7))) !== 0;
  }

  /** Adds the id, and says whether it was there already. */
  repeats(id: number): boolean {
    const wasSeen = this.has(id);
    this.#bits[id >>> 3] = (this.#bits[id >>> 3] ?? 0) | (1 << (id & 7));
    return wasSeen;
  }
}
