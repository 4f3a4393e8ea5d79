import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Feedback, Grounds, Unmarked } from "../relevance/view.js";
import type { FormerLead } from "./reading-list.js";

/** How many rows `latestOf` reads at most, so that a quiet topic in a large store costs no more than a busy one. */
const ROWS_SEARCHED = 50_000;

export interface Match extends Grounds {
  topic: string;
  /** The story that the document was in when it matched. */
  story: number;
  /** Why no event fired, if none did. With "marks", those made it a match after it was read. */
  heldBack?: "backlog" | "copy" | "story" | "example" | "marks" | "muted";
  /** What later marks are weighed against. */
  unmarked?: Unmarked;
  /** Stands for the topic's settings when it first matched. */
  wording?: string;
}

/** A match that marks or a new wording took back. It is kept in case that is undone. */
export interface FormerMatch {
  match: Match;
  lead?: FormerLead;
}

/** Which topics each document matches. */
export class Matches {
  readonly #matches: Table<[document: number, topic: string], Match>;
  readonly #former: Table<[document: number, topic: string], FormerMatch>;

  constructor(
    database: Database,
    private readonly feedback: Feedback,
  ) {
    this.#matches = database.table("matches");
    this.#former = database.table("matches.former");
  }

  get(document: number, topic: string): Match | undefined {
    const match = this.recorded(document, topic);
    return match && this.#stands(document, match) ? match : undefined;
  }

  of(document: number): Match[] {
    return this.recordedOf(document).filter((match) => this.#stands(document, match));
  }

  /** Even if the user has marked the document as not relevant. Its alert stays, so that the mark can be taken back there. */
  recorded(document: number, topic: string): Match | undefined {
    return this.#matches.get([document, topic]);
  }

  recordedOf(document: number): Match[] {
    return this.#matches.values({ prefix: [document] });
  }

  /** Those that match the document, or did. */
  topicsOf(document: number): string[] {
    return [this.#matches, this.#former].flatMap((table) =>
      Array.from(table.keys({ prefix: [document] }), ([, topic]) => topic),
    );
  }

  /** The newest documents that the topic has matched. */
  latestOf(topic: string, limit: number): number[] {
    const documents: number[] = [];
    for (const [document, name] of this.#matches.keys({ reverse: true, limit: ROWS_SEARCHED })) {
      if (name === topic && documents.push(document) === limit) break;
    }
    return documents;
  }

  formerOf(document: number, topic: string): Match | undefined {
    return this.#former.get([document, topic])?.match;
  }

  put(tx: Transaction, document: number, match: Match): void {
    this.#matches.put(tx, [document, match.topic], match);
  }

  remove(tx: Transaction, document: number, topic: string, former?: FormerMatch): void {
    this.#matches.remove(tx, [document, topic]);
    if (former) this.#former.put(tx, [document, topic], former);
  }

  takeFormer(tx: Transaction, document: number, topic: string): FormerMatch | undefined {
    const former = this.#former.get([document, topic]);
    if (former) this.#former.remove(tx, [document, topic]);
    return former;
  }

  forget(tx: Transaction, document: number): void {
    for (const table of [this.#matches, this.#former]) {
      for (const key of [...table.keys({ prefix: [document] })]) table.remove(tx, key);
    }
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const table of [this.#matches, this.#former]) {
      for (const { key } of table.scan()) {
        if (!isStored(key[0])) yield `The topic "${key[1]}" has a match for document ${key[0]}, which is not stored.`;
      }
    }
  }

  #stands(document: number, { topic }: Match): boolean {
    return this.feedback.verdictOn(document, topic) !== "not-relevant";
  }
}
