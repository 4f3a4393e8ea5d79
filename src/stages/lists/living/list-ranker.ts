import { messageOf } from "../../../core/errors.js";
import type { Clock } from "../../../core/time.js";
import type { Transaction } from "../../../store/transaction.js";
import { itemKey } from "../../../text/lists/item.js";
import { type LikelyRevision, likelyRevisions } from "../finding/stored-pages.js";
import type { PageHead } from "../list-store.js";
import { quorumOf } from "../page-finder.js";
import { keysOf, type RankedItem, type Ranking, rankGraph } from "../ranking/ranking.js";
import type { ListsDeps } from "../view.js";
import { type ListWork, mapInTurns } from "../work.js";
import { LIST_STAGE, type ListId, type ListState, needsSearch, teachersOf, verdictsOf } from "./list-state.js";
import { Membership } from "./membership.js";
import { Mirror } from "./mirror.js";
import { learnStored, takeRevision } from "./reading.js";
import { surplusPages } from "./surplus-pages.js";
import type { WrapperLearner } from "./wrapper-learner.js";

const MAX_RANKED = 1000;
const MAX_HELPERS = 8;
/** The helpers are chosen in two steps, the second with the benefit of the first. */
const HELPERS_A_ROUND = 4;
const MAX_ROUNDS = 3;
/** A smaller change of a page's quality is not worth a write. */
const QUALITY_STEP = 0.01;

interface RankerParts {
  learner: WrapperLearner;
  work: ListWork;
  /** Gives the events their time. */
  clock: Clock;
}

/** Keeps one list's ranking and members in step with its stored pages. After a kill it goes on from those. */
export class ListRanker {
  readonly #mirror: Mirror;
  #failedAt: number | undefined;

  constructor(
    private readonly deps: ListsDeps,
    private readonly id: ListId,
    private readonly parts: RankerParts,
  ) {
    this.#mirror = new Mirror(deps.lists, id);
  }

