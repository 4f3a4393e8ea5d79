import type { Inbox } from "../../../corpus/inbox/inbox.js";
import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";

/** The story that each report has stood for in the inbox as `followed`. A topic's lead has its match to say that. */
export class FollowedLeads {
  readonly #stories: Table<number, number>;

  constructor(
    database: Database,
    private readonly inbox: Inbox,
  ) {
    this.#stories = database.table("followed-leads");
  }

  put(tx: Transaction, document: number, story: number): void {
    this.#stories.put(tx, document, story);
  }

  forget(tx: Transaction, document: number): void {
    const story = this.#stories.get(document);
    if (story === undefined) return;
    this.#stories.remove(tx, document);
    const entry = this.inbox.story(story);
    if (entry?.news.followed === document)
      this.inbox.setStory(tx, story, { ...entry, news: { ...entry.news, followed: undefined } });
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const { key: document, value: story } of this.#stories.scan()) {
      if (!isStored(document)) yield `Document ${document} stands for the followed story ${story}, but is not stored.`;
    }
  }
}
