import type { MonitorEvent } from "../../core/event.js";
import { SECOND } from "../../core/time.js";
import { mapTexts } from "../../corpus/secrets/masks.js";
import { SecretMask } from "../../corpus/secrets/secret-mask.js";
import { moreEvents, POLL_INTERVAL, pause } from "../../corpus/waiting.js";
import { type EventTest, filterOf, wantedBy } from "../filter.js";
import { stillAmong } from "../mail-address.js";
import { type Cursor, Cursors } from "./cursors.js";
import { type Digest, makeDigest } from "./digest.js";
import { nextDigest } from "./digest-schedule.js";
import { KeptDigests } from "./kept-digests.js";
import type { Parcel, Subscriber } from "./parcel.js";
import { type Refusal, SetAside } from "./set-aside.js";
import { isWithin, type Span } from "./span.js";

const PAGE_SIZE = 500;
/** Passing over unwanted events is committed only this often: each commit waits for the disk. */
const SAVE_INTERVAL = 5 * SECOND;

/** What one subscription is owed. */
export class Outbox {
  readonly #cursors: Cursors;
  readonly #setAside: SetAside;
  readonly #digests: KeptDigests;
  readonly #mask: SecretMask;
  readonly #wanted: EventTest;
  #scan = { position: 0, replays: 0, savedAt: 0 };
  #schedule: { since: number; due: number } | undefined;

  constructor(private readonly subscriber: Subscriber) {
    const { name, settings, database } = subscriber;
    this.#cursors = new Cursors(database);
    this.#setAside = new SetAside(database, name);
    this.#digests = new KeptDigests(database);
    this.#mask = new SecretMask(database);
    this.#wanted = wantedBy(name, settings);
  }

  /** Read afresh each time, since another process may have changed it. */
  get cursor(): Cursor {
    const { name, database, log } = this.subscriber;
    return this.#cursors.get(name) ?? database.write((tx) => this.#cursors.open(tx, name, log.head));
  }

  /** Whether the event makes a message of its own. */
  sendsAlone(event: MonitorEvent): boolean {
    return !this.subscriber.settings.digest && this.#wanted(event);
  }

  /** The next message behind the cursor, if a short look finds one. */
  async next(signal: AbortSignal): Promise<Parcel | undefined> {
    return this.subscriber.settings.digest ? this.#nextDigest(signal) : this.#nextEvent();
  }

  /** The oldest message whose refusal is open. */
  nextOpen(signal: AbortSignal): Promise<Parcel | undefined> {
    return this.#repack("open", this.#setAside.oldest("open"), signal);
  }

  /** A deferred message whose time has come. */
  nextDeferred(signal: AbortSignal): Promise<Parcel | undefined> {
    return this.#repack("deferred", this.#setAside.firstDue(this.subscriber.clock()), signal);
  }

  /**
   * A message that waits behind the position `after`, and does not end at one of those in `avoid`. It passes over
   * `skip` such messages, or over all but the last.
   */
  async probe(
    after: number,
    { skip, avoid }: { skip: number; avoid: ReadonlySet<number> },
    signal: AbortSignal,
  ): Promise<Parcel | undefined> {
    const { settings, log } = this.subscriber;
    const { cursor } = this;
    const from = Math.max(after, cursor.position);
    if (settings.digest) {
      const start = Math.max(from, cursor.ahead?.at(-1)?.through ?? 0);
      return this.#digest("probe", { after: start, through: cursor.digest?.through ?? 0 }, cursor, signal);
    }
    let [probe, passed]: [Parcel | undefined, number] = [undefined, 0];
    for (let start = from, { head } = log; start < head && !signal.aborted; start += PAGE_SIZE) {
      for (const parcel of this.#events({ after: start, through: start + PAGE_SIZE }, cursor)) {
        if (avoid.has(parcel.through)) continue;
        probe = { ...parcel, kind: "probe" };
        if (passed++ === skip) return probe;
      }
      await pause(0, signal);
    }
    return probe;
  }

