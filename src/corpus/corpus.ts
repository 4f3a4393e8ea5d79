import { CrosscurrentError } from "../core/errors.js";
import type { Clock } from "../core/time.js";
import { Counters } from "../store/counters.js";
import type { Database } from "../store/database.js";
import { DecisionQueue } from "../store/decision-queue.js";
import { StoreClock } from "../store/store-clock.js";
import type { TermSettings } from "../text/terms/settings.js";
import type { WeightedTerm } from "../text/terms/term.js";
import { Activity } from "./activity.js";
import { DocumentStore, type StoredDocument } from "./document-store.js";
import { EventLog } from "./event-log.js";
import { Inbox } from "./inbox/inbox.js";
import { TermIndex } from "./index/term-index.js";
import { Journal, type Revision } from "./journal.js";
import { LinkDatabase } from "./link-database.js";
import { RevisionCache } from "./revision-cache.js";
import { SetAside } from "./set-aside.js";
import { SignatureIndex } from "./signatures/signature-index.js";

/** Enough for the revisions of a few commits, which the stages are about to read. */
const RECENT_BYTES = 16 * 2 ** 20;
const BYTES_A_TERM = 150;

export interface FullRevision extends Revision {
  text: string;
  terms: WeightedTerm[];
}

/** The documents, their journal and indexes, and the event log: what every stage builds on. Opening it costs the same whatever its size. */
export class Corpus {
  readonly clock: StoreClock;
  readonly counters: Counters;
  readonly activity: Activity;
  readonly decisions: DecisionQueue;
  readonly setAside: SetAside;
  readonly inbox: Inbox;

  readonly journal: Journal;
  readonly documents: DocumentStore;
  readonly index: TermIndex;
  readonly signatures: SignatureIndex;
  readonly links: LinkDatabase;
  readonly #recent = new RevisionCache<FullRevision>(this, {
    maxSize: RECENT_BYTES,
    sizeCalculation: ({ text, terms }) => 2 * text.length + BYTES_A_TERM * terms.length + 1000,
  });

  constructor(
    readonly database: Database,
    terms: TermSettings,
    readonly wallClock: Clock,
    /** Handed on when the settings change, so that those who follow it go on. */
    readonly events: EventLog = new EventLog(database),
  ) {
    this.clock = new StoreClock(database, wallClock);
    this.counters = new Counters(database);
    this.activity = new Activity(database, wallClock);
    this.decisions = new DecisionQueue(database);
    this.setAside = new SetAside(database, wallClock);
    this.inbox = new Inbox(database);

    this.journal = new Journal(database);
    this.documents = new DocumentStore(database);
    this.index = new TermIndex(database, terms);
    this.signatures = new SignatureIndex(database);
    this.links = new LinkDatabase(database);
  }

  /** A revision with its text and terms. Every stage asks for the same few in turn, so the latest are kept. */
  read(revision: Revision): FullRevision {
    const number = revision.revision;
    return (
      this.#recent.get(number) ?? this.remember(revision, this.documents.textOf(number), this.index.termsOf(number))
    );
  }

  /** Keeps what has just been stored, so that nobody has to unpack it. */
  remember(revision: Revision, text: string, terms: WeightedTerm[]): FullRevision {
    // With a spread in front, Node 20 would give each its own hidden class, which slows every stage that reads it.
    return this.#recent.set(revision.revision, Object.assign({}, revision, { text, terms }));
  }

  current({ url, revision }: StoredDocument): FullRevision {
    const found = this.#recent.get(revision) ?? this.journal.get(revision);
    if (!found) throw new CrosscurrentError("store-damaged", `the journal lacks the current revision of ${url}`);
    return this.read(found);
  }
}
