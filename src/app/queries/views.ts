import { type Logger, silentLogger } from "../../core/logger.js";
import { Corpus } from "../../corpus/corpus.js";
import type { EventLog } from "../../corpus/event-log.js";
import type { Part } from "../../corpus/retention/part.js";
import { RemovedDays } from "../../corpus/retention/removed-days.js";
import { EntryLedger } from "../../crawl/sources/entry-ledger.js";
import { SourceTable } from "../../crawl/sources/source-table.js";
import { CrawlUpkeep } from "../../crawl/upkeep.js";
import { fileInInbox } from "../../stages/inbox-feed.js";
import { type OpenStage, openStages, type StageViews } from "../../stages/stages.js";
import type { Database } from "../../store/database.js";
import type { Settings } from "../config/settings.js";
import { CollectionStore } from "./collections/collection-store.js";

/** What there is to read in a store. Only the ways in hold all of it. */
export interface Views extends StageViews {
  corpus: Corpus;
  sources: SourceTable;
  ledger: EntryLedger;
  collections: CollectionStore;
}

/** The corpus, and the views that a query names. */
export type Reads<Names extends keyof Views = never> = Pick<Views, "corpus" | Names>;

/** Opening costs the same whatever the store's size. `events` is handed on by a monitor whose settings have changed. */
export function openViews(
  database: Database,
  settings: Settings,
  { logger = silentLogger, events }: { logger?: Logger; events?: EventLog } = {},
): { views: Views; stages: OpenStage[] } {
  const corpus = new Corpus(database, settings.terms, Date.now, events);
  const { views, stages } = openStages({ corpus, settings, clock: Date.now, logger });
  corpus.events.project((tx, event) => fileInInbox(tx, { corpus, edits: views.edits }, event));
  return {
    views: {
      ...views,
      corpus,
      sources: new SourceTable(database),
      ledger: new EntryLedger(database),
      collections: new CollectionStore(database),
    },
    stages,
  };
}

/** All that keeps rows for documents, beside the corpus. */
export function partsOf(corpus: Corpus, stages: OpenStage[]): Record<string, Part> {
  return {
    ...Object.fromEntries(stages.map(({ name, upkeep }) => [name, upkeep()])),
    crawl: new CrawlUpkeep(corpus),
    inbox: corpus.inbox,
    collections: new CollectionStore(corpus.database),
    coverage: new RemovedDays(corpus),
  };
}
