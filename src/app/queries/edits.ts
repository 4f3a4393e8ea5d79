import { CrosscurrentError, UsageError } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { isoTime, optionalIsoTime } from "../../core/time.js";
import { withoutCredentials, withoutFragment } from "../../core/url.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import { type DiffRow, rowsOf } from "../../stages/edits/compare/rows.js";
import { blockedReason } from "../../stages/edits/edit-events.js";
import type { PageMemory, Version, VersionKind } from "../../stages/edits/history.js";
import type { PageEdits } from "../../stages/edits/page-edits.js";
import { isRestless } from "../../stages/edits/restless/spot.js";
import type { Revisit } from "../../stages/edits/revisit-table.js";
import { compareVersions, type Snapshot, snapshotOf } from "../../stages/edits/snapshot.js";
import { type OptionsStanding, optionsStanding } from "./page-options.js";
import type { Reads } from "./views.js";

const DEFAULT_LIMIT = 50;
/** A filter looks at no more pages than this in one call, so a page of results may be short and still have a `next`. */
const MAX_SCANNED = 2000;

interface Paging {
  /** The `next` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface Paged<Item> {
  items: Item[];
  next?: string;
}

export interface PageVersion {
  version: number;
  time: string;
  title: string;
  kind: VersionKind;
  /** The version that it was compared with, and how many lines were edited since. */
  base?: number;
  changes: number;
}

/** How a page stands now. */
export interface PageStanding {
  /** "idle" is a document that is not revisited, "waiting" a page before its first visit, and "failing" one in doubt. */
  state: "watched" | "waiting" | "idle" | "failing" | "blocked" | "gone";
  /** Why it cannot be read, since when, and what its site shows instead. */
  message?: string;
  since?: string;
  notice?: string;
}

export interface WatchedPage extends PageStanding, OptionsStanding {
  url: string;
  title?: string;
  topics: string[];
  checkedAt?: string;
  dueAt?: string;
  versions: number;
  edits: number;
  lastEdit?: PageVersion;
  /** The lines that were learned to change all the time, as they last read. */
  restless: string[];
  /** How many changes of those lines have not been reported yet. */
  heldBack: number;
}

export interface PageDiff extends PageStanding {
  url: string;
  from: PageVersion;
  to: PageVersion;
  /** How many rows are edits. */
  changes: number;
  rows: DiffRow[];
}

/** Reads pages, versions and diffs from the store alone. */
export class EditQueries {
  readonly #edits: PageEdits;

  constructor(private readonly views: Reads<"edits">) {
    this.#edits = views.edits;
  }

  /** The pages that the config names, edited or not. */
  named(): WatchedPage[] {
    return this.#edits.named.all().map(({ url }) => this.page(url));
  }

  /** The pages that have been edited, the latest edit first. */
  edited({ cursor, limit = DEFAULT_LIMIT, topic }: Paging & { topic?: string } = {}): Paged<WatchedPage> {
    const items: WatchedPage[] = [];
    let scanned = 0;
    for (const { document, revision } of this.#edits.history.edited(numberIn(cursor))) {
      if (items.length >= limit || scanned++ >= MAX_SCANNED) return { items, next: String(revision + 1) };
      const url = this.views.corpus.documents.get(document)?.url;
      const page = url === undefined ? undefined : this.page(url);
      if (page && (topic === undefined || page.topics.includes(topic))) items.push(page);
    }
    return { items };
  }

