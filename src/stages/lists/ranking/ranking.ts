// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { type Item, itemKey } from "../../../text/lists/item.js";
import type { ProseKind } from "../wrappers/wrapper.js";
import { UNJUDGED } from "./layers.js";
import type { ItemChoices, MentionGraph, Snapshot } from "./mention-graph.js";
import type { RankRequest, RankResult } from "./rank.js";
import { type Sighting, spellingOf } from "./spelling.js";

/** One page's word for an item. */
export interface Evidence {
  url: string;
  /** The stored version of the page, if it is in the store. */
  revision?: number;
  /** The page's best wrapper that extracts the item. */
  wrapper: string;
  /** Where the item begins, in characters from the start of the page's source or, with `kind`, of its text. */
  offset: number;
  /** Set if running text has the item, and not mark-up. */
  kind?: ProseKind;
}

export interface RankedItem {
  item: Item;
  /** Its other names, if it has any. */
  aliases?: string[];
  /** The item's probability in the walk. */
  score: number;
  /** From 0 to 1: how well the pages bear the item out. Unlike the score, it compares across lists. */
  confidence: number;
  /** How many pages list it. */
  pages: number;
  /** The best of those pages, best first. */
  evidence: Evidence[];
}

/** The keys of all that an item is called. */
export function keysOf({ item, aliases = [] }: Pick<RankedItem, "item" | "aliases">): string[] {
  return [item, ...aliases].map(itemKey);
}

/** An item's own name goes before another's alias. */
export function byAnyKey(items: RankedItem[]): Map<string, RankedItem> {
  const aliased = items.flatMap((one) => keysOf(one).map((key): [string, RankedItem] => [key, one]));
  return new Map([...aliased, ...items.map((one): [string, RankedItem] => [itemKey(one.item), one])]);
}

/** How good a page's best wrapper is. Both figures run from 0 to 1. */
export interface PageQuality {
  /** Shared with the pages that have the very same wrapper and items. */
  quality: number;
  /** Its say in the ranking, which it also shares with the other pages of its site. */
  weight: number;
}

const MAX_EVIDENCE = 3;
/** What is left of the confidence of a name that nothing but one article's lines bear out: too little to join. */
const ONE_ARTICLE = 0.5;

function restsOnOneArticle(sightings: Sighting[]): boolean {
  const listings = sightings.filter(({ wrapper }) => wrapper.kind !== "context");
  return listings.length === 1 && listings[0]!.wrapper.isInArticle === true;
}

/** Walks the graph again from its last vector. `rank` does the arithmetic, perhaps on another thread. */
export async function rankGraph(
  graph: MentionGraph,
  verdicts: ItemChoices,
  rank: (request: RankRequest) => Promise<RankResult>,
  paper = false,
): Promise<Ranking> {
  const snapshot = graph.snapshot(verdicts, paper);
  const result = await rank({ layers: snapshot.layers, start: snapshot.start, paper });
  snapshot.remember(result.vector);
  return new Ranking(snapshot, result);
}

/** The outcome of one walk, read in the user's terms. */
export class Ranking {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly result: RankResult,
  ) {}

  /** The best items that the user has not judged, and those with the `wanted` keys whatever their rank; best first. */
  top(limit: number, wanted: ReadonlySet<string> = new Set()): RankedItem[] {
    const { mentions, layers } = this.snapshot;
    const scores = this.result.vector.subarray(this.result.vector.length - mentions.length);
    // Rounded, so that items with the same evidence stand in the same order however the walk got there.
    const rounded = Float32Array.from(scores);
    const open = rounded.filter((_, mention) => layers.verdicts[mention] === UNJUDGED).sort();
    const least = open.at(-limit) ?? 0;
    const isWanted = (mention: number): boolean => mentions[mention]!.some((key) => wanted.has(key));
    let places = limit;
    const best = mentions
      .map((_, mention) => mention)
      .filter((mention) => rounded[mention]! >= least || isWanted(mention))
      .sort((a, b) => rounded[b]! - rounded[a]! || (mentions[a]![0]! < mentions[b]![0]! ? -1 : 1))
      .filter((mention) => (layers.verdicts[mention] === UNJUDGED && places-- > 0) || isWanted(mention));
    const sightings = this.#sightings(best);
    return best.map((mention, position) => {
      const own = sightings[position]!;
      return {
        ...spellingOf(own, mentions[mention]!, wanted),
        score: scores[mention]!,
        confidence: this.result.confidence[mention]! * (restsOnOneArticle(own) ? ONE_ARTICLE : 1),
        pages: own.length,
        evidence: own.slice(0, MAX_EVIDENCE).map((sighting) => this.#evidence(sighting)),
      };
    });
  }

  /** The keys of the items that a page stored after this revision has, under all their names. */
  keysSeenAfter(revision: number): Set<string> {
    const { pages, mentions } = this.snapshot;
    const newer = pages.filter((page) => (page.revision ?? 0) > revision).flatMap(({ wrappers }) => wrappers);
    const seen = new Set(newer.flatMap((wrapper) => wrapper.mentions.map(({ key }) => key)));
    return new Set(mentions.filter((keys) => keys.some((key) => seen.has(key))).flat());
  }

  /** Whether any wrapper extracts the item, under any of its names. */
  has(item: Item): boolean {
    const key = itemKey(item);
    return this.snapshot.mentions.some((keys) => keys.includes(key));
  }

  /** Whether no page had a wrapper. */
  get isEmpty(): boolean {
    return this.snapshot.pages.length === 0;
  }

  /** By address. */
  standings(): Map<string, PageQuality> {
    const { wrapperStarts, copies } = this.snapshot.layers;
    const { quality, weights } = this.result;
    const unshared = quality.map((value, wrapper) => value / copies[wrapper]!);
    const best = (values: Float64Array, page: number): number =>
      Math.max(...values.subarray(wrapperStarts[page], wrapperStarts[page + 1]));
    return new Map(
      this.snapshot.pages.map(({ url }, page) => [url, { quality: best(unshared, page), weight: best(weights, page) }]),
    );
  }

  /** For each of these mentions, one sighting on every page that lists it, from the best wrapper down. */
  #sightings(wanted: number[]): Sighting[][] {
    const { pages, layers, mentions } = this.snapshot;
    const byPage = wanted.map(() => new Map<number, Sighting>());
    const byKey = new Map(wanted.flatMap((mention, at) => mentions[mention]!.map((key) => [key, byPage[at]!])));
    const wrappers = pages
      .flatMap(({ wrappers }, page) =>
        wrappers.map((wrapper, n) => ({
          page,
          wrapper,
          quality: this.result.quality[layers.wrapperStarts[page]! + n]!,
        })),
      )
      .sort((a, b) => b.quality - a.quality);
    for (const { page, wrapper } of wrappers) {
      for (const mention of wrapper.mentions) {
        const own = byKey.get(mention.key);
        if (own && !own.has(page)) own.set(page, { page, wrapper, mention });
      }
    }
    return byPage.map((own) => [...own.values()]);
  }

  #evidence({ page, wrapper: { pattern, kind }, mention }: Sighting): Evidence {
    const { url, revision } = this.snapshot.pages[page]!;
    return {
      url,
      ...(revision !== undefined && { revision }),
      wrapper: pattern,
      offset: mention.offset,
      ...(kind && { kind }),
    };
  }
}
