import type { Backlog } from "../corpus/journal.js";
import type { ListingEntry } from "../text/listings/listing.js";
import type { Evidence } from "./priority/evidence.js";

/** New entries of sources, and the seeds of a crawl: always served first. */
export const FRESH_LANE = "fresh";
/** What sources listed at first sight, and pages that keep failing. It takes turns with the topics' lanes. */
export const BACKLOG_LANE = "backlog";

/** The priority of a page that looks like part of a trap. */
export const DEMOTED = -1;

export function topicLane(topic: string): string {
  return `topic:${topic}`;
}

export type Origin =
  | { kind: "seed" }
  | { kind: "example"; topic: string }
  | { kind: "source" }
  | { kind: "feed"; source: string; entry: ListingEntry }
  | { kind: "listed"; source: string; published?: number }
  | { kind: "searched"; service: string; query: string; published?: number }
  // Only a store of format 1 has these.
  | { kind: "lifted"; from: string; topic: string }
  | { kind: "link"; from: string; anchor: string; topic: string };

/** The user chose the page, so it is read even if it is stored already or looks like part of a trap. */
export function isNamed({ kind }: Origin): boolean {
  return kind === "seed" || kind === "example" || kind === "source";
}

/** A source lists the page, so it must be read or shown as lost. */
export function isListed(origin: Origin): origin is Extract<Origin, { source: string }> {
  return origin.kind === "feed" || origin.kind === "listed";
}

/** The crawler chose the page. */
export function isFollowed({ kind }: Origin): boolean {
  return kind === "link" || kind === "lifted";
}

/** A page that we mean to visit, and why. */
export interface Target {
  url: string;
  origin: Origin;
  lane: string;
  /** Higher goes first, within a lane. */
  priority: number;
  /** Links followed from a seed or a source's entry to get here. */
  depth: number;
  /** Off-topic pages in a row on that path. */
  misses: number;
  backlog?: Backlog;
  /** When the source that led here was first seen. A page published later is no backlog. */
  backlogUntil?: number;
  /** For a link, until it is done. */
  evidence?: Evidence;
}

const STANDINGS = { example: 4, seed: 3, source: 3, feed: 2, listed: 1, searched: 1, lifted: 0, link: 0 };

/** News beats backlog, a feed's entry beats a bare address, a listed page beats a link; then the priority decides. */
export function outranks(target: Target, known: Target): boolean {
  const standing = ({ lane, origin }: Target): number => (lane === FRESH_LANE ? 5 : 0) + STANDINGS[origin.kind];
  return standing(target) === standing(known) ? target.priority > known.priority : standing(target) > standing(known);
}

/** How a visit ended, or why the last attempt failed. */
export interface VisitResult {
  state: "fetched" | "skipped" | "failed";
  /** A stable code, under which it is counted. */
  reason: string;
  message?: string;
  time: number;
}

export interface FrontierEntry extends Target {
  /** The order of discovery, which breaks ties. */
  order: number;
  status: "queued" | "waiting" | "done";
  /** Failed attempts so far. */
  attempts: number;
  /** While waiting. */
  retryAt?: number;
  result?: VisitResult;
}
