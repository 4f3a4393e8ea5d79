import { halvesOf, type Item, itemKey } from "../../../text/lists/item.js";
import { countSeeds } from "./context-trie.js";
import { bracketed, type Match } from "./extract.js";
import { followsSentences, withoutLayout } from "./in-sentences.js";
import { instanceGroups, type SeedSpans } from "./instances.js";
import { atWordEdges, nearest, withEnds } from "./loosen.js";
import { type Bracket, maximalContexts } from "./maximal.js";
import { MentionReader, plausibleNameOr } from "./mentions.js";
import { wordOccurrences } from "./occurrences.js";
import { mayFillCell, Outline } from "./outline.js";
import { againstColumns, withRegion } from "./overreach.js";
import {
  type Contexts,
  firmnessOf,
  isAllowed,
  MAX_CONTEXT,
  MAX_MIDDLE,
  patternOf,
  type Wrapper,
  type WrapperOptions,
} from "./wrapper.js";

/** In cells. */
const [MAX_OUTLINE_CONTEXT, MAX_OUTLINE_MIDDLE] = [24, 60];
/** For each quorum. */
const MAX_BRACKETS = 4;
const MAX_WRAPPERS = 6;
/** A wrapper that shares this much of its items with a better one on its page adds only work. */
const SAME_LIST = 0.9;
/** Beyond this length, a longer context is no better a sign. */
const TELLING_CONTEXT = 20;
/** Text that runs over a tag, as from one row into the next, is no name. */
const TAG_EDGE = /[<>]/;

interface Proposal {
  contexts: Contexts;
  /** It names one place in a row of the outline. */
  isColumn?: boolean;
  extract(): Match[];
}

/**
 * Maximal wrappers of the page's characters and of its outline, each also in a looser form, since two seeds often
 * share more context than the whole list does. Which form is right is left to the ranking, which sees all pages.
 */
export function improvedWrappers(page: string, seeds: readonly Item[], options: WrapperOptions): Wrapper[] {
  // One character for another, so that the offsets hold.
  const source = page.includes("\r") ? page.replace(/\r(?!\n)/g, "\n") : page;
  const spans = seeds.map((seed) => halvesOf(seed).map((name) => wordOccurrences(source, name))).filter(isPresent);
  if (spans.length < 2) return [];
  const reader = new MentionReader(source, plausibleNameOr(seeds.flatMap(halvesOf)));
  const seedKeys = new Set(seeds.map(itemKey));
  const learned = [fromCharacters(source, spans), fromOutline(source, spans)]
    .flatMap((proposals) => [...new Map(proposals.map((proposal) => [patternOf(proposal.contexts), proposal]))])
    .filter(([, { contexts }]) => isAllowed(contexts, options))
    .map(([pattern, { contexts, isColumn, extract }]) => ({
      isColumn,
      wrapper: {
        pattern,
        firmness: isColumn ? 1 : firmnessOf(contexts),
        mentions: reader.read(extract(), contexts.reversed),
      },
    }))
    .filter(({ wrapper }) => !followsSentences(source, wrapper, seedKeys))
    .flatMap(({ isColumn, wrapper }) =>
      withoutLayout(source, wrapper, seedKeys).map((one) => ({ isColumn, wrapper: one })),
    );
  const columns = learned.flatMap(({ isColumn, wrapper }) => (isColumn ? wrapper : []));
  const wrappers = learned.flatMap(({ wrapper }) =>
    withRegion(source, againstColumns(wrapper, columns, seedKeys), seedKeys),
  );
  return mostTelling(wrappers, seedKeys);
}

function fromCharacters(source: string, spans: SeedSpans[]): Proposal[] {
  return bestBrackets(source, spans, MAX_MIDDLE, MAX_CONTEXT)
    .map(atWordEdges)
    .flatMap((contexts) => [contexts, nearest(contexts)])
    .filter(({ left, right }) => /[^ ]/.test(left + right))
    .map((contexts) => ({
      contexts,
      extract: (): Match[] => {
        const matches = bracketed(source, contexts, TAG_EDGE);
        return contexts.middle === undefined ? withEnds(source, contexts, matches) : matches;
      },
    }));
}

function fromOutline(source: string, spans: SeedSpans[]): Proposal[] {
  const likely = spans
    .map((halves) => halves.map((half) => half.filter((span) => mayFillCell(source, span))))
    .filter(isPresent);
  if (likely.length < 2) return [];
  const outline = new Outline(source);
  const cells = likely.map((halves) => halves.map((half) => outline.cellsOf(half))).filter(isPresent);
  const propose = (contexts: Contexts): Proposal => ({
    contexts: outline.spelled(contexts),
    isColumn: outline.isColumn(contexts),
    extract: (): Match[] => outline.bracketed(contexts),
  });
  return bestBrackets(outline.symbols, cells, MAX_OUTLINE_MIDDLE, MAX_OUTLINE_CONTEXT)
    .flatMap((contexts) => [outline.withinRow(contexts), contexts])
    .map(propose);
}

function isPresent(halves: SeedSpans): boolean {
  return halves.every((spans) => spans.length > 0);
}

/** A list need not hold every seed that stands on its page, so half of them make a quorum too. */
function bestBrackets(text: string, spans: SeedSpans[], maxMiddle: number, maxDepth: number): Bracket[] {
  const groups = instanceGroups(text, spans, maxMiddle);
  const most = groups.reduce((count, group) => Math.max(count, countSeeds(group.instances)), 0);
  const quorums = new Set([most, Math.ceil(most / 2)].map((quorum) => Math.max(2, quorum)));
  const length = ({ left, right }: Bracket): number =>
    Math.min(left.length, TELLING_CONTEXT) * Math.min(right.length, TELLING_CONTEXT);
  return [...quorums].flatMap((quorum) =>
    groups
      .flatMap((group) => maximalContexts(text, group, { quorum, maxDepth }))
      .sort((a, b) => length(b) - length(a))
      .slice(0, MAX_BRACKETS),
  );
}

/** Those with the most seeds among the fewest items, less the ones that only repeat a part of another. */
function mostTelling(wrappers: Wrapper[], seedKeys: Set<string>): Wrapper[] {
  const lists = wrappers
    .map((wrapper) => ({
      wrapper,
      size: wrapper.mentions.length,
      seeds: wrapper.mentions.filter(({ key }) => seedKeys.has(key)).length,
    }))
    .filter(({ seeds, size }) => seeds >= 2 && size > 2)
    .sort((a, b) => b.wrapper.firmness - a.wrapper.firmness || b.size - a.size);
  const kept: ((typeof lists)[number] & { keys: Set<string> })[] = [];
  for (const list of lists) {
    const { mentions } = list.wrapper;
    if (kept.some(({ keys }) => list.size >= SAME_LIST * keys.size && mentions.every(({ key }) => keys.has(key))))
      continue;
    kept.push({ ...list, keys: new Set(mentions.map(({ key }) => key)) });
  }
  return kept
    .sort((a, b) => b.seeds - a.seeds || b.wrapper.firmness - a.wrapper.firmness || a.size - b.size)
    .slice(0, MAX_WRAPPERS)
    .map(({ wrapper }) => wrapper);
}
