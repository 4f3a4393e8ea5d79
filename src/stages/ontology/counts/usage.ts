import { isCommonWord } from "../../../text/terms/word-class.js";
import { compareText } from "../label.js";
import { IN_TEXT, IS_FRAGMENT, IS_NAME, type Lesson } from "./lesson.js";
import { addTo, type Sample, type SampledDocument, type Term } from "./sample.js";

/** How many of a term's latest items are asked. */
const SPELLING_VOTERS = 15;
const SITE_VOTERS = 40;
/** The share of a term's items that one site has, and of that site's items that have the term. */
const ONE_SITE = 0.75;
const MOST_PAGES = 0.7;
const CAPITAL_IN_LAST_WORD = /\p{Lu}\S*$/u;
const WEAK_VOTE = 0.05;
const PLURAL_SHARE = 0.4;
/** Several words in capitals are a headline, not an acronym. */
export const SHOUTED = /^(?=.*\p{Lu}{3})[^\p{Ll} ]+ [^\p{Ll}]+$/u;

export interface Usage {
  written: string;
  isName: boolean;
  isFragment: boolean;
}

/** How the term's latest items write it. A use inside a longer name says little of the term by itself. */
export function usageOf(term: Term): Usage {
  const voters = term.members.slice(-SPELLING_VOTERS);
  const votes = new Map<string, number>();
  let [names, fragments] = [0, 0];
  for (const { item, terms } of voters) {
    const at = terms.indexOf(term);
    const written = spellingIn(item, at) ?? term.key;
    const marks = item.marks[at] ?? 0;
    const isHeadline = marks & IS_NAME ? SHOUTED.test(written) : CAPITAL_IN_LAST_WORD.test(written);
    const vote = isHeadline || marks & IS_FRAGMENT || !(marks & IN_TEXT) ? WEAK_VOTE : 1;
    addTo(votes, written, vote);
    names += marks & IS_NAME ? vote : -vote;
    if (marks & IS_FRAGMENT) fragments++;
  }
  const ranked = [...votes].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  const [[usual, most] = [term.key, 0]] = ranked;
  // A subject is "vaccines" rather than "vaccine", where texts count them.
  const isPlural = ([other, count]: [string, number]): boolean =>
    count >= PLURAL_SHARE * most && [`${usual}s`, `${usual}es`].includes(other);
  const written = (names > 0 ? undefined : ranked.find(isPlural)?.[0]) ?? usual;
  // A name that is also an ordinary word, such as "Union", must stand alone more often to be a subject.
  const mostFragments = names > 0 && isCommonWord(written) ? 0.3 : 0.65;
  return { written, isName: names > 0, isFragment: fragments > mostFragments * voters.length };
}

/** How the term's latest item writes it: cheaper than its usual spelling. */
export function spellingOf(term: Term): string {
  const { item, terms } = term.members.at(-1) as SampledDocument;
  return spellingIn(item, terms.indexOf(term)) ?? term.key;
}

function spellingIn({ spellings }: Pick<Lesson, "spellings">, place: number): string | undefined {
  let start = 0;
  for (let line = 0; line < place; line++) {
    start = spellings.indexOf("\n", start) + 1;
    if (start === 0) return undefined;
  }
  const end = spellings.indexOf("\n", start);
  return spellings.slice(start, end < 0 ? undefined : end);
}

/** A term that one site has on most of its pages, and others hardly have, tells the site and not a subject. */
export function isBoilerplate(term: Term, sample: Sample): boolean {
  const voters = term.members.slice(-SITE_VOTERS);
  const sites = new Map<string, number>();
  for (const { item } of voters) addTo(sites, item.site, 1 / voters.length);
  return [...sites].some(
    ([site, share]) => share >= ONE_SITE && share * term.weight >= MOST_PAGES * sample.weightOfSite(site),
  );
}

/** A phrase and a part of it are one piece of evidence, not two. */
export function overlaps(a: string, b: string): boolean {
  return a === b || isPartOf(a, b) || isPartOf(b, a);
}

export function isPartOf(part: string, whole: string): boolean {
  return part.length < whole.length && whole.includes(part) && ` ${whole} `.includes(` ${part} `);
}