  page(url: string): WatchedPage {
    const document = this.#find(url);
    const memory = document && this.#memoryOf(document);
    const addresses = [
      url,
      ...(document ? [document.url, ...this.#edits.namesOf(document).map((name) => name.url)] : []),
    ];
    const revisit = addresses.map((address) => this.#edits.revisits.get(address)).find(Boolean);
    const isWatched = revisit !== undefined || this.#edits.named.get(url) !== undefined;
    const options = optionsStanding(this.views, url, memory?.baseline?.revision);
    // Conditions see every change, however restless its line.
    const restless = options.conditions.length > 0 ? [] : (memory?.spots.filter(isRestless) ?? []);
    return {
      ...this.#edits.factsOf(document?.url ?? url, memory),
      ...(troubleOf(revisit, memory) ?? { state: isWatched ? (memory ? "watched" : "waiting") : "idle" }),
      checkedAt: optionalIsoTime(revisit?.checkedAt),
      dueAt: optionalIsoTime(revisit?.dueAt),
      versions: memory?.last.version ?? 0,
      edits: memory?.edits ?? 0,
      ...options,
      lastEdit: memory?.lastEdit && this.#describe(memory.lastEdit),
      restless: restless.map(({ sample }) => sample),
      heldBack: restless.reduce((sum, { held }) => sum + (held?.count ?? 0), 0),
    };
  }

  /** Newest first. Throws `unknown-document`. */
  versions(url: string, { cursor, limit = DEFAULT_LIMIT }: Paging = {}): Paged<PageVersion> {
    const document = this.documentAt(url);
    const { last } = this.#memoryOf(document);
    const versions =
      last.version === 1 ? [last] : this.#edits.history.versionsOf(document.id, numberIn(cursor), limit + 1);
    const items = versions.slice(0, limit).flatMap((version) => this.#describe(version) ?? []);
    return { items, next: versions.length > limit ? String(versions[limit - 1]?.version) : undefined };
  }

  /** Any two versions, by default those of the last change, reported or not. Throws `unknown-document` or `unknown-version`. */
  diff(url: string, wanted: { from?: number; to?: number } = {}): PageDiff {
    const document = this.documentAt(url);
    const { last, lastEdit, baseline } = this.#memoryOf(document);
    const read = (number: number): { version: Version; shown: PageVersion; snapshot: Snapshot } => {
      const version = number === last.version ? last : this.#edits.history.version(document.id, number);
      const [shown, snapshot] = [version && this.#describe(version), snapshotOf(this.views.corpus, version?.revision)];
      if (version && shown && snapshot) return { version, shown, snapshot };
      const cause =
        number < last.version ? "retention has removed it" : `it has had ${plural(last.version, "version")}`;
      throw new CrosscurrentError("unknown-version", `version ${number} of ${document.url} is not stored: ${cause}`);
    };
    const isPresent = wanted.from !== undefined || (baseline?.changes ?? 0) > 0;
    const to = read(wanted.to ?? ((isPresent ? undefined : lastEdit) ?? baseline ?? last).version);
    const from = read(wanted.from ?? to.version.base ?? Math.max(1, to.version.version - 1));
    const lookBefore = to.version.base === from.version.version ? to.version.lookBefore : undefined;
    const comparison = compareVersions(from.snapshot, to.snapshot, lookBefore);
    const { state, message, since, notice } = this.page(url);
    return {
      url: document.url,
      state,
      message,
      since,
      notice,
      from: from.shown,
      to: to.shown,
      changes: comparison.changes.length,
      rows: rowsOf(comparison),
    };
  }

  #memoryOf({ id, revision }: StoredDocument): PageMemory {
    return this.#edits.memoryOf(id, revision);
  }

  #find(url: string): StoredDocument | undefined {
    const { documents } = this.views.corpus;
    return documents.find(url) ?? documents.find(withoutFragment(withoutCredentials(url)));
  }

  /** Throws `unknown-document`. */
  documentAt(url: string): StoredDocument {
    const document = this.#find(url);
    if (document) return document;
    const { message = "" } = this.page(url);
    throw new CrosscurrentError(
      "unknown-document",
      `no version of ${withoutCredentials(url)} is stored. ${message}`.trim(),
    );
  }

  #describe({ revision, lookBefore: _, ...version }: Version): PageVersion | undefined {
    const stored = this.views.corpus.journal.get(revision);
    return stored && { ...version, time: isoTime(stored.time), title: stored.title };
  }
}

function troubleOf(revisit: Revisit | undefined, memory: PageMemory | undefined): PageStanding | undefined {
  const { notice, last } = memory ?? {};
  const ofVersions =
    last?.kind === "blocked" ? { message: notice && blockedReason(notice), since: notice?.since } : undefined;
  const trouble = revisit?.trouble ?? revisit?.setback ?? ofVersions;
  if (!trouble) return undefined;
  const state = revisit?.trouble?.state ?? (revisit?.setback ? "failing" : "blocked");
  const isShown = notice && trouble.message === blockedReason(notice);
  return {
    state,
    message: trouble.message,
    since: optionalIsoTime(trouble.since),
    notice: (isShown && notice.excerpt) || undefined,
  };
}

function numberIn(cursor: string | undefined): number | undefined {
  if (cursor === undefined) return undefined;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new UsageError("bad-cursor", "the cursor is not one that an earlier answer gave");
}
