import { HOUR, MINUTE, SECOND } from "../../core/time.js";
import type { Transaction } from "../../store/transaction.js";
import type { DeliveryError, Failure, Receipt } from "../channels/channel.js";
import { channelOf } from "../settings.js";
import { ACCEPTING, type Cursor, Cursors } from "./cursors.js";
import { KeptDigests } from "./kept-digests.js";
import type { Parcel, Subscriber } from "./parcel.js";
import { type Refusal, SetAside } from "./set-aside.js";

/** How long an answer must last to pause a subscription. A server that is being deployed gives 404 for a while. */
const LASTING: Partial<Record<Failure, number>> = { "not-found": 4 * MINUTE, gone: 30 * SECOND };
/** How long a subscription fails before the others are told. Most outages of a receiver are over by then. */
const LONG_OUTAGE = HOUR;

/** The durable record of what became of one subscription's messages. Each method is one write. */
export class Ledger {
  readonly #cursors: Cursors;
  readonly #setAside: SetAside;
  readonly #digests: KeptDigests;

  constructor(private readonly subscriber: Subscriber) {
    this.#cursors = new Cursors(subscriber.database);
    this.#setAside = new SetAside(subscriber.database, subscriber.name);
    this.#digests = new KeptDigests(subscriber.database);
  }

  delivered(parcel: Parcel, { warning, deferred, refused = [] }: Receipt): void {
    const { through, refusal } = parcel;
    this.#record(parcel, (tx, cursor, time) => {
      this.#setAside.forget(tx, through - 1, through);
      if (deferred) {
        this.#setAside.defer(tx, { ...refusalOf(parcel, time, warning ?? ""), recipients: deferred }, triesOf(parcel));
      }
      return {
        ...ACCEPTING,
        ...past(parcel, cursor),
        // A mail counts once, however many tries its recipients take.
        delivered: cursor.delivered + (refusal?.recipients ? 0 : 1),
        lastDeliveredAt: time,
        refused: refusal?.recipients ? [...new Set([...(cursor.refused ?? []), ...refused])] : refused,
        lastError: warning ? { time, message: warning } : cursor.lastError,
      };
    });
  }

  /** The message keeps its place. Says whether this failure pauses the subscription. */
  failed(parcel: Parcel, { code, message }: DeliveryError): boolean {
    let pauses = false;
    this.#record(parcel, (tx, cursor, time) => {
      const failure = this.#failing(tx, cursor, time, message);
      const lasting = LASTING[code];
      if (lasting === undefined) return { ...failure, missingSince: undefined };
      const { missingSince = time } = cursor;
      if (time - missingSince < lasting) return { ...failure, missingSince };
      pauses = !cursor.pause;
      if (pauses) this.#announce(tx, "subscription.paused", time, message);
      return { ...failure, missingSince, pause: { time: cursor.pause?.time ?? time, isGone: code === "gone" } };
    });
    return pauses;
  }

  refused(parcel: Parcel, { message }: DeliveryError, standing: "open" | "final"): void {
    this.#record(parcel, (tx, cursor, time) => {
      this.#setAside.put(tx, standing, refusalOf(parcel, time, message));
      const state = standing === "open" ? this.#failing(tx, cursor, time, message) : { failing: false };
      return { ...past(parcel, cursor), lastError: { time, message }, ...state };
    });
  }

  /** The message is to blame, so the subscription's state stays as it is. */
  deferred(parcel: Parcel, { message }: DeliveryError): void {
    this.#record(parcel, (tx, cursor, time) => {
      this.#setAside.defer(tx, refusalOf(parcel, time, message), triesOf(parcel));
      return { ...past(parcel, cursor), lastError: { time, message } };
    });
  }

  #record(parcel: Parcel, change: (tx: Transaction, cursor: Cursor, time: number) => Partial<Cursor>): void {
    const { name, database, clock } = this.subscriber;
    database.write((tx) => {
      this.#cursors.update(tx, name, parcel.cursor, (cursor) => change(tx, cursor, clock()));
      if (parcel.message.type === "digest") this.#digests.sweep(tx);
    });
  }

  #failing(tx: Transaction, cursor: Cursor, time: number, message: string): Partial<Cursor> {
    const failure = { failing: true, lastError: { time, message } };
    const { since = time, isAnnounced = false } = cursor.outage ?? {};
    if (isAnnounced || cursor.pause) return failure;
    // The crawl notes when our own network is down, which is no receiver's fault and is announced already.
    if (this.subscriber.database.table("meta").has("offline-since")) return { ...failure, outage: undefined };
    const isLong = time - since >= LONG_OUTAGE;
    if (isLong) this.#announce(tx, "subscription.failing", time, message);
    return { ...failure, outage: { since, isAnnounced: isLong } };
  }

  #announce(tx: Transaction, type: "subscription.failing" | "subscription.paused", time: number, error: string): void {
    const { name, settings, log } = this.subscriber;
    const reason =
      type === "subscription.paused"
        ? `Its address no longer exists: ${error}. Its events are kept until you resume it or mend the address.`
        : `It has been failing for an hour or more: ${error}. Its events are kept, and it is tried again.`;
    const data = { reason, subscription: name, channel: channelOf(settings), error };
    log.append(tx, { type, subject: name, time, data });
  }
}

/** The change that takes a cursor past a parcel. It is past those that were set aside already. */
function past({ kind, after, through }: Parcel, { position, ahead = [] }: Cursor): Partial<Cursor> {
  if (kind === "next") return { position: Math.max(position, through) };
  return kind === "probe" ? { ahead: [...ahead, { after, through }] } : {};
}

function refusalOf({ after, through, message, refusal }: Parcel, time: number, error: string): Refusal {
  return { after, through, digest: message.type === "digest", time, error, recipients: refusal?.recipients };
}

/** How often a deferred message has been tried again, this try included. */
function triesOf({ refusal }: Parcel): number {
  return refusal?.retry ? refusal.retry.count + 1 : 0;
}
