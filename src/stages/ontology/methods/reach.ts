import { termKey } from "../../../text/terms/key.js";
import { isKindOf, nounOf, usualKindsOf } from "../../../text/terms/nouns.js";
import { isPhrase } from "../../../text/terms/term.js";
import { tagOfKey } from "../counts/lesson.js";
import type { Sample, SampledDocument, Term } from "../counts/sample.js";
import { overlaps, spellingOf, usageOf } from "../counts/usage.js";
import { compareText } from "../label.js";
import type { Subject } from "./method.js";

/** Of a word's many meanings, the items show the one in use: this share of a kind's have the label's term, well above chance. */
const KIND_SHARE = 0.1;
const KIND_LIFT = 3;
/** A word in this many times more items than the label's is no kind of it. */
const LARGEST_KIND = 1.5;
/** Even a mention of a kind counts if it has no more meanings than this. */
const FEW_MEANINGS = 2;
/** A word that a smaller share of its items stress describes its subject, which other texts then put in other words. */
const NAMING_SHARE = 0.53;
/** It takes this many items to show how a subject is written about, and that is told by this many terms. */
const FEWEST_ITEMS = 20;
const VOCABULARY = 40;
/** A subject reaches as far from its centre as this share of the items still have its term, and never past its own outliers. */
const LEAST_DENSITY = 0.18;
const OUTLIERS = 0.15;

/** Items that are on a label's subject, with its term or without, and the terms that may tell them. */
export interface Reach {
  items: SampledDocument[];
  terms: Term[];
}

/** A text on a person or a firm has the name. But one on fruit may say only "apples", and one on a lawsuit "sues". */
export function reachOf(subject: Subject): Reach {
  const { term: own, sample } = subject;
  if (usageOf(own).isName) return joined([]);
  const named = joined([...kindsOf(subject).map(reachOfKind), wordsOf(own, sample)]);
  const isDescriptive = !isPhrase(own.key) && own.stressed < NAMING_SHARE * own.weight;
  return isDescriptive && own.stressing.length >= FEWEST_ITEMS
    ? joined([named, lookalikesOf(subject, named.items)])
    : named;
}

function joined(all: Reach[]): Reach {
  return { items: all.flatMap(({ items }) => items), terms: all.flatMap(({ terms }) => terms) };
}

/** The terms that WordNet has as other words for the label, or for kinds of it. */
function kindsOf({ label, term: own, row, sample }: Subject): Term[] {
  const name = label.formerly?.[0] ?? label.name;
  if (nounOf(name).meanings === 0) return [];
  const least = Math.max(KIND_SHARE, (KIND_LIFT * own.weight) / sample.weight);
  const seenWith = row.flatMap(({ term, both }) =>
    both >= least * term.weight && term.titled > 0 && isKindOf(spellingOf(term), name) ? term : [],
  );
  // These need no evidence, and would have little: a text keeps to one of two synonyms.
  const usual = usualKindsOf(name).flatMap((word) => sample.term(termKey(word) ?? "") ?? []);
  const kinds = [...new Set([...seenWith, ...usual])].filter(
    (term) => term !== own && term.weight <= LARGEST_KIND * own.weight,
  );
  return kinds.sort((a, b) => compareText(a.key, b.key));
}

function reachOfKind(kind: Term): Reach {
  return { items: nounOf(spellingOf(kind)).meanings <= FEW_MEANINGS ? kind.members : kind.stressing, terms: [kind] };
}

/** A phrase is a term only where it is repeated, so an item with all its words may well have it once. */
function wordsOf({ key }: Term, sample: Sample): Reach {
  const words = isPhrase(key) ? key.split(" ").map((word) => sample.term(word)) : [];
  if (!words.every((word) => word !== undefined)) return joined([]);
  const [rarest] = words.toSorted((a, b) => a.members.length - b.members.length);
  return {
    items: rarest?.members.filter(({ terms }) => words.every((word) => terms.includes(word))) ?? [],
    terms: words,
  };
}

/** The items nearest to the centroid of the subject's own. `known` count as having its term. */
function lookalikesOf({ term: own, row, sample }: Subject, known: SampledDocument[]): Reach {
  const vocabulary = row
    .filter(({ term }) => tagOfKey(term.key) === undefined && !overlaps(term.key, own.key))
    .map(({ term, both }) => ({ term, both, idf: Math.log(sample.weight / term.weight) }))
    .sort((a, b) => b.both * b.idf - a.both * a.idf || compareText(a.term.key, b.term.key))
    .slice(0, VOCABULARY);
  const sums = new Float64Array(sample.slots);
  for (const { term, both, idf } of vocabulary) {
    for (const { slot } of term.members) sums[slot] = (sums[slot] as number) + both * idf * idf;
  }
  const likenessOf = ({ slot, terms }: SampledDocument): number => (sums[slot] as number) / Math.sqrt(terms.length);
  const least = Float64Array.from(own.stressing, likenessOf).sort()[
    Math.floor(OUTLIERS * own.stressing.length)
  ] as number;
  const ranked = sample.members
    .filter((item) => likenessOf(item) > least)
    .sort((a, b) => likenessOf(b) - likenessOf(a));

  const having = new Set([...own.members, ...known]);
  let [surplus, most, end] = [0, 0, 0];
  for (const [at, item] of ranked.entries()) {
    surplus += item.weight * (Number(having.has(item)) - LEAST_DENSITY);
    if (surplus > most) [most, end] = [surplus, at + 1];
  }
  return { items: ranked.slice(0, end), terms: vocabulary.map(({ term }) => term) };
}
