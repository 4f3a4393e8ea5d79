import type { Token } from "../../terms/tokenize.js";
import { isCommonWord } from "../../terms/word-class.js";
import { nameKey } from "../item.js";
import { liesIn, placeOf } from "./places.js";
import { lowered, type Prose } from "./prose.js";
import {
  ARTICLES,
  COMPOUND_TITLE,
  DAYS,
  LEGAL_FORMS,
  PARTICLES,
  SHORT_TITLES,
  SHORTENED,
  TITLES,
} from "./vocabulary.js";

/** A name in running text. Its numbers are those of tokens. */
export interface Name {
  written: string;
  key: string;
  /** In characters. */
  offset: number;
  /** The name itself. */
  first: number;
  last: number;
  /** With what goes with it: "Sen." before, and "Inc." or "of Maine" after. */
  from: number;
  to: number;
}

/** A longer run of capitals is a headline. */
const MAX_WORDS = 5;
const WITHIN_A_NAME = /^(?: {1,2}|[-‐‑]| ?& ?)$/;
/** Those that are stop words too. */
const FIRST_NAMES = /^(?:will|may)$/;
const HOLDS_A_PORTFOLIO = /^(?:secretary|minister|chair(?:man|woman)?)$/;
const POSSESSIVE = /['’]s$/i;

/** The proper names of a text, in order. Those with the `known` keys stay whole, as Procter and Gamble does. */
export function properNames(prose: Prose, known?: ReadonlySet<string>): Name[] {
  const names: Name[] = [];
  for (let from = 0; from < prose.tokens.length; from++) {
    if (!opensAName(prose, from)) continue;
    const to = endOfRun(prose, from);
    const name = nameWithin(prose, from, to);
    const former = names.at(-1);
    const whole =
      known &&
      former &&
      name &&
      name.first - former.last <= 3 &&
      nameAt(prose, former.first, name.last, former.from, to);
    if (whole && known.has(whole.key)) names[names.length - 1] = whole;
    else if (former && locates(prose, former, from, name)) former.to = to;
    else if (name) {
      // "South Bend, Indiana, Mayor Pete Buttigieg" is one item too.
      if (former && name.from < name.first && isBeforeComma(prose, former, from) && placeOf(former.key))
        name.from = names.pop()?.from ?? from;
      else if (former && !known?.has(former.key) && opensAPortfolio(prose, former, name, names))
        name.from = names.pop()?.from ?? from;
      names.push(name);
    }
    from = to;
  }
  return names;
}

export function nameAt({ text, tokens }: Prose, first: number, last: number, from = first, to = last): Name {
  // A token may have an elided article before its word, and a possessive ending after it.
  const startOf = ({ start, end, word }: Token): number =>
    start + Math.max(0, text.slice(start, end).indexOf(word.written));
  const [offset, closing] = [startOf(tokens[first] as Token), tokens[last] as Token];
  const written = text.slice(offset, startOf(closing) + closing.word.written.length).replace(/\s+/g, " ");
  return { written, key: nameKey(written), offset, first, last, from, to };
}

export function hasCapital(token: Token | undefined): token is Token {
  return token !== undefined && token.word.letterCase !== "lower" && token.word.letterCase !== "none";
}

function opensAName(prose: Prose, at: number): boolean {
  const token = prose.tokens[at];
  if (!hasCapital(token)) return false;
  const word = lowered(token);
  return (
    token.isTerm ||
    SHORT_TITLES.has(word) ||
    (FIRST_NAMES.test(word) && token.gap === " " && hasCapital(prose.tokens[at + 1]))
  );
}

function endOfRun(prose: Prose, from: number): number {
  for (let last = from; ; ) {
    const next = nextWordOf(prose, from, last);
    if (next === undefined) return last;
    last = next;
  }
}

function nextWordOf(prose: Prose, from: number, last: number): number | undefined {
  const { tokens } = prose;
  const [token, gap] = [tokens[last] as Token, prose.before(last + 1)];
  const word = lowered(token);
  const isShortened = SHORT_TITLES.has(word) || SHORTENED.has(word) || word.length === 1;
  if (!WITHIN_A_NAME.test(gap) && !(isShortened && gap === ". ") && !(gap === ", " && isLegalForm(tokens[last + 1])))
    return;
  if (POSSESSIVE.test(prose.text.slice(token.start, token.end))) return undefined;
  // The full stop of "U.S." may end its sentence too.
  if (hasCapital(tokens[last + 1])) return word.endsWith(".") && !tokens[last + 1]?.isTerm ? undefined : last + 1;
  // COVID-19, Kim Jong-un
  if (gap === "-" && tokens[last + 1] && /^(?:\d+|\p{L}{2})$/u.test(lowered(tokens[last + 1]))) return last + 1;
  let next = last + 1;
  const isLink = (link: string): boolean => PARTICLES.has(link) || (link === "of" && isInstitution(prose, from, last));
  while (next <= last + 2 && !hasCapital(tokens[next]) && isLink(lowered(tokens[next]))) next += 1;
  return next > last + 1 && hasCapital(tokens[next]) && WITHIN_A_NAME.test(prose.before(next)) ? next : undefined;
}

/** Bank of America and University of Michigan, but not Todd Young of Indiana. */
function isInstitution({ tokens }: Prose, from: number, last: number): boolean {
  return tokens.slice(from, last + 1).every(({ word }) => isCommonWord(word.written));
}

/** Whether a run only says where the name before it is: "Susan Collins of Maine", "Portland, Oregon" or "Gary, Ind.,". */
function locates(prose: Prose, former: Name, from: number, name: Name | undefined): boolean {
  if (former.to === from - 2) return prose.before(from - 1) === " " && prose.tokens[from - 1]?.word.written === "of";
  if (!name || former.to > former.last || !isBeforeComma(prose, former, from)) return false;
  const isShortened = name.written.length <= 5 && prose.before(name.to + 1).startsWith(".,");
  return name.from === name.first && (isShortened ? placeOf(former.key) !== undefined : liesIn(former.key, name.key));
}

/** "Housing and Urban Development Secretary Cy Marl" is one person. After "Ada Bush", "Bush and Defense Secretary Marl" are two. */
function opensAPortfolio({ tokens }: Prose, former: Name, name: Name, earlier: Name[]): boolean {
  const word = lowered(tokens[former.last]);
  return (
    former.to === name.from - 2 &&
    lowered(tokens[name.from - 1]) === "and" &&
    name.first - name.from > 1 &&
    HOLDS_A_PORTFOLIO.test(lowered(tokens[name.first - 1])) &&
    former.last - former.from === Number(lowered(tokens[former.from]) === "former") &&
    isCommonWord(word) &&
    !earlier.some(({ key }) => key.endsWith(` ${word}`) && key !== `former ${word}`)
  );
}

function isBeforeComma(prose: Prose, former: Name, next: number): boolean {
  return former.to === next - 1 && /^\.?, $/.test(prose.before(next));
}

function isLegalForm(token: Token | undefined): boolean {
  return hasCapital(token) && LEGAL_FORMS.has(lowered(token).replaceAll(".", ""));
}

/** What is left of a run of capitals without titles and legal forms. */
function nameWithin(prose: Prose, from: number, to: number): Name | undefined {
  const { tokens } = prose;
  const legalForm = tokens.slice(from, to + 1).findIndex(isLegalForm);
  const last = legalForm < 0 ? to : from + legalForm - 1;
  let first = from;
  for (let at = from; at <= last; at++) if (isTitle(prose, at, last)) first = at + 1;
  if (first > last || last - first >= MAX_WORDS) return undefined;
  if (from === to && (lowered(tokens[from]).length === 1 || prose.owesCapitalToItsPlace(from))) return undefined;
  const name = nameAt(prose, first, last, from, to);
  // A possessive that owns nothing is part of the name: "Macy's, Kohl's and Gap".
  const { start, end } = tokens[last] as Token;
  const ownsNothing = prose.before(last + 1).startsWith(",") || lowered(tokens[last + 1]) === "and";
  const written = name.written + ((ownsNothing && POSSESSIVE.exec(prose.text.slice(start, end))?.[0]) || "");
  return written === name.written ? name : { ...name, written, key: nameKey(written) };
}

function isTitle({ tokens }: Prose, at: number, last: number): boolean {
  const word = lowered(tokens[at]);
  if (SHORT_TITLES.has(word)) return true;
  // But not the Sunday Times.
  if (DAYS.has(word)) return at < last && !ARTICLES.has(lowered(tokens[at - 1]));
  if (word === "general") return /^(?:attorney|secretary|surgeon|inspector|solicitor)$/.test(lowered(tokens[at - 1]));
  if (!TITLES.has(word) && !COMPOUND_TITLE.test(word)) return false;
  // Justice Kagan is Kagan, but the Justice Department is not "Department".
  return at === last ? lowered(tokens[at - 1]) !== "of" : at + 1 < last || !isCommonWord(lowered(tokens[last]));
}