  /** Resolves when it is worth looking again. */
  idle(signal: AbortSignal): Promise<void> {
    const { settings, log } = this.subscriber;
    return settings.digest ? pause(POLL_INTERVAL, signal) : moreEvents(log, this.#scan.position, signal);
  }

  async #repack(kind: Parcel["kind"], refusal: Refusal | undefined, signal: AbortSignal): Promise<Parcel | undefined> {
    if (!refusal) return undefined;
    const { settings, log, database } = this.subscriber;
    const [{ cursor }, { after, through }] = [this, refusal];
    const message = refusal.digest ? await this.#digestOf(refusal, signal) : log.at([through]).find(this.#wanted);
    const isForNobody =
      settings.email && refusal.recipients && stillAmong(settings.email.to, refusal.recipients).length === 0;
    if (message && !isForNobody) return { kind, after, through, message, cursor, refusal };
    // The filter no longer wants it, or those who lacked it are no longer recipients.
    if (!signal.aborted) database.write((tx) => this.#setAside.forget(tx, through - 1, through));
    return undefined;
  }

  *#events(span: Span, cursor: Cursor): Generator<Parcel> {
    for (const message of this.subscriber.log.between(span.after, span.through)) {
      const through = Number(message.id);
      if (isWithin(through, cursor.ahead) || !this.#wanted(message)) continue;
      yield { kind: "next", after: through - 1, through, message, cursor };
    }
  }

  #nextEvent(): Parcel | undefined {
    const { log, clock } = this.subscriber;
    const { cursor } = this;
    if (cursor.replays !== this.#scan.replays) this.#scan = { position: 0, replays: cursor.replays, savedAt: 0 };
    const start = Math.max(this.#scan.position, cursor.position, log.tail);
    const end = Math.min(log.head, start + PAGE_SIZE);
    const [parcel] = this.#events({ after: start, through: end }, cursor);
    if (parcel) return parcel;
    this.#scan.position = end;
    if (end > cursor.position && clock() >= this.#scan.savedAt + SAVE_INTERVAL) {
      this.#scan.savedAt = clock();
      this.#save(cursor, { position: end });
    }
    return undefined;
  }

  async #nextDigest(signal: AbortSignal): Promise<Parcel | undefined> {
    this.#closePeriod(this.cursor);
    const { cursor } = this;
    const through = Math.min(cursor.digest?.through ?? 0, cursor.ahead?.[0]?.after ?? Infinity);
    if (through <= cursor.position) return undefined;
    const parcel = await this.#digest("next", { after: cursor.position, through }, cursor, signal);
    if (!parcel && !signal.aborted) this.#save(cursor, { position: through });
    return parcel;
  }

  async #digest(kind: Parcel["kind"], span: Span, cursor: Cursor, signal: AbortSignal): Promise<Parcel | undefined> {
    const message = await this.#digestOf(span, signal);
    return message && { ...span, kind, message, cursor };
  }

  /** The same on every attempt, also after a restart. */
  async #digestOf(span: Span, signal: AbortSignal): Promise<Digest | undefined> {
    const { name, settings, database } = this.subscriber;
    const filter = JSON.stringify(filterOf(settings));
    const kept = this.#digests.get(name, span, filter);
    const digest = kept ?? (await makeDigest(this.subscriber, span, this.#wanted, signal));
    if (digest && !kept) database.write((tx) => this.#digests.put(tx, name, span, filter, digest));
    // The brief's addresses come from the store, and not through the log, which hides their secrets.
    return digest && mapTexts(digest, this.#mask.hide);
  }

  /** Fixes a due digest's span before it is sent, so that every attempt, also after a restart, sends the same one. */
  #closePeriod(cursor: Cursor): void {
    const { settings, log, clock } = this.subscriber;
    const since = cursor.digest?.time;
    if (since !== undefined) {
      if (this.#schedule?.since !== since) this.#schedule = { since, due: nextDigest(since, settings) };
      if (clock() < this.#schedule.due) return;
    }
    const through = since === undefined ? cursor.position : log.head;
    this.#save(cursor, { digest: { time: clock(), through } });
  }

  #save(seen: Cursor, change: Partial<Cursor>): void {
    this.subscriber.database.write((tx) => this.#cursors.update(tx, this.subscriber.name, seen, () => change));
  }
}
