import { type Item, itemKey } from "../../text/lists/item.js";
import { type Candidate, type PageFinder, quorumOf } from "./page-finder.js";
import { type ItemChoices, MentionGraph } from "./ranking/mention-graph.js";
import { keysOf, type Ranking, rankGraph } from "./ranking/ranking.js";
import { type ListWork, mapInTurns } from "./work.js";
import type { Wrapper, WrapperOptions } from "./wrappers/wrapper.js";

interface BootstrapOptions extends WrapperOptions {
  iterations: number;
  /** The most pages that one round reads. */
  pagesPerRound: number;
  /** The same number gives the same draws, and so the same list. */
  randomSeed: number;
  /** Ends the work before the next page. */
  signal?: AbortSignal;
}

const SEEDS_DRAWN = 3;

/**
 * Section 2.3. The first round expands the user's seeds. Each later one expands three of the seeds used so far
 * and the best item that has not been used yet, and all rounds add to one graph.
 */
export async function bootstrap(
  seeds: readonly Item[],
  findPages: PageFinder,
  work: ListWork,
  options: BootstrapOptions,
): Promise<Ranking> {
  const rounds = new Rounds(seeds, work, options);
  const random = seededRandom(options.randomSeed);
  const run = async (chosen: Item[], least: number): Promise<Ranking> => {
    const quorum = options.paper ? chosen.length : least;
    await rounds.learn(await findPages({ seeds: chosen, quorum, limit: options.pagesPerRound }), chosen);
    return rounds.rank();
  };
  let ranking = await run([...seeds], quorumOf(seeds));
  for (let round = 1; round < options.iterations; round++) {
    const usedKeys = new Set(rounds.used.map(itemKey));
    const next = ranking.top(round).find((one) => !keysOf(one).some((key) => usedKeys.has(key)));
    if (next === undefined) break;
    const drawn = draw(rounds.used, SEEDS_DRAWN, random);
    rounds.used.push(next.item);
    // Where several pages have the list in mark-up, the articles with one name of it would add only work.
    const isWellListed = next.evidence.filter(({ kind }) => !kind).length > 2;
    ranking = await run([...drawn, next.item], isWellListed ? 2 : quorumOf(seeds));
  }
  return ranking;
}

/** What the rounds have gathered: the paper's `used` and `stats`. */
class Rounds {
  readonly used: Item[];
  readonly #verdicts: ItemChoices;
  readonly #graph = new MentionGraph();
  /** For each page that was read, how many seeds had been used by then. */
  readonly #readWith = new Map<string, number>();
  /** The pages whose source was read, and not only their text. */
  readonly #readWhole = new Set<string>();
  #ranking: Ranking | undefined;

  constructor(
    seeds: readonly Item[],
    private readonly work: ListWork,
    private readonly options: BootstrapOptions,
  ) {
    this.used = [...seeds];
    this.#verdicts = { given: new Set(seeds.map(itemKey)), rejected: new Set() };
  }

  async learn(candidates: Candidate[], chosen: Item[]): Promise<void> {
    const { paper, wrapperType, minContext, signal } = this.options;
    const pages = paper ? candidates : candidates.filter((page) => this.#isWorthReading(page));
    const learned = await mapInTurns(pages, async ({ url, revision, held, source, text }) => {
      signal?.throwIfAborted();
      this.#readWith.set(url, this.used.length);
      if (paper || held > 1) this.#readWhole.add(url);
      const content = { source: this.#readWhole.has(url) ? source() : undefined, prose: paper ? undefined : text() };
      // The paper keeps the wrappers of every round. We learn a page from all used seeds, which supersedes them.
      const found = await this.work.learn(content, paper ? chosen : this.used, { paper, wrapperType, minContext });
      if (found.length === 0) return [];
      return { url, revision, wrappers: paper ? distinct([...this.#wrappersOf(url), ...found]) : found };
    });
    for (const page of learned.flat()) {
      this.#graph.set(page);
      this.#ranking = undefined;
    }
  }

  async rank(): Promise<Ranking> {
    this.#ranking ??= await rankGraph(this.#graph, this.#verdicts, this.work.rank, this.options.paper);
    return this.#ranking;
  }

  #wrappersOf(url: string): Wrapper[] {
    return this.#graph.page(url)?.wrappers ?? [];
  }

  /** A page is read again once the seeds have doubled, unless its wrappers foretold all the new ones. */
  #isWorthReading({ url, held }: Candidate): boolean {
    if (held > 1 && !this.#readWhole.has(url)) return true;
    const readWith = this.#readWith.get(url) ?? 0;
    if (this.used.length < 2 * readWith) return false;
    const fresh = this.used.slice(readWith).map(itemKey);
    return !this.#wrappersOf(url).some(({ mentions }) => fresh.every((key) => mentions.some((one) => one.key === key)));
  }
}

function distinct(wrappers: Wrapper[]): Wrapper[] {
  return [...new Map(wrappers.map((wrapper) => [wrapper.pattern, wrapper])).values()];
}

function draw<T>(items: readonly T[], count: number, random: () => number): T[] {
  const left = [...items];
  return Array.from({ length: Math.min(count, left.length) }).flatMap(() =>
    left.splice(Math.floor(random() * left.length), 1),
  );
}

/** A linear congruential generator, which is random enough for drawing seeds. */
function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
