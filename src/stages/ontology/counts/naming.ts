import { nounOf } from "../../../text/terms/nouns.js";
import { isPhrase } from "../../../text/terms/term.js";
import { isCommonWord, wordClassOf } from "../../../text/terms/word-class.js";
import { compareText } from "../label.js";
import type { Pair, Sample, Term } from "./sample.js";
import { isPartOf, SHOUTED, type Usage, usageOf } from "./usage.js";
import { wholeNameOf } from "./whole-name.js";

/** A name is called by the phrase that this share of its items have. */
const USUAL_PHRASE = 0.55;
/** How many of a term's latest texts are read for its whole name. */
const TEXTS_READ = 10;
/** The share of its mentions that must be headlines, for an ordinary word of one meaning. It grows with their root. */
const HEADLINE_SHARE = 0.06;
/** The same for a word that names a role or a message. */
const INCIDENTAL_HEADLINE_SHARE = 0.28;
/** A word of this many meanings is a side of a larger subject if this share of its items have that. */
const SEVERAL_MEANINGS = 3;
const SIDE_OF_ANOTHER = 0.55;
/** A name with this many meanings is a part of many others. */
const MANY_MEANINGS = 11;
const VERB_SHARE = 0.3;
/** A number, a single letter or a prefix such as "ex". */
const SCRAP = /^[\d.,]+(st|nd|rd|th)?( |$)|^[\p{Lu}\p{Ll}]$|^\p{Ll}{2}$/u;
/** A name and a common word, as in "Floyd death", are how a headline abbreviates. */
const HEADLINESE = /^\p{Lu}\S* (.* )?\p{Ll}+$/u;
/** A phrase ends after three words, so in "death of George" the name is cut short. */
const OF_A_NAME = /^\p{Ll}+ of \p{Lu}/u;

export type TextOf = (revision: number) => string;

/** A term, with the row and the weight of some or all of its items. */
export interface Evidence {
  term: Term;
  row: Pair[];
  weight: number;
}

/** What to call the term as a subject: "George Floyd" for "Floyd". Undefined for a verb, an adjective or an everyday word. */
export function subjectNameOf(evidence: Evidence, sample: Sample, textOf: TextOf): string | undefined {
  const usage = subjectUsageOf(evidence, sample);
  if (!usage) return undefined;
  const texts = evidence.term.stressing.slice(-TEXTS_READ).map(({ item }) => textOf(item.revision));
  if (!usage.isName) return isUsedAsVerb(usage.written, texts) ? undefined : usage.written;
  const name = wholeNameOf(usage.written, texts);
  return name === usage.written && isPartOfManyNames(name) ? undefined : name;
}

/** A word that the dictionary lacks is a verb if an article often follows it. */
function isUsedAsVerb(word: string, texts: string[]): boolean {
  if (wordClassOf(word) !== "unknown" || isPhrase(word)) return false;
  const sequels = texts.flatMap((text) => text.split(`${word} `).slice(1));
  return sequels.filter((sequel) => /^(the|an?) /.test(sequel)).length > VERB_SHARE * sequels.length;
}

/** "King" or "Johnson" alone does not say who is meant. */
function isPartOfManyNames(name: string): boolean {
  const { meanings, isRole } = nounOf(name);
  return (isRole || meanings >= MANY_MEANINGS) && /^\p{Lu}\p{Ll}+$/u.test(name);
}

/** The same, short of reading any text: enough to tell whether the term has a name. */
export function subjectUsageOf(evidence: Evidence, sample: Sample): Usage | undefined {
  const own = usageOf(evidence.term);
  const isAmbiguous = own.isName && isCommonWord(own.written) && nounOf(own.written).meanings >= MANY_MEANINGS;
  if (isAmbiguous || wholePhraseOf(own, evidence)) return undefined;
  if (!own.isName) {
    const isTelling =
      !isEveryday(own.written.toLowerCase(), evidence, sample, 1) && !isIncidental(own.written, evidence.term, sample);
    return isTelling && readsAsSubject(own) ? own : undefined;
  }
  // A name that hardly stands alone is called by the shortest one that it is a part of.
  return [own, ...phrasesOf(evidence, USUAL_PHRASE).map(usageOf)].find(readsAsSubject);
}

/** The phrase that an ordinary word's headlines mostly mean. "House" means more than "White House" does, and cannot stand for it. */
function wholePhraseOf({ written }: Usage, evidence: Evidence): Term | undefined {
  if (!isCommonWord(written)) return undefined;
  const isWhole = (phrase: Term): boolean =>
    phrase.titled >= evidence.term.titled / 2 && readsAsSubject(usageOf(phrase));
  return phrasesOf(evidence, USUAL_PHRASE / 2).find(isWhole);
}

/** Whether it is an ordinary word that says too little by itself. `slack` lowers what is asked of it. */
export function isEveryday(written: string, { term, row, weight }: Evidence, sample: Sample, slack: number): boolean {
  if (!/^[\p{Ll}-]+$/u.test(written)) return false;
  const { meanings } = nounOf(written);
  const share = sample.headlineShareOf(term);
  if (share < slack * HEADLINE_SHARE * Math.sqrt(meanings)) return true;
  const isLarger = (other: Term): boolean => other.titled > 2 * term.titled && sample.headlineShareOf(other) > share;
  return (
    meanings >= SEVERAL_MEANINGS &&
    row.some((pair) => slack * pair.both >= SIDE_OF_ANOTHER * weight && isLarger(pair.term))
  );
}

/** Words such as "officers" and "memo" mostly tell who acts in a story and by what means, and not what it is about. */
function isIncidental(written: string, term: Term, sample: Sample): boolean {
  const last = written.slice(written.lastIndexOf(" ") + 1);
  const { isRole, isMessage } = nounOf(last);
  // "Foreign students" are a subject, and "young man" is someone in a report.
  if (last !== written) return isRole && !last.endsWith("s");
  return (isRole || isMessage) && sample.headlineShareOf(term) < INCIDENTAL_HEADLINE_SHARE;
}

/** The phrases with the term in them that this share of its items have, the shortest first. */
function phrasesOf({ term: own, row, weight }: Evidence, share: number): Term[] {
  const phrases = row.flatMap(({ term, both }) => (both >= share * weight && isPartOf(own.key, term.key) ? term : []));
  return phrases.sort((a, b) => a.key.length - b.key.length || compareText(a.key, b.key));
}

function readsAsSubject({ written, isName, isFragment }: Usage): boolean {
  const [first, ...rest] = written.split(/[ -]/).map(wordClassOf);
  const last = rest.at(-1) ?? first;
  if (isFragment || SHOUTED.test(written) || SCRAP.test(written)) return false;
  if (rest.length === 0 && (last === "vague" || (last === "ambiguous" && !isName))) return false;
  if (isName) return last !== "adjective";
  if (HEADLINESE.test(written) || OF_A_NAME.test(written)) return false;
  return last !== "verb" && last !== "adjective" && first !== "verb" && first !== "vague";
}
