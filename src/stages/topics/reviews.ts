import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

/** How far each topic has got with judging again what is stored. */
export class Reviews {
  readonly #backlogs: Table<string, number>;
  readonly #marks: Table<string, number>;

  constructor(database: Database) {
    this.#backlogs = database.table("topics.backlogs");
    this.#marks = database.table("topics.marks-heeded");
  }

  /** The revisions up to this one have yet to be judged by the topic's present wording. */
  backlogOf(topic: string): number {
    return this.#backlogs.get(topic) ?? 0;
  }

  get hasBacklog(): boolean {
    return this.#backlogs.first() !== undefined;
  }

  setBacklog(tx: Transaction, topic: string, through: number): void {
    if (through > 0) this.#backlogs.put(tx, topic, through);
    else this.#backlogs.remove(tx, topic);
  }

  /** The version of the topic's marks by which its misses were last judged. */
  marksHeeded(topic: string): number {
    return this.#marks.get(topic) ?? 0;
  }

  setMarksHeeded(tx: Transaction, topic: string, version: number): void {
    this.#marks.put(tx, topic, version);
  }
}
