import { onTestFinished, vi } from "vitest";
import { SECOND } from "../../src/core/time.js";
import { DeliveryError } from "../../src/delivery/channels/channel.js";
import { Courier } from "../../src/delivery/outbox/courier.js";
import { enrolSubscriptions, noteAbsent } from "../../src/delivery/outbox/enrol.js";
import { replaySubscription } from "../../src/delivery/outbox/replay.js";
import { removeOldEvents } from "../../src/delivery/remove-old-events.js";
import { subscriptionStatus } from "../../src/delivery/subscription-status.js";
import { parsed, scratchLog } from "./support.js";

export const START = Date.parse("2026-03-02T07:00:00Z");

/** For `beforeEach`. */
export function virtualTime() {
  vi.useFakeTimers({ now: START });
  return () => vi.useRealTimers();
}

export const pass = (time) => vi.advanceTimersByTimeAsync(time);
export const fail = (code) => Promise.reject(new DeliveryError(code, code));
export const down = (retryAfter?) => Promise.reject(new DeliveryError("unavailable", "down", retryAfter));
export const refuse = () => Promise.reject(new DeliveryError("refused", "no"));

/** One subscription in virtual time, whose receiver is the function `answer`. */
export function subscription(settings = {}, rate = { interval: 0, burst: 1 }) {
  const store = scratchLog();
  const { database, log, tables } = store;
  let all = parsed({ team: { webhook: "https://hooks.invalid/", ...settings } });
  let running = new AbortController();
  const self = {
    ...store,
    env: {},
    answer: () => {},
    attempts: [],
    accepted: [],
    ids: () => self.accepted.map(({ id }) => id),
    seconds: () => self.attempts.map(({ at }) => at / SECOND),
    status: () => subscriptionStatus(database, log, all)[0],
    replay: (after) => replaySubscription(database, log, "team", after),
    prune: (before = Number.POSITIVE_INFINITY) =>
      database.write((tx) => removeOldEvents(tx, database, log, all, { before, now: Date.now() })),
    stop: () => running.abort(),
    /** Goes on with other settings, or without the subscription. */
    reload(team?) {
      all = parsed(team ? { team } : {});
      void self.restart();
    },
    async restart() {
      running.abort();
      running = new AbortController();
      noteAbsent(database, all, Date.now());
      enrolSubscriptions(database, log, all, { env: self.env, now: Date.now() });
      if (!all.team) return;
      const courier = new Courier(
        { name: "team", settings: all.team, database, log, tables, clock: Date.now },
        { rate, send },
      );
      for await (const _ of courier.run(running.signal));
    },
  };
  async function send(message, signal, only) {
    self.attempts.push({ id: message.id, at: Date.now() - START, only });
    const receipt = await self.answer(message, signal);
    self.accepted.push(message);
    return receipt || undefined;
  }
  onTestFinished(self.stop);
  self.restart();
  return self;
}
