import type { Clock } from "../../core/time.js";
import type { EventLog } from "../../corpus/event-log.js";
import type { StoryTables } from "../../stages/stories/view.js";
import type { TopicsView } from "../../stages/topics/view.js";
import type { Database } from "../../store/database.js";
import type { Message } from "../channels/channel.js";
import type { SubscriptionSettings } from "../settings.js";
import type { Cursor } from "./cursors.js";
import type { Refusal } from "./set-aside.js";
import type { Span } from "./span.js";

/** What a digest's brief is made from, beside its events. */
export type BriefTables = StoryTables & Pick<TopicsView, "matches">;

export interface Subscriber {
  name: string;
  settings: SubscriptionSettings;
  database: Database;
  log: EventLog;
  tables: BriefTables;
  clock: Clock;
}

/** A message, and the span of the log that is done once it is delivered. */
export interface Parcel extends Span {
  /** The `next` in order, a `probe` from further on, or one that was set aside. */
  kind: "next" | "probe" | "open" | "deferred";
  message: Message;
  /** The cursor as it was when the parcel was made. */
  cursor: Cursor;
  /** How it was set aside. */
  refusal?: Refusal;
}
