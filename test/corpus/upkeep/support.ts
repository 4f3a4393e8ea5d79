import { createHash } from "node:crypto";
import { verify } from "../../../src/app/queries/verify/verify.js";
import { openViews, partsOf } from "../../../src/app/queries/views.js";
import { DAY, isoTime } from "../../../src/core/time.js";
import { prose, QUERY } from "../../support/news.js";

export const TOPIC = { topics: { batteries: { query: QUERY } } };

export const urlOf = (name) => `https://${name}.example/story`;

/** A report on the topic, dated so many days into 2024. Its name is a word that only it has. */
export function row(name, day, text = prose(name)) {
  const date = isoTime(Date.UTC(2024, 0, 1) + day * DAY);
  return { url: urlOf(name), title: `Solid-state battery ${name}`, text: `A solid-state battery. ${text}`, date };
}

/** A paragraph without words that takes about this much room in a store, since no compression can shorten it. */
export function ballast(name, bytes) {
  const noise = createHash("shake256", { outputLength: Math.round(bytes / 1.5) })
    .update(name)
    .digest();
  return `\n\n${Array.from(noise, (byte) => String.fromCodePoint(0x2500 + byte)).join("")}`;
}

export const weighty = (rows, bytes) => rows.map((one) => ({ ...one, text: one.text + ballast(one.url, bytes) }));

export function dailyRows(from, to) {
  return Array.from({ length: to - from }, (_, index) => row(`day${from + index}`, from + index));
}

export function problemsIn({ tables, settings }) {
  const { views, stages } = openViews(tables.database, settings);
  return verify(views.corpus, partsOf(views.corpus, stages)).flatMap(({ examples }) => examples);
}