  /** Whether the changes since the last ranking come to more than this share of the list's pages. */
  isBehind(share = 0): boolean {
    const state = this.#state;
    if (state.version === this.#failedAt) return false;
    return state.version - state.ranked > share * this.#mirror.heads.size || needsSearch(state);
  }

  /** Takes in all changes so far with one ranking. If it fails, it is tried again after the next change. */
  async catchUp(): Promise<void> {
    const { corpus } = this.deps;
    try {
      for (let round = 1; ; round++) {
        if (needsSearch(this.#state)) await this.#searchStore();
        const state = this.#state;
        await this.#mirror.refresh();
        const ranking = await rankGraph(
          this.#mirror.graph,
          { ...verdictsOf(state), members: this.#memberKeys() },
          this.parts.work.rank,
        );
        // Events wait for the last round, which may think better of an item.
        if (round < MAX_ROUNDS && this.#chooseHelpers(ranking)) continue;
        corpus.database.write((tx) => this.#commit(tx, ranking, state.version));
        break;
      }
    } catch (error) {
      this.#failedAt = this.#state.version;
      this.#reportFailure(`the list "${this.id[1]}"`, error);
    }
  }

  #reportFailure(what: string, error: unknown): void {
    const { corpus, logger } = this.deps;
    corpus.database.write((tx) => corpus.counters.add(tx, "failed", `stage-${LIST_STAGE}`));
    logger.error({ err: error }, `the ${LIST_STAGE} stage failed on ${what}: ${messageOf(error)}`);
  }

  get #state(): ListState {
    return this.deps.lists.state(this.id) as ListState;
  }

  #memberKeys(): Set<string> {
    return new Set(this.deps.lists.members(this.id).map(({ item }) => itemKey(item)));
  }

  /** The stage sees each document once, so a new teacher needs a look at those that have gone by. */
  async #searchStore(): Promise<void> {
    const { corpus, settings, lists } = this.deps;
    const { documents, database } = corpus;
    const { learner, work } = this.parts;
    const seeds = teachersOf(this.#state);
    const { settledThrough = 0 } = this.#state;
    // A page with one teacher is read for its sentences alone, which must not replace its mark-up.
    const isOpen = ({ document, revision, held }: LikelyRevision): boolean => {
      const head = lists.head(this.id, document);
      return head?.revision !== revision || (revision > settledThrough && (held > 1 || head.isProse === true));
    };
    const query = { seeds, quorum: quorumOf(seeds), limit: settings.lists.maxPages };
    const found = [...this.#changedUnseen(), ...likelyRevisions(corpus, query, learner.reached).filter(isOpen)];
    const learned = await mapInTurns(found, (seen) =>
      learnStored(this.deps, work, seen, seeds).catch((error) => this.#reportFailure(seen.url, error)),
    );
    database.write((tx) => {
      const position = corpus.journal.positionOf(LIST_STAGE);
      for (const [index, seen] of found.entries()) {
        const [current, wrappers] = [documents.get(seen.document)?.revision ?? 0, learned[index]];
        const isOvertaken = current !== seen.revision && current <= position;
        if (wrappers && !isOvertaken) takeRevision(tx, this.deps, this.id, seen, wrappers);
      }
      lists.putState(tx, this.id, { ...this.#state, searched: seeds.map(itemKey) });
    });
  }

  /** The new versions of the list's pages that came while it was paused. */
  #changedUnseen(): LikelyRevision[] {
    const { corpus, lists } = this.deps;
    return lists.heads(this.id).flatMap(({ document, revision }) => {
      const current = corpus.documents.get(document)?.revision ?? 0;
      const seen =
        current > revision && current <= corpus.journal.positionOf(LIST_STAGE) && corpus.journal.get(current);
      return seen ? { ...seen, held: Infinity } : [];
    });
  }

  #mayJoin(ranking: Ranking): (item: RankedItem) => boolean {
    const { settledThrough } = this.#state;
    const news = settledThrough ? ranking.keysSeenAfter(settledThrough) : undefined;
    return ({ item, confidence }) => confidence >= this.deps.settings.lists.enter && (news?.has(itemKey(item)) ?? true);
  }

  /** Takes on the best confident items as helpers while there is room, and says whether it did. */
  #chooseHelpers(ranking: Ranking): boolean {
    const { corpus } = this.deps;
    const state = this.#state;
    if (state.helpers.length >= MAX_HELPERS) return false;
    const known = new Set([...state.helpers, ...state.accepted, ...state.rejected].map(itemKey));
    const chosen = ranking
      .top(MAX_HELPERS, known)
      .filter(this.#mayJoin(ranking))
      .flatMap((one) => (keysOf(one).some((key) => known.has(key)) ? [] : [one.item]))
      .slice(0, Math.min(HELPERS_A_ROUND, MAX_HELPERS - state.helpers.length));
    if (chosen.length === 0) return false;
    corpus.database.write((tx) =>
      this.deps.lists.putState(tx, this.id, { ...state, helpers: [...state.helpers, ...chosen] }),
    );
    return true;
  }

  #commit(tx: Transaction, ranking: Ranking, version: number): void {
    const { settings, lists } = this.deps;
    const state = this.#state;
    const items = ranking.top(
      MAX_RANKED,
      new Set([...this.#memberKeys(), ...[...state.seeds, ...state.rejected, ...(state.split ?? [])].map(itemKey)]),
    );
    lists.putRanking(tx, this.id, items);
    new Membership(tx, this.deps, this.id, this.parts.clock()).follow(
      items,
      state,
      this.#mayJoin(ranking),
      settings.lists.leave,
    );
    const memberKeys = this.#memberKeys();
    const members = items.filter((one) => keysOf(one).some((key) => memberKeys.has(key)));
    const names = new Set(members.flatMap(keysOf));
    const helpers = state.helpers.filter((item) => names.has(itemKey(item)));
    lists.putState(tx, this.id, { ...state, helpers, ranked: version });
    this.#recordStandings(tx, ranking, new Set(members.flatMap(({ evidence }) => evidence.map(({ url }) => url))));
  }

  /** `cited` has the addresses of the members' best pages. */
  #recordStandings(tx: Transaction, ranking: Ranking, cited: Set<string>): void {
    const { settings, lists } = this.deps;
    const standings = ranking.standings();
    const wasRanked = ({ document, version }: PageHead): boolean =>
      this.#mirror.heads.get(document)?.version === version;
    const pages = lists.heads(this.id).filter(wasRanked);
    for (const page of pages) {
      const [quality, isCited] = [standings.get(page.url)?.quality ?? 0, cited.has(page.url)];
      if (isCited !== Boolean(page.isCited) || Math.abs(quality - page.quality) >= QUALITY_STEP) {
        lists.putHead(tx, this.id, { ...page, quality, isCited });
      }
    }
    // No member is to leave because its pages made room for others.
    const weightOf = ({ url }: PageHead): number => Number(cited.has(url)) + (standings.get(url)?.weight ?? 0);
    for (const { document } of surplusPages(pages, weightOf, settings.lists.maxPages))
      lists.removePage(tx, this.id, document);
  }
}
