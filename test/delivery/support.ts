import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { loadSettings } from "../../src/app/config/load-settings.js";
import { silentLogger } from "../../src/core/logger.js";
import { Corpus } from "../../src/corpus/corpus.js";
import { EventLog } from "../../src/corpus/event-log.js";
import { attempt } from "../../src/delivery/channels/channel.js";
import { openChannel } from "../../src/delivery/channels/open-channel.js";
import { subscriptionSettings } from "../../src/delivery/settings.js";
import { storiesView } from "../../src/stages/stories/view.js";
import { deliverEvents } from "../../streams/deliver-events.js";
import { serve } from "../support/loopback.js";
import { scratchDatabase } from "../support/scratch.js";

const { terms: TERMS } = loadSettings();
const NOW = 1_614_265_330_000;

/** A log in a store of its own, or in `folder`. `add` commits one event. */
export function scratchLog(folder?) {
  const database = scratchDatabase(folder);
  const log = new EventLog(database);
  const append = (tx, data = {}, type = "topic.matched") =>
    log.append(tx, { type, subject: data.url, time: Date.now(), data: { reason: "It matches.", ...data } });
  const add = (data, type) => database.write((tx) => append(tx, data, type));
  // Opened only for a digest, since each new table is a commit.
  const opened = {};
  const tables = {
    get corpus() {
      opened.corpus ??= new Corpus(database, TERMS, Date.now, log);
      return opened.corpus;
    },
    get stories() {
      opened.stories ??= storiesView.open({ corpus: this.corpus }).stories;
      return opened.stories;
    },
  };
  return { database, log, tables, append, add };
}

export function parsed(subscriptions) {
  return Object.fromEntries(Object.entries(subscriptions).map(([name, s]) => [name, subscriptionSettings.parse(s)]));
}

export function startDelivery({ database, log, tables }, subscriptions, options = {}) {
  const reports = [];
  const running = deliverEvents({
    database,
    log,
    tables,
    subscriptions: parsed(subscriptions),
    env: {},
    clock: () => Date.now(),
    logger: silentLogger,
    ...options,
  }).subscribe((report) => reports.push(report));
  onTestFinished(() => running.unsubscribe());
  return { reports, stop: () => running.unsubscribe() };
}

/** Takes POSTs. `answer` may be replaced, and gives a status or `[status, headers]` for each JSON body. */
export async function receiver(answer = () => 204) {
  const self = { answer, accepted: [], ids: () => self.accepted.map(({ json }) => json.id) };
  const server = await serve(async (request, response) => {
    const body = await text(request);
    const post = { body, json: JSON.parse(body), headers: request.headers, path: request.url };
    const [status, headers] = [await self.answer(post.json)].flat();
    if (status < 300) self.accepted.push(post);
    response.writeHead(status, headers).end();
  });
  return Object.assign(self, server);
}

/** Text from a page that would be mark-up, a mention or a header if a channel let it. */
export const UNRULY = {
  title: "@everyone <!channel> <b>*Big*</b> & [news](https://bait.example)\r\nBcc: eve@bait.example \u0000\u202e",
  excerpt: "# Heading\n<script>alert(1)</script> <@123> @here ]]> \uffff",
  url: "https://news.example/a?b=1&c='2'|3",
};

/** A message with each field set, as `Channel.send` takes it. */
export function message(data = {}, type = "topic.matched") {
  return {
    specversion: "1.0",
    id: "7",
    source: "urn:uuid:store",
    type,
    time: "2026-03-01T10:00:00.000Z",
    datacontenttype: "application/json",
    data: { reason: "It matches.", ...data },
  };
}

/** A digest of `count` stories and as many edited pages, all with these words. */
export function digestOf({ title, excerpt, url }, count = 50) {
  const days = { from: "2026-03-01", to: "2026-03-01" };
  const summary = [{ text: excerpt, url }];
  const story = {
    story: "1",
    title,
    language: "en",
    ...days,
    sources: 2,
    summary,
    reports: [{ url, title, source: "news.example" }],
  };
  const edit = { title, url, text: "", lines: [{ parts: [{ kind: "added", text: excerpt }] }] };
  const sections = [{ heading: "Edited pages", items: Array(count).fill(edit) }];
  const brief = { title: "Digest", warnings: [], stories: Array(count).fill(story), sections, leftOut: [] };
  return message({ title: "Digest", brief }, "digest");
}

/** Long texts that grow when they are escaped, and digests of many links or of long ones. */
export const OVERSIZED = [
  ...["&", "*", "😀", '"', "@a ", "語\n"].flatMap((piece) => {
    const data = { title: piece.repeat(3000), excerpt: piece.repeat(3000), url: UNRULY.url };
    return [message(data), digestOf(data, 10)];
  }),
  message({ title: "@a ".repeat(3000), excerpt: "@a\n".repeat(3000), url: `http://wiki/${"/u".repeat(490)}` }),
  ...[1, 900].map((length) => digestOf({ title: "T", excerpt: "x", url: `https://n.example/${"u".repeat(length)}` })),
];

/** One attempt through a channel of its own. */
export async function send(settings, sent = message(), env = {}, only = undefined) {
  const channel = openChannel("team", subscriptionSettings.parse(settings), env, () => NOW);
  const result = await attempt(channel, sent, new AbortController().signal, only);
  await channel.close();
  return result;
}
