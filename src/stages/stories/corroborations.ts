import type { EventData } from "../../core/event.js";
import type { Revision } from "../../corpus/journal.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Citation } from "./citation.js";

export interface StoryCorroborated extends EventData {
  story: string;
  /** How many independent sources report it. */
  sources: number;
  /** The earliest report. `url`, `title` and `excerpt` are its own. */
  first: Citation;
  /** Other sources' reports that may be as early as `first`, since the dates do not tell. */
  tied: Citation[];
  /** The earliest report of each source, in order. */
  reports: Citation[];
}

/** Each story as it stood at the revision that corroborated it. The topics stage tells of that, after the story's alert. */
export class Corroborations {
  readonly #table: Table<[document: number, revision: number], StoryCorroborated>;

  constructor(database: Database) {
    this.#table = database.table("stories.corroborations");
  }

  by({ document, revision }: Revision): StoryCorroborated | undefined {
    return this.#table.get([document, revision]);
  }

  put(tx: Transaction, { document, revision }: Revision, corroborated: StoryCorroborated): void {
    this.#table.put(tx, [document, revision], corroborated);
  }

  forget(tx: Transaction, document: number): void {
    for (const key of [...this.#table.keys({ prefix: [document] })]) this.#table.remove(tx, key);
  }
}
