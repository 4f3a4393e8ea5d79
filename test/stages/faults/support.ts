import { onTestFinished, vi } from "vitest";
import { replay } from "../../../src/app/queries/set-aside.js";
import { verify } from "../../../src/app/queries/verify/verify.js";
import { openViews, partsOf } from "../../../src/app/queries/views.js";
import { Database } from "../../../src/store/database.js";
import { Table } from "../../../src/store/table.js";
import { prose, QUERY } from "../../support/news.js";

export const CONFIG = {
  topics: { batteries: { query: QUERY, lists: { makers: ["Aldane", "Brexley"] } } },
  // Only a copy joins a story, so that the stories do not depend on the order of the documents.
  stories: { sources: 2, threshold: 1 },
};

const MAKERS = ["Aldane", "Brexley", "Corvane", "Dunmow"].map((name) => `<li><b>${name}</b></li>`).join("");

export function row(name, { site = name, day = 1, body = prose(name), ...rest } = {}) {
  const text = `It is a solid-state battery. ${body}`;
  return {
    url: `https://${site}.example/${name}`,
    title: `Solid-state battery ${name}`,
    text,
    date: `2024-03-0${day}`,
    ...rest,
  };
}

/** They give every stage something to write: a tag, a copy, an edit and a list. */
export const ROWS = [
  row("one", { tags: ["Energy"] }),
  row("one", { site: "mirror" }),
  row("one", {
    day: 2,
    body: `${prose("one")}\n\nThe plant will now open in 2031, and not in 2027.`,
    tags: ["Energy"],
  }),
  {
    url: "https://makers.example/",
    html: `<title>Makers</title><p>${prose("makers")}</p><ul>${MAKERS}</ul>`,
    date: "2024-03-02",
  },
];

/** Calls `onWrite(table, key, value)` before each write of a document's work, so that it may throw. */
export function interceptWrites(onWrite) {
  let database: Database | undefined;
  const names = new WeakMap();
  const { attempt, table } = Database.prototype;
  const { put, remove } = Table.prototype;
  Database.prototype.table = function (name, ...rest) {
    const opened = table.call(this, name, ...rest);
    names.set(opened, name);
    return opened;
  };
  Database.prototype.attempt = function (change) {
    return attempt.call(this, (tx) => {
      database = this;
      try {
        return change(tx);
      } finally {
        database = undefined;
      }
    });
  };
  const intercepted = (write) =>
    function (tx, key, value) {
      if (database) onWrite(names.get(this), key, value);
      return write.call(this, tx, key, value);
    };
  Object.assign(Table.prototype, { put: intercepted(put), remove: intercepted(remove) });
  onTestFinished(() => {
    Object.assign(Database.prototype, { attempt, table });
    Object.assign(Table.prototype, { put, remove });
  });
}

/** Before each transaction of a document's work, runs it with a throw at its first write, then at its second, and so on. */
export function cutShortAtEachWrite() {
  const cuts = { count: 0 };
  let writesLeft = Number.POSITIVE_INFINITY;
  const cut = new Error("cut short");
  interceptWrites(() => {
    if (--writesLeft === 0) throw cut;
  });
  const { attempt } = Database.prototype;
  Database.prototype.attempt = function (change) {
    for (let at = 1; ; at++, cuts.count++) {
      writesLeft = at;
      const outcome = attempt.call(this, change);
      if (outcome.error !== cut) return outcome;
    }
  };
  return cuts;
}

/** No slice of time ends either, so each run makes the same commits. */
export function freezeDate() {
  vi.useFakeTimers({ toFake: ["Date", "performance"], now: Date.parse("2024-04-01") });
  onTestFinished(() => vi.useRealTimers());
}

/** Random, or counts of commits rather than of their content. */
const INCIDENTAL = ["event-source", "mask-key", "ontology-version"];

/** Every row of every table. */
export function contentsOf({ views }) {
  const rows = ([name, table]) => [name, [...table.entries()].filter(({ key }) => !INCIDENTAL.includes(key))];
  return Object.fromEntries(views.corpus.database.allTables().map(rows));
}

export function problemsOf({ views, settings }) {
  const { stages } = openViews(views.corpus.database, settings);
  return verify(views.corpus, partsOf(views.corpus, stages)).flatMap(({ examples }) => examples);
}

export function replayAll(monitor) {
  return replay(monitor.views.corpus.database, undefined, (stage, decision) => monitor.decide(stage, decision));
}
