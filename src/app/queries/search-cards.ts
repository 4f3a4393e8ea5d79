import { siteOf } from "../../core/url.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { Reads } from "./views.js";

/** About 50 MB. Further cards are made anew each time. */
const CARDS_KEPT = 200_000;

/** What a search narrows and counts by. */
export interface Card extends Pick<Revision, "revision" | "document" | "tags"> {
  /** When it was published, or else when it was seen. */
  date: number;
  source: string;
}

const kept = new WeakMap<Corpus, Map<number, Card>>();

/** The same object each time, so that the ontology remembers its labels too. Undefined once retention has removed it. */
export function cardOf({ corpus }: Reads, revision: number): Card | undefined {
  const cards = kept.get(corpus) ?? new Map<number, Card>();
  const known = cards.get(revision);
  const stored = known ? undefined : corpus.journal.get(revision);
  if (!stored) return known;
  const { document, tags, published, time, url } = stored;
  const card = { revision, document, tags, date: published ?? time, source: siteOf(url) };
  if (cards.size < CARDS_KEPT) kept.set(corpus, cards.set(revision, card));
  return card;
}
