import { loadSettings } from "./app/config/load-settings.js";
import type { Config } from "./app/config/settings.js";
import { Monitor } from "./app/library/monitor.js";
import type { Surroundings } from "./app/library/writer.js";
import { DEFAULT_FOLDER } from "./store/database.js";

export type { Config } from "./app/config/settings.js";
export type { CollectionChange, Collections } from "./app/library/collections.js";
export type { CrossrefOptions, CrossrefProgress } from "./app/library/cross-reference.js";
export type { CrawlOptions, Monitor } from "./app/library/monitor.js";
export type { ChangeDecided, MatterName, StanceDecided, StoryVerbs } from "./app/library/story-verbs.js";
export type { Summary } from "./app/library/summary.js";
export type { Decided, LabelDecided, ListDecided, MarkDecided } from "./app/library/verbs.js";
export type { BriefOptions, PeriodBrief } from "./app/queries/brief/brief.js";
export type { CollectionSummary, SavedItem, SavedReport } from "./app/queries/collections/collections.js";
export type { Coverage, CoverageOptions, CoveragePeriod, CoverageSeries } from "./app/queries/coverage/coverage.js";
export type { CrossrefHit } from "./app/queries/crossref.js";
export type { DocumentRecord } from "./app/queries/documents.js";
export type { ExpandOptions } from "./app/queries/expand.js";
export type { FigureHistory, FigurePoint } from "./app/queries/figures.js";
export type { SearchHit, SearchOptions, SearchScope } from "./app/queries/search.js";
export type { Status } from "./app/queries/status.js";
export type { StorySummary } from "./app/queries/stories.js";
export type { AffairStory, AffairSummary } from "./app/queries/stories-affairs.js";
export type { Followed, StoryChange } from "./app/queries/stories-by-hand.js";
export type { Brief, BriefItem, BriefReport, BriefSection, BriefStory } from "./briefs/brief.js";
export { type BriefFormat, renderBrief } from "./briefs/formats/formats.js";
export { CrosscurrentError, UsageError } from "./core/errors.js";
export { EVENT_TYPES, type EventData, type EventType, type MonitorEvent } from "./core/event.js";
export type { Logger } from "./core/logger.js";
export type { Outcome } from "./corpus/outcome.js";
export type { DocumentAdded } from "./corpus/record-document.js";
export type { CrawledDocument, DocumentTerms } from "./corpus/taps.js";
export type { SourceEvent } from "./crawl/sources/source-health.js";
export type { DocumentClassification } from "./stages/classification.js";
export type { DocumentBlocked, DocumentChanged, DocumentGone, DocumentRecovered } from "./stages/edits/edit-events.js";
export type { ListEvent } from "./stages/lists/living/membership.js";
export type { RankedItem } from "./stages/lists/ranking/ranking.js";
export type { ListRanking, PageWrappers } from "./stages/lists/taps.js";
export type { LabelAdded, OntologyModified, TermTrending } from "./stages/ontology/announce.js";
export type { Change, Modification } from "./stages/ontology/taps.js";
export type { Verdict } from "./stages/relevance/feedback.js";
export type { Comparison } from "./stages/stories/compare/compare.js";
export type { StoryCorroborated } from "./stages/stories/corroborations.js";
export type { StoryDeveloped } from "./stages/topics/developments/announce.js";
export type { AffairContinued } from "./stages/topics/following/announce.js";
export type { TopicMatched } from "./stages/topics/matcher.js";
export type { MetCondition, MetValue } from "./text/conditions/evaluate.js";
export type { Item } from "./text/lists/item.js";

export interface MonitorOptions extends Surroundings {
  /** The store's folder. By default `./crosscurrent-data`. */
  data?: string;
  /** The path of a YAML config, or an object of the same shape. */
  config?: string | Config;
}

/** Opens a store for writing. Nothing is fetched until `watch` or `crawl` is called. */
export async function openMonitor({ data = DEFAULT_FOLDER, config, ...rest }: MonitorOptions = {}): Promise<Monitor> {
  return Monitor.open(data, loadSettings(config), {
    ...rest,
    configPath: typeof config === "string" ? config : undefined,
  });
}
export { csvOfRecords } from "./text/files/record-table.js";
