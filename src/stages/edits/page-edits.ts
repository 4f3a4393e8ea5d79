import type { RevisitSettings } from "../../core/settings/revisit.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { PageValue } from "../../text/values/value.js";
import type { StageDeps } from "../stage.js";
import type { TopicsView } from "../topics/view.js";
import { PageConditions } from "./conditions/page-conditions.js";
import { type PageFacts, settledData } from "./edit-events.js";
import { EditHistory, type PageMemory, type Version } from "./history.js";
import { type EditJudgement, judge, NOTHING_LEARNED } from "./judge.js";
import { type NamedPage, NamedPages } from "./named-pages.js";
import { type Reach, standingOf, wasWall } from "./notice.js";
import type { Held } from "./restless/spot.js";
import { RevisitTable } from "./revisit-table.js";
import { FigureLog, MAX_LOOK_BACK } from "./series/figure-log.js";
import type { EditSettings } from "./settings.js";
import { type Snapshot, snapshotOf, watchedValues } from "./snapshot.js";

export type PageEditsDeps = StageDeps<{ edits: EditSettings; revisit: RevisitSettings }> & TopicsView;

/** What the stage, the revisits and the queries share: the tables, and how a page is judged by them. */
export class PageEdits {
  readonly history: EditHistory;
  readonly revisits: RevisitTable;
  readonly named: NamedPages;
  readonly conditions: PageConditions;
  readonly figures: FigureLog;

  constructor(private readonly deps: PageEditsDeps) {
    this.history = new EditHistory(deps.corpus.database);
    this.revisits = new RevisitTable(deps.corpus.database);
    this.named = new NamedPages(deps.settings);
    this.conditions = new PageConditions(deps.corpus.database);
    this.figures = new FigureLog(deps.corpus, (revision) => this.valuesOf(revision));
  }

  /** Most documents never get a second version, so the first has no row until it does. */
  memoryOf(document: number, firstRevision = document): PageMemory {
    const stored = this.history.memoryOf(document);
    if (stored) return stored;
    const first = snapshotOf(this.deps.corpus, firstRevision);
    const notice = first && standingOf(undefined, first, undefined).notice;
    const last: Version = { version: 1, revision: firstRevision, kind: notice ? "blocked" : "baseline", changes: 0 };
    return { ...NOTHING_LEARNED, last, baseline: notice ? undefined : last, notice, edits: 0 };
  }

  judge(memory: PageMemory | undefined, seen: Snapshot, reach?: Reach): EditJudgement {
    const { corpus, settings } = this.deps;
    const baseline = snapshotOf(corpus, memory?.baseline?.revision);
    // Nobody waits for an article's wall to lift, as they may for the "coming soon" of a page that they have named.
    const mayBeWall = memory?.baseline?.version === 1 && this.revisits.get(seen.url)?.lane === "followed";
    const isWall = mayBeWall && baseline && wasWall(baseline, seen);
    return judge(isWall ? undefined : baseline, seen, memory ?? NOTHING_LEARNED, settings.edits, reach);
  }

  /** A stored version's values, as they are watched. */
  valuesOf(revision: number): PageValue[] {
    const page = snapshotOf(this.deps.corpus, revision);
    return page ? watchedValues(page) : [];
  }

  /** The revisions of a document's latest versions that were not blocked, newest first. */
  readableRevisions(document: number, latest: number): number[] {
    const { last } = this.memoryOf(document, latest);
    const versions = last.version === 1 ? [last] : this.history.versionsOf(document, undefined, MAX_LOOK_BACK);
    return versions.flatMap(({ kind, revision }) => (kind === "blocked" ? [] : revision));
  }

  /** Only a page that the user named is worth the rows. */
  logFigures(tx: Transaction, { document, revision }: Revision): void {
    const stored = this.deps.corpus.documents.get(document);
    if (stored && this.namesOf(stored).length > 0)
      this.figures.catchUp(tx, document, this.readableRevisions(document, revision));
  }

  conditionsOf(url: string): string[] {
    const names = this.namesOf(this.deps.corpus.documents.find(url) ?? { url, aliases: [] });
    return [...new Set(names.flatMap(({ when }) => when))];
  }

  /** Tells of the restless lines that have come to rest. That takes no new version, so a revisit may find it too. */
  sumUp(tx: Transaction, { url, time }: Pick<Revision, "url" | "time">, memory: PageMemory, settled: Held[]): void {
    if (settled.length === 0 || this.conditionsOf(url).length > 0) return;
    const data = settledData(this.factsOf(url, memory), settled, (memory.baseline ?? memory.last).version);
    this.deps.corpus.events.append(tx, { type: "document.changed", subject: data.url, time, data });
  }

  /** The entries of the config that name the document, by any of its addresses. */
  namesOf({ url, aliases }: Pick<StoredDocument, "url" | "aliases">): NamedPage[] {
    return [url, ...aliases].flatMap((address) => this.named.get(address) ?? []);
  }

  /** The topics of a page are those that name it and those that it matches. */
  factsOf(url: string, memory: PageMemory | undefined): PageFacts {
    const { matches } = this.deps;
    const { documents, journal } = this.deps.corpus;
    const document = documents.find(url);
    const naming = this.namesOf(document ?? { url, aliases: [] }).flatMap(({ topics }) => topics);
    const matching = document ? matches.of(document.id).map(({ topic }) => topic) : [];
    const title = memory?.baseline && journal.get(memory.baseline.revision)?.title;
    return { url: document?.url ?? url, title, topics: [...new Set([...naming, ...matching])] };
  }
}
