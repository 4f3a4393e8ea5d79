import { termKey } from "../../../text/terms/key.js";
import { tagOfKey } from "../counts/lesson.js";
import type { Sample, Term } from "../counts/sample.js";
import { isBoilerplate, isPartOf } from "../counts/usage.js";
import { compareText } from "../label.js";
import type { FoundRules, Subject } from "./method.js";
import { reachOf } from "./reach.js";
import { type Candidate, searchRules, slotsOf } from "./rule-search.js";

/** How many terms are tried in a tag's rules, and in a learned label's. */
const TRIED_FOR_TAG = 60;
const TRIED_FOR_TERM = 24;
/** What a wrong item costs, where a right one gains 1. */
const TAG_ERROR_COST = 0.8;
const TERM_ERROR_COST = 1.5;
/** A term must gain this many items, and this much of the root of a tag's size or of a learned label's size. */
const TAG_LEAST_GAIN = 2;
const TAG_GAIN_SHARE = 0.15;
const TERM_LEAST_GAIN = 4;
const TERM_GAIN_SHARE = 0.05;
/** Rules made from fewer tagged items would be their accidents. */
const FEWEST_EXAMPLES = 3;
const NOTHING_FOUND: FoundRules = { alpha: [], beta: [], betaNeeded: 0 };
/** How many tagged items without a tag are enough to learn what it is not. */
const COUNTEREXAMPLES = 50;
/** Below 1, the choice of terms to try favours precision over recall. */
const RECALL_WEIGHT = 0.3;

/** The rules that best tell the items with a tag from the other tagged items. */
export function rulesOfTag(subject: Subject, recent: Sample, hysteresis: number): FoundRules {
  const { term: tag, sample } = subject;
  const size = tag.members.length;
  // Where nearly all tagged items have this tag, they cannot show which words are merely common. The other items can.
  const lacking = Math.max(0, Math.min(3 * size, COUNTEREXAMPLES) - (sample.size - size));
  const untagged = Math.max(1, recent.size - sample.size);
  const doubtOf = (term: Term): number =>
    (lacking * Math.max(0, (recent.term(term.key)?.members.length ?? 0) - term.members.length)) / untagged;
  const leastGain = Math.max(Math.min(TAG_LEAST_GAIN, size / 2), TAG_GAIN_SHARE * Math.sqrt(size));
  const candidates = candidatesOf(subject, neighboursOf(subject, TRIED_FOR_TAG), hysteresis * leastGain, doubtOf);
  const worth = worthOf(subject, TAG_ERROR_COST);
  const found = size < FEWEST_EXAMPLES ? NOTHING_FOUND : searchRules({ worth, candidates, leastGain });
  const named = namingTermOf(subject, recent, worth);
  const isUsed = [...found.alpha, ...found.beta].some(({ term }) => term.key === named?.key);
  return named && !isUsed ? { ...found, alpha: [{ term: named, stressed: true }, ...found.alpha] } : found;
}

/** A tag's own name stands for it from the first example on, unless the tagged items say otherwise. */
function namingTermOf({ label, sample }: Subject, recent: Sample, worth: Float64Array): Term | undefined {
  const key = termKey(label.formerly?.[0] ?? label.name) ?? "";
  const stressing = sample.term(key)?.stressing ?? [];
  return stressing.reduce((sum, { slot }) => sum + (worth[slot] ?? 0), 0) >= 0
    ? (sample.term(key) ?? recent.term(key))
    : undefined;
}

/**
 * An item that stresses a label's own term has the label. So has one with terms that are seldom seen without it, and one
 * that is on its subject in other words.
 */
export function rulesOfTerm(subject: Subject, hysteresis: number): FoundRules {
  const { term: own, sample } = subject;
  const reach = reachOf(subject);
  const terms = [...new Set([...neighboursOf(subject, TRIED_FOR_TERM), ...reach.terms])].filter(
    (term) => !isPartOf(own.key, term.key) && !isBoilerplate(term, sample),
  );
  const worth = worthOf(subject, TERM_ERROR_COST);
  for (const { slot, weight } of reach.items) worth[slot] = weight;
  // By the weight of its own items, so that a label keeps its rules, and with them its documents, while it fades.
  const leastGain = Math.max(TERM_LEAST_GAIN / own.members.length, TERM_GAIN_SHARE) * own.weight;
  const candidates = candidatesOf(subject, terms, hysteresis * leastGain, () => 0);
  const found = searchRules({ worth, candidates, leastGain });
  return { ...found, alpha: [{ term: own, stressed: true }, ...found.alpha] };
}

/** Each term as a mention and as a stressed one. What the rules have already gets a head start. */
function candidatesOf(
  { label }: Subject,
  terms: Term[],
  headStart: number,
  doubtOf: (term: Term) => number,
): Candidate[] {
  const inUse = new Map([...label.alpha, ...label.beta].map(({ key, stressed }) => [key, stressed]));
  return terms.flatMap((term) =>
    [false, true].map((stressed) => {
      const doubt = doubtOf(term) - (inUse.get(term.key) === stressed ? headStart : 0);
      return { term, stressed, slots: slotsOf({ term, stressed }), doubt };
    }),
  );
}

/** The terms that would best classify the subject's items on their own. */
function neighboursOf({ term: own, row, sample }: Subject, limit: number): Term[] {
  const scored: { term: Term; score: number }[] = [];
  for (const { term, both } of row) {
    const isTelling = both * sample.weight >= Math.min(2 * own.weight, (own.weight + sample.weight) / 2) * term.weight;
    if (isTelling && tagOfKey(term.key) === undefined)
      scored.push({ term, score: both / (term.weight + RECALL_WEIGHT * own.weight) });
  }
  scored.sort((a, b) => b.score - a.score || b.term.stressed - a.term.stressed || compareText(a.term.key, b.term.key));
  return scored.slice(0, limit).map(({ term }) => term);
}

function worthOf({ term, sample }: Subject, costOfError: number): Float64Array {
  const worth = new Float64Array(sample.slots);
  for (const { slot, weight } of sample.members) worth[slot] = -costOfError * weight;
  for (const { slot, weight } of term.members) worth[slot] = weight;
  return worth;
}
