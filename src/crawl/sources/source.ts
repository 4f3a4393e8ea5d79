import type { Validators } from "../../net/outcome.js";
import type { Listing } from "../../text/listings/listing.js";

export type SourceKind = Listing["kind"] | "site";

export interface Adoption {
  topic: string;
  /** The site whose pages earned it. */
  host: string;
  /** As a clause. */
  reason: string;
  /** When it was adopted, or last listed a page that matched. */
  lastMatch: number;
  /** Its topic has left the config, so it is polled again if that comes back. */
  isSuspended?: boolean;
}

/** The reading of a feed's earlier pages, back to what its poll before listed. */
export interface CatchUp {
  /** The page to read next. */
  url: string;
  pages: number;
  failures: number;
  /** That poll's time, the keys of its entries, and when the newest of them was published. */
  since: number;
  listed: string[];
  newest?: number;
  /** The keys of the entries that stay in their place while the others come and go. */
  pinned: string[];
}

/** An address that is polled for new pages. */
export interface Source {
  url: string;
  /** The source that the user named: this one, or the one that led to it. */
  root: string;
  /** The site, sitemap index or OPML list that led to it. */
  parent?: string;
  /** Steps from the root. */
  depth: number;
  /** A usual place for a feed or sitemap, tried once and dropped quietly if there is none. */
  isGuess?: boolean;
  /** The user named it, or a list that holds it: all that it lists is wanted, whatever the topic. */
  isWanted: boolean;
  /** Set if the crawler chose it. */
  adoption?: Adoption;
  /** Known after the first successful poll. */
  kind?: SourceKind;
  title?: string;
  /** When its backlog was taken. What a later poll lists is news. */
  firstSuccess?: number;
  lastSuccess?: number;
  lastChange?: number;
  validators?: Validators;
  /** Unset until a poll has filled the memory of entries, which a store of an earlier release lacks. */
  areEntriesRemembered?: boolean;
  /** The link of a feed's first entry, which says whose news it carries. */
  firstEntry?: string;
  /** Its last listing held nothing. */
  isEmpty?: boolean;
  /** What was wrong with its last listing, without stopping it from being read. */
  warning?: string;
  /** When a feed's oldest and newest entries were published. */
  reach?: [oldest: number, newest: number];
  /** The least time between polls that it asks for. */
  restFor?: number;
  /** Two polls in a row that shared no entry, where no earlier page filled the gap. */
  gaps?: { count: number; last: number; announcedAt: number };
  catchUp?: CatchUp;
  /** The current time between polls. */
  interval: number;
  /** Unset while it is not polled: its root has left the config, or its parent has dropped it. */
  dueAt?: number;
  /** Polls in a row that failed. */
  failures: number;
  lastError?: string;
  /** The code of that error. */
  lastReason?: string;
  /** `source.failing` has fired, and `source.recovered` not yet. */
  isFailing: boolean;
  /** When `source.degraded` fired last, and whether `source.recovered` has yet to follow. */
  degraded?: { at: number; isOpen: boolean };
}
