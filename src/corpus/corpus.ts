import { LRUCache } from "lru-cache";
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
import { SetAside } from "./set-aside.js";
import { SignatureIndex } from "./signatures/signature-index.js";

/** Enough for the revisions of a few commits, which the stages are about to read. */
const RECENT_BYTES = 16 * 2 ** 20;
const BYTES_A_TERM = 150;

export interface FullRevision extends Revision {
  text: string;
  terms: WeightedTerm[];
}

/** Node 20 gives each object that opens with a spread and then grows a shape of its own, which slows all who read it. */
function fullRevision(revision: Revision, text: string, terms: WeightedTerm[]): FullRevision {
  return Object.assign({}, revision, { text, terms });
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
  readonly #recent = new LRUCache<number, FullRevision>({
    maxSize: RECENT_BYTES,
    sizeCalculation: ({ text, terms }) => 2 * text.length + BYTES_A_TERM * terms.length + 1000,
  });
  #rollbacksSeen = 0;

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
    const full =
      this.#recall(number) ?? fullRevision(revision, this.documents.textOf(number), this.index.termsOf(number));
    this.#recent.set(number, full);
    return full;
  }

  /** Keeps what has just been stored, so that nobody has to unpack it. */
  remember(revision: Revision, text: string, terms: WeightedTerm[]): void {
    this.#forgetRolledBack();
    this.#recent.set(revision.revision, fullRevision(revision, text, terms));
  }

  current({ url, revision }: StoredDocument): FullRevision {
    const found = this.#recall(revision) ?? this.journal.get(revision);
    if (!found) throw new CrosscurrentError("store-damaged", `the journal lacks the current revision of ${url}`);
    return this.read(found);
  }

  #recall(revision: number): FullRevision | undefined {
    this.#forgetRolledBack();
    return this.#recent.get(revision);
  }

  /** The number of a revision that was rolled back goes to the next one. */
  #forgetRolledBack(): void {
    if (this.#rollbacksSeen !== this.database.rollbacks) this.#recent.clear();
    this.#rollbacksSeen = this.database.rollbacks;
  }
}
