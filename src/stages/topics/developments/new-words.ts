import { type Account, opensWith, restatementOf } from "./account.js";
import type { News } from "./news.js";
import { newShareOf, noveltyOf } from "./novelty.js";
import { looksAhead } from "./turns.js";

/** News restates this share of its headline in one of its first sentences. Comment seldom does. */
const RESTATED = 0.5;
/**
 * The least number of new words in the headline, times the share of that sentence which is new. The bar is high soon
 * after an alert and for speculation, and low in the languages whose turns have no other way to be noticed.
 */
const BAR = { high: 2.2, usual: 1.5, low: 1 };
const WORDS_NAMED = 5;

/** A headline and opening that tell of something else than the alerts did. It serves any language, and stories joined wrongly. */
export function newWords(report: Account, told: Account[], isLater: boolean): News | undefined {
  const { passage, share: restated } = restatementOf(report);
  if (!passage || restated < RESTATED) return undefined;

  const keys = report.points.map(({ word }) => word.key);
  const fresh = keys.filter((key) => opensWith(report, key) && noveltyOf(key, told) > 0);
  const newWordCount = fresh.reduce((sum, key) => sum + noveltyOf(key, told), 0);
  const isNews = newWordCount * newShareOf(passage, report, told) >= barFor(report, isLater);
  return isNews ? { kind: "words", what: `it tells of ${quoted(report, fresh)}`, passage: passage.text } : undefined;
}

function barFor({ language, headline }: Account, isLater: boolean): number {
  if (!isLater) return BAR.high;
  if (language !== "en") return BAR.low;
  return looksAhead(headline) ? BAR.high : BAR.usual;
}

/** As the headline writes them, with neighbours kept together. */
function quoted({ headline, points }: Account, keys: string[]): string {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of points.filter(({ word }) => keys.includes(word.key))) {
    const last = runs.at(-1);
    if (last && start <= last.end + 1) last.end = end;
    else runs.push({ start, end });
  }
  return runs
    .slice(0, WORDS_NAMED)
    .map(({ start, end }) => `"${headline.slice(start, end)}"`)
    .join(", ");
}
