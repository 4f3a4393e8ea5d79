import { wordKeys } from "../../../text/terms/analyse-text.js";
import { wordLikeness } from "../../stories/view.js";
import { type Account, opensWith, restatementOf } from "./account.js";
import type { News } from "./news.js";
import { newShareOf, noveltyOf } from "./novelty.js";
import { looksAhead, withoutQuotations } from "./turns.js";

/** News restates this share of its headline in one of its first sentences. Comment seldom does. */
const RESTATED = 0.5;
/**
 * The least number of new words in the headline, times the share of that sentence which is new. The bar is high soon
 * after an alert and for speculation, and low in the languages whose turns have no other way to be noticed.
 */
const BAR = { high: 2.2, usual: 1.5, low: 1 };
/** Reports of one event are seldom less alike than this. */
const LOOSE = 0.25;
const PHRASES_NAMED = 3;

/** A headline and opening that tell of something else than the alerts did. It serves any language, and stories joined wrongly. */
export function newWords(report: Account, told: Account[], isLater: boolean): News | undefined {
  const { passage, share: restated } = restatementOf(report);
  if (!passage || restated < RESTATED) return undefined;

  // A quotation is in new words whether or not anything has happened.
  const keys = [...new Set(wordKeys(withoutQuotations(report.headline), report.language))];
  const fresh = keys.filter((key) => opensWith(report, key) && noveltyOf(key, told) > 0);
  const newWordCount = fresh.reduce((sum, key) => sum + noveltyOf(key, told), 0);
  const isNews = newWordCount * newShareOf(passage, report, told) >= barFor(report, isLater);
  return isNews ? { kind: "words", what: `it brings up ${quoted(report, fresh)}`, passage: passage.text } : undefined;
}

/** The story's first headline on the topic, in a report that joined it only loosely: the alerts were of another event. */
export function newSubject(report: Account, told: Account[], topicKeys: string[]): News | undefined {
  const namesTopic = ({ points }: Account): boolean => points.some(({ word }) => topicKeys.includes(word.key));
  const opensOnTopic = ({ opening }: Account): boolean => topicKeys.some((key) => opening[0]?.keys.has(key));
  const { passage, share } = restatementOf(report);
  if (!passage || share < RESTATED || !namesTopic(report) || told.some(namesTopic) || told.some(opensOnTopic))
    return undefined;
  if (told.some(({ revision }) => wordLikeness(revision, report.revision) > LOOSE)) return undefined;
  return { kind: "words", what: `it is about ${quoted(report, topicKeys)}`, passage: passage.text };
}

function barFor({ language, headline }: Account, isLater: boolean): number {
  if (!isLater) return BAR.high;
  if (language !== "en") return BAR.low;
  return looksAhead(headline) ? BAR.high : BAR.usual;
}

/** The weightiest of them as the headline writes them, with neighbours kept together. */
function quoted({ headline, points, terms }: Account, keys: string[]): string {
  const runs: { start: number; end: number; weight: number }[] = [];
  for (const { start, end, word } of points.filter(({ word }) => keys.includes(word.key))) {
    const before = start <= (runs.at(-1)?.end ?? Number.NEGATIVE_INFINITY) + 1 ? runs.pop() : undefined;
    runs.push({
      start: before?.start ?? start,
      end,
      weight: (before?.weight ?? 0) + (terms.get(word.key)?.weight ?? 0),
    });
  }
  const named = runs.toSorted((a, b) => b.weight - a.weight).slice(0, PHRASES_NAMED);
  const phrases = runs.filter((run) => named.includes(run)).map(({ start, end }) => `"${headline.slice(start, end)}"`);
  return new Intl.ListFormat("en-GB").format(phrases);
}
