import type { CitedSentence } from "../brief.js";
import { type Candidate, candidatesIn, type ReportText } from "./candidates.js";
import { Consensus, T } from "./consensus.js";
import { headlineOf } from "./headline.js";

export const MOST_WORDS = 80;
export const U = {
  fewest: 6,
  openings: 4,
  cost: 0.03,
  overlap: 0.5,
  assume: 0.6,
  late: 0.1,
  openLate: 0.3,
  quote: 0.7,
  stay: 1.1,
  open: 0.5,
  r: 0.5,
};

export interface Summary {
  title: string;
  language: string;
  summary: CitedSentence[];
}

/** A summary as it grows. */
interface Draft {
  sentences: Candidate[];
  /** The terms and pairs of words in it. */
  said: Set<string>;
  words: number;
  worth: number;
}

/**
 * A headline, and whole sentences of at most 80 words in all that say what the reports' sources share.
 * Give no copies: a wire report would outvote the rest. Of reports that serve equally well, the last is taken.
 */
export function summarise(reports: ReportText[]): Summary {
  const language = commonest(reports.map((report) => report.language));
  const inLanguage = reports.filter((report) => [language, "und"].includes(report.language)).reverse();
  const read = new Map(inLanguage.map((report) => [report, candidatesIn(report)]));
  const consensus = new Consensus(read);
  const candidates = [...read.values()].flat().filter(({ words }) => words <= MOST_WORDS);
  const drafts = openingsAmong(candidates, consensus).map((draft) => complete(draft, candidates, consensus));
  const [best] = drafts.sort((a, b) => b.worth - a.worth);
  const summary = (best?.sentences ?? []).map(({ text, report }) => ({ text, url: report.url }));
  return { title: headlineOf(inLanguage, consensus), language, summary };
}

function commonest(languages: string[]): string {
  const known = languages.filter((language) => language !== "und");
  const count = (language: string): number => known.filter((other) => other === language).length;
  return known.toSorted((a, b) => count(b) - count(a))[0] ?? "und";
}

/** The few sentences that best say what happened to a reader who knows nothing yet. */
function openingsAmong(candidates: Candidate[], consensus: Consensus): Draft[] {
  const empty: Draft = { sentences: [], said: new Set(), words: 0, worth: 0 };
  const standing = candidates.filter((one) => !one.needsPrevious && one.words >= U.fewest);
  return (standing.length > 0 ? standing : candidates.filter(({ position }) => position === 0))
    .map((one) => ({ one, worth: gainOf(one, empty, consensus) / (1 + U.openLate * one.position) }))
    .sort((a, b) => b.worth / b.one.words ** U.r - a.worth / a.one.words ** U.r)
    .slice(0, U.openings)
    .map(({ one, worth }) => extended(empty, one, worth * (1 + U.open)));
}

/** Adds the sentence that says most for its length, for as long as one is worth its words. */
function complete(draft: Draft, candidates: Candidate[], consensus: Consensus): Draft {
  let best: { one: Candidate; gain: number; rate: number } | undefined;
  for (const one of candidates) {
    if (!mayFollow(one, draft)) continue;
    const gain = gainOf(one, draft, consensus);
    const rate = gain / one.words ** U.r;
    if (gain > U.cost * one.words && rate > (best?.rate ?? 0)) best = { one, gain, rate };
  }
  return best ? complete(extended(draft, best.one, best.gain), candidates, consensus) : draft;
}

function mayFollow(one: Candidate, { sentences, said, words }: Draft): boolean {
  if (one.words < U.fewest || words + one.words > MOST_WORDS) return false;
  if (one.needsPrevious && one.previous !== sentences.at(-1)) return false;
  if (sentences.some(({ report, position }) => report === one.report && position >= one.position)) return false;
  return [...one.terms].filter((term) => said.has(term)).length < U.overlap * one.terms.size;
}

function gainOf(one: Candidate, { said, sentences }: Draft, consensus: Consensus): number {
  const news = consensus.of(one.terms, said) + T.pair * consensus.of(one.pairs, said);
  const followsOn = one.previous !== undefined && one.previous === sentences.at(-1);
  const unknown = one.assumes.filter((key) => !said.has(key)).length;
  const isQuotation = /^["“„«「]/.test(one.text) || /[?？]["”]?$/.test(one.text);
  return (
    (news * U.assume ** unknown * (followsOn ? U.stay : 1) * (isQuotation ? U.quote : 1)) / (1 + U.late * one.position)
  );
}

function extended({ sentences, said, words, worth }: Draft, one: Candidate, gain: number): Draft {
  return {
    sentences: [...sentences, one],
    said: new Set([...said, ...one.terms, ...one.pairs]),
    words: words + one.words,
    worth: worth + gain - U.cost * one.words,
  };
}
