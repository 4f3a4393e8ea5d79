import type { TimeZone } from "../../core/days.js";
import { UsageError } from "../../core/errors.js";
import { siteOf } from "../../core/url.js";
import { candidatesFor } from "../../stages/ontology/candidates.js";
import { compareText } from "../../stages/ontology/label.js";
import type { Settings } from "../config/settings.js";
import { findLabel } from "./labels.js";
import { findMember, type Membership } from "./list-members.js";
import type { Card } from "./search-cards.js";
import { periodOf } from "./search-period.js";
import type { Reads } from "./views.js";

export interface SearchFilters extends Membership {
  /** Only documents that this topic matches. */
  topic?: string;
  /** Only documents with this label or a narrower one. */
  label?: string;
  /** Only documents from this site, given as a name or an address. */
  source?: string;
  /** Only documents that name this member of a list. */
  member?: string;
  /** Only documents dated within these, both included. A day, a month or a year is included whole. */
  from?: string;
  to?: string;
}

export interface FacetCount {
  value: string;
  count: number;
}

/** Days are in order, and the others the commonest first. */
export type FacetCounts = Record<"topics" | "labels" | "sources" | "days", FacetCount[]>;

type Views = Reads<"ontology" | "matches">;
type Filter = (card: Card) => boolean;

/** One way to narrow a search. */
class Facet {
  readonly counts = new Map<string, number>();

  constructor(
    readonly valuesOf: (card: Card) => string[],
    readonly admits: Filter | undefined,
  ) {}

  get inOrder(): FacetCount[] {
    return Array.from(this.counts, ([value, count]) => ({ value, count })).sort((a, b) =>
      compareText(a.value, b.value),
    );
  }

  get commonestFirst(): FacetCount[] {
    return this.inOrder.sort((a, b) => b.count - a.count);
  }
}

/**
 * A search's filters, and the counts that go with them. Choosing a value replaces the filter of its own facet and keeps
 * the others, so that is how a facet counts: among the documents that pass the other facets' filters.
 */
export class Facets {
  readonly #facets: Record<keyof FacetCounts, Facet>;
  readonly #filtering: Facet[];

  /** Throws a `UsageError` for a filter that cannot be meant. */
  constructor(views: Views & Reads<"lists">, settings: Settings, filters: SearchFilters, zone: TimeZone) {
    const { topic, label, source, member, list, names, from, to } = filters;
    if ((list ?? names) !== undefined && member === undefined)
      throw new UsageError("no-member", "a list narrows nothing by itself: name one of its members too");
    const isInPeriod = (from ?? to) === undefined ? undefined : periodOf(from, to, zone);
    // The cheapest filter comes first.
    this.#facets = {
      sources: new Facet((card) => [card.source], source === undefined ? undefined : sourceFilter(source)),
      days: new Facet(({ date }) => [zone.dayOf(date)], isInPeriod && (({ date }): boolean => isInPeriod(date))),
      topics: new Facet(
        (card) => topicsOf(views, card),
        topic === undefined ? undefined : topicFilter(views, settings, topic),
      ),
      labels: new Facet((card) => labelsOf(views, card), label === undefined ? undefined : labelFilter(views, label)),
    };
    const named = member === undefined ? undefined : findMember(views, settings, filters, member);
    // Counting by member would read many texts, so it only filters.
    const naming = new Facet(() => [], named && (({ revision }): boolean => named.isNamedIn(revision)));
    this.#filtering = [...Object.values(this.#facets), naming].filter(({ admits }) => admits);
  }

  get hasFilter(): boolean {
    return this.#filtering.length > 0;
  }

  get counts(): FacetCounts {
    const { topics, labels, sources, days } = this.#facets;
    return {
      topics: topics.commonestFirst,
      labels: labels.commonestFirst,
      sources: sources.commonestFirst,
      days: days.inOrder,
    };
  }

  admit(card: Card): boolean {
    return this.#filtering.every(({ admits }) => admits?.(card));
  }

  /** Counts a candidate wherever it belongs. True if it is a result under all the filters. */
  count(card: Card, isResult: () => boolean): boolean {
    const failed = this.#filtering.filter(({ admits }) => !admits?.(card));
    if (failed.length > 1 || !isResult()) return false;
    for (const { counts, valuesOf } of failed.length > 0 ? failed : Object.values(this.#facets)) {
      for (const value of valuesOf(card)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return failed.length === 0;
  }
}

export function topicsOf({ matches }: Views, { document }: Card): string[] {
  return matches.of(document).map(({ topic }) => topic);
}

/** A document keeps the labels that have retired since. */
export function labelsOf({ ontology }: Views, card: Card): string[] {
  const retired = ontology.retiredLabelsOf(card);
  return [...ontology.labelsOf(card), ...retired].sort(compareText);
}

function sourceFilter(typed: string): Filter {
  const text = typed.trim();
  const address = URL.parse(/^[a-z][a-z+-]*:(?!\d)/i.test(text) ? text : `http://${text}`);
  if (!address) throw new UsageError("bad-source", `"${typed}" is not a site: write it as news.example`);
  const site = siteOf(address.href);
  return ({ source }): boolean => source === site || source === text;
}

function topicFilter({ corpus, matches }: Views, settings: Settings, typed: string): Filter {
  const names = Object.keys(settings.topics);
  const named = [typed, ...names].find((name) => names.includes(name) && name.toLowerCase() === typed.toLowerCase());
  const admits = ({ document }: Pick<Card, "document">): boolean => matches.get(document, named ?? typed) !== undefined;
  if (named !== undefined) return admits;
  // A crawl's topic is in no config, and a command may be run without one.
  for (const { id } of corpus.documents.all()) if (admits({ document: id })) return admits;
  const choice = names.length > 0 ? `the topics are ${names.join(", ")}` : "no document matches one of that name";
  throw new UsageError("unknown-topic", `there is no topic "${typed}": ${choice}`);
}

function labelFilter(views: Views, typed: string): Filter {
  const { label, family } = findLabel(views, typed);
  const { revisions } = candidatesFor(family, views.ontology, views.corpus.index, Number.POSITIVE_INFINITY);
  return (card): boolean => revisions.has(card.revision) && labelsOf(views, card).includes(label.name);
}
