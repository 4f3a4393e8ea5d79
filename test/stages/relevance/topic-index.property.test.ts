import fc from "fast-check";
import { expect, test } from "vitest";
import { NEAR } from "../../../src/stages/relevance/view.js";
import { testMonitor } from "../../support/monitor.js";
import { newsroom } from "../topics/world.js";

/** For each stored document and topic: what there is to record, and whether the index gave the topic. */
function judgeAll({ views: { corpus, topics, topicIndex } }) {
  return [...corpus.documents.all()].flatMap((stored) => {
    const document = corpus.current(stored);
    const found = topicIndex.concerning(document);
    const isForeign = topicIndex.foreignTo(document);
    return topics().map((topic) => {
      const { isMatch, basis, unmarked, strength } = topic.relevanceOf(document);
      const isNear = unmarked.odds > unmarked.bar - NEAR;
      const kind = isMatch ? basis : unmarked.isMentioned ? "mention" : isNear ? "near" : undefined;
      // To lack a word is no lead.
      const isLostLead = strength > 0 && isForeign(topic) && !topic.settings.query.includes("OR NOT");
      return { kind, isLostLead, isFound: found.includes(topic), query: topic.settings.query, text: document.text };
    });
  });
}

const overlooked = (pairs) => pairs.filter(({ kind, isFound, isLostLead }) => (kind && !isFound) || isLostLead);
const shareSpared = (pairs) =>
  pairs.filter(({ isFound }) => !isFound).length / pairs.filter(({ kind }) => !kind).length;
const topicsOf = (list) => Object.fromEntries(list.map((topic, at) => [`t${at}`, topic]));

/** Words with other spellings, endings, compounds and synonyms, and stop words. */
const WORDS = {
  en: "otter otters ottoman health care healthcare health-care ice ICE icing the of who car automobile motor EU European Union",
  de: "Batterie Batterien Autobatterie Batteriefabrik München Muenchen Fabrik Zug der und Bahn Bahnhof",
  ko: "배터리 배터리가 배터리를 공장 공장에서 전기 자동차 자동차는",
  ja: "電池 工場 青空電池 電気 自動車 の 東京 大学",
};

function queryIn(words) {
  const word = fc.constantFrom(...words);
  const run = fc.array(word, { minLength: 2, maxLength: 3 }).map((some) => some.join(" "));
  return fc.letrec((tie) => ({
    leaf: fc.oneof(
      word,
      run,
      run.map((phrase) => `"${phrase}"`),
      word.map((one) => `title:${one}`),
      word.map((one) => `${one.slice(0, 4)}*`),
      fc.tuple(word, word).map(([a, b]) => `(${a} NEAR/2 ${b})`),
      fc.constantFrom("site:a.example", "site:eu.a.example/1", "lang:de"),
    ),
    query: fc.oneof(
      { maxDepth: 2 },
      tie("leaf"),
      fc
        .tuple(tie("query"), fc.constantFrom(" AND ", ", ", " NOT ", " OR NOT "), tie("query"))
        .map((all) => `(${all.join("")})`),
    ),
  })).query;
}

test.each(Object.keys(WORDS))("the index overlooks no query that a text in %s satisfies", async (language) => {
  const words = WORDS[language].split(" ");
  const text = (maxLength) =>
    fc
      .array(fc.constantFrom(...words), { minLength: 1, maxLength })
      .map((some) => some.join(language === "ja" ? "" : " "));
  const document = fc.record({
    host: fc.constantFrom("a.example", "eu.a.example", "b.example"),
    title: text(2),
    text: text(6),
    tags: fc.subarray(words.slice(0, 2)),
  });
  const terms = {
    synonyms: [
      ["car", "automobile", "motor car"],
      ["EU", "European Union"],
    ],
  };
  const { views } = await testMonitor({ terms });
  const canBeRead = (query) => {
    try {
      return Boolean(views.topicOf("trial", { query, examples: [] }));
    } catch {
      return false;
    }
  };
  const queries = fc.sample(queryIn(words), { seed: 1, numRuns: 120 }).filter(canBeRead);
  const monitor = await testMonitor({
    terms,
    topics: topicsOf(queries.map((query, at) => ({ query, match: at % 2 ? "mention" : "subject" }))),
  });
  const rows = fc.sample(document, { seed: 1, numRuns: 30 });
  await monitor.ingestRows(rows.map(({ host, ...row }, at) => ({ ...row, language, url: `https://${host}/${at}` })));

  const pairs = judgeAll(monitor);
  expect(overlooked(pairs)).toEqual([]);
  expect(pairs.filter(({ kind }) => kind).length).toBeGreaterThan(300);
  expect(shareSpared(pairs)).toBeGreaterThan(0.3);
});

test("the index follows what topics learn from matches, lists, examples and marks, and from undoing those", async () => {
  const write = newsroom(5);
  const subjects = ["flood", "market", "football", "theatre", "cellar"];
  const words = { flood: "flood", market: "stock exchange", football: "soccer", theatre: "Veltrane", cellar: "flood" };
  const article = fc
    .record({
      subject: fc.constantFrom(...subjects),
      times: fc.constantFrom(0, 1, 6, 6, 6, 6, 6, 6),
      isStray: fc.nat(9),
    })
    .map(({ subject, times, isStray }) => write(subject, { word: isStray === 0 ? "exchange" : words[subject], times }));
  const rows = fc.sample(article, { seed: 2, numRuns: 180 });
  const monitor = await testMonitor({
    topics: topicsOf([
      { query: "flood" },
      { query: "stock exchange" },
      { query: "soccer", threshold: 0.6 },
      { query: "soccer", threshold: 0.05 },
      { query: "opera", lists: { houses: ["Veltrane", "Korvath"] } },
      { query: "basement AND flood" },
      { query: "zeppelin" },
      { examples: [rows[0].url] },
    ]),
  });
  const mark = fc.record({ at: fc.nat(59), topic: fc.constantFrom("t0", "t2", "t6"), isWanted: fc.boolean() });
  const kinds = new Set();
  const check = () => {
    const pairs = judgeAll(monitor);
    expect(overlooked(pairs)).toEqual([]);
    expect(shareSpared(pairs)).toBeGreaterThan(0.5);
    for (const { kind } of pairs) kinds.add(kind);
  };
  for (const part of [0, 1, 2]) {
    const arrivals = rows.slice(60 * part, 60 * (part + 1));
    await monitor.ingestRows(arrivals);
    check();
    const marks = fc
      .sample(mark, { seed: part, numRuns: 6 })
      .map(({ at, ...one }) => ({ ...one, url: arrivals[at].url }));
    await monitor.markAll(
      marks.map(({ url, topic, isWanted }) => ({ url, topic, verdict: isWanted ? "relevant" : "not-relevant" })),
    );
    check();
    await monitor.unmark(marks[0].url, { topic: marks[0].topic });
    check();
  }
  const expected = ["query", "list", "vocabulary", "examples", "marks", "feedback", "mention", "near"];
  expect([...kinds]).toEqual(expect.arrayContaining(expected));
});
