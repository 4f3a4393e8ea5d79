import type { Token } from "../../../text/terms/tokenize.js";
import type { Account } from "./account.js";
import type { News } from "./news.js";

/** Outlets round, and a count creeps up by the hour. A figure within this factor of one that was told is that one. */
const ROUNDING = 1.25;
const YEAR = /^(?:19|20)\d\d$/;
/** A small number in a headline is as often a date or the length of a list. */
const SMALLEST_ALONE = 32;

/** A figure in headline and opening, well apart from those that were told: a toll that has risen, a sum that is now known. */
export function newFigure(report: Account, told: Account[], isLater: boolean): News | undefined {
  const headlined = told.flatMap(({ points }) => figuresAmong(points).map(({ word }) => Number(word.key)));
  const known = [...headlined, ...told.flatMap(({ opening }) => opening.flatMap(({ keys }) => [...keys].map(Number)))];
  for (const { word } of figuresAmong(report.points)) {
    const value = Number(word.key);
    const hasRisen = headlined.length > 0 && value > Math.max(...headlined);
    if (!hasRisen && !(isLater && value >= SMALLEST_ALONE)) continue;
    if (known.some((old) => value < old * ROUNDING && old < value * ROUNDING)) continue;
    if (told.some(({ terms }) => terms.has(word.key))) continue;
    const passage = report.opening.find(({ keys }) => keys.has(word.key));
    if (passage) return { kind: "figure", what: `the figure ${word.written}`, passage: passage.text };
  }
  return undefined;
}

/** The number in "COVID-19" is none. */
function figuresAmong(tokens: Token[]): Token[] {
  return tokens.filter(({ word, gap }) => gap !== "-" && Number(word.key) > 0 && !YEAR.test(word.written));
}
