import { isDeepStrictEqual } from "node:util";
import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { halvesOf, type Item, itemKey } from "../../text/lists/item.js";
import type { ListId, ListState } from "./living/list-state.js";
import type { WrappedPage } from "./ranking/mention-graph.js";
import type { RankedItem } from "./ranking/ranking.js";
import { rankingTap, wrapperTap } from "./taps.js";

export interface Member {
  item: Item;
  status: "accepted" | "confident";
  /** When it joined. */
  since: number;
  /** It was no member when it was accepted, and is none again if that is taken back. */
  isBroughtIn?: true;
}

/** An item that was on the list. */
export interface FormerMember extends Member {
  /** When it left. */
  until: number;
  /** It was rejected, and is a member again if that is taken back. */
  isByUser?: true;
}

/** The other names of a seed or member. */
export type Aliases = [key: string, names: string[]];

export interface ListName {
  name: string;
  list: string;
  status: "seed" | Member["status"];
  /** Set if this is another name of that member. */
  aliasOf?: string;
}

/** What is known of a list's page without reading its wrappers. */
export interface PageHead {
  document: number;
  revision: number;
  url: string;
  /** The list's version when the wrappers were learned. */
  version: number;
  /** How many mentions its wrappers have. */
  size: number;
  /** See `Standing`. It is 0 until the page has been ranked. */
  quality: number;
  /** All its wrappers are of running text. */
  isProse?: true;
  /** It is among the best pages of a member. */
  isCited?: boolean;
  /** Set while something else stands in the page's place: when its wrappers stop counting. */
  lapsesAt?: number;
}

/** The quality from which a page does much for a list's members. */
const BEARING_QUALITY = 0.1;

/** Whether the list needs the page, which is then kept and revisited. */
export function bearsOut(head: PageHead | undefined): head is PageHead {
  return head !== undefined && (head.quality >= BEARING_QUALITY || head.isCited === true);
}

const MAX_FORMER_MEMBERS = 1000;

type PageKey = [...ListId, document: number];

/** The living lists: their pages and wrappers, their last ranking and their members. */
export class ListStore {
  readonly #states: Table<ListId, ListState>;
  readonly #members: Table<ListId, Member[]>;
  readonly #former: LongValues<ListId, FormerMember[]>;
  readonly #aliases: LongValues<ListId, Aliases[]>;
  readonly #rankings: LongValues<ListId, RankedItem[]>;
  readonly #heads: Table<PageKey, PageHead>;
  readonly #pages: Table<PageKey, WrappedPage>;
  readonly #meta: Table<"list-names-edition", number>;
  #names = { edition: "", byTopic: new Map<string, ListName[]>() };

  constructor(private readonly database: Database) {
    this.#states = database.table("list-states");
    this.#members = database.table("list-members");
    this.#former = database.longValues("list-former-members");
    this.#aliases = database.longValues("list-aliases");
    this.#rankings = database.longValues("list-rankings");
    this.#heads = database.table("list-page-heads");
    this.#pages = database.table("list-pages");
    this.#meta = database.table("meta");
  }

  ids(topic?: string): ListId[] {
    return [...this.#states.keys(topic === undefined ? {} : { prefix: [topic] })];
  }

  state(id: ListId): ListState | undefined {
    return this.#states.get(id);
  }

  putState(tx: Transaction, id: ListId, state: ListState): void {
    const former = this.state(id);
    if (former?.basis !== state.basis || former.isPaused !== state.isPaused) this.#outdateNames(tx);
    this.#states.put(tx, id, state);
  }

  /** Without the seeds. */
  members(id: ListId): Member[] {
    return this.#members.get(id) ?? [];
  }

  putMembers(tx: Transaction, id: ListId, members: Member[]): void {
    this.#members.put(tx, id, members);
    this.#outdateNames(tx);
  }

  /** The latest to leave come first. */
  formerMembers(id: ListId): FormerMember[] {
    return this.#former.get(id) ?? [];
  }

  putFormerMembers(tx: Transaction, id: ListId, former: FormerMember[]): void {
    this.#former.put(tx, id, former.slice(0, MAX_FORMER_MEMBERS));
  }

  /** By the key of a seed or member. */
  aliases(id: ListId): Map<string, string[]> {
    return new Map(this.#aliases.get(id));
  }

  putAliases(tx: Transaction, id: ListId, aliases: Aliases[]): void {
    if (isDeepStrictEqual(aliases, this.#aliases.get(id) ?? [])) return;
    this.#aliases.put(tx, id, aliases);
    this.#outdateNames(tx);
  }

  ranking(id: ListId): RankedItem[] {
    return this.#rankings.get(id) ?? [];
  }

  putRanking(tx: Transaction, id: ListId, ranking: RankedItem[]): void {
    this.#rankings.put(tx, id, ranking);
    rankingTap.publishOnCommit(tx, this.database, () => ({ topic: id[0], list: id[1], items: ranking }));
  }

  /** Changes whenever the names on any list may have. */
  get namesEdition(): string {
    return `${this.database.rollbacks} ${this.#meta.get("list-names-edition") ?? 0}`;
  }

  /** The names on a topic's lists with their aliases, and of a pair its first half. It is the same array until they change. */
  namesOf(topic: string): readonly ListName[] {
    const edition = this.namesEdition;
    if (edition !== this.#names.edition) this.#names = { edition, byTopic: new Map() };
    const names = this.#names.byTopic.get(topic) ?? this.ids(topic).flatMap((id) => this.#namesOn(id));
    this.#names.byTopic.set(topic, names);
    return names;
  }

  heads(id: ListId): PageHead[] {
    return this.#heads.values({ prefix: id });
  }

  head(id: ListId, document: number): PageHead | undefined {
    return this.#heads.get([...id, document]);
  }

  /** What the document is to the lists that need it, of those in the config. */
  bearing(document: number): { id: ListId; head: PageHead }[] {
    return this.ids().flatMap((id) => {
      const head = this.head(id, document);
      return bearsOut(head) && !this.state(id)?.isPaused ? { id, head } : [];
    });
  }

  putHead(tx: Transaction, id: ListId, head: PageHead): void {
    this.#heads.put(tx, [...id, head.document], head);
  }

  page(id: ListId, document: number): WrappedPage | undefined {
    return this.#pages.get([...id, document]);
  }

  /** The page's wrappers take the place of those that its document had, and the list is due to be ranked. */
  putPage(tx: Transaction, id: ListId, document: number, page: Required<WrappedPage>): void {
    const { url, revision, wrappers } = page;
    const former = this.head(id, document);
    if (wrappers.length === 0) {
      if (this.removePage(tx, id, document)) this.#advance(tx, id);
      return;
    }
    const size = wrappers.reduce((sum, { mentions }) => sum + mentions.length, 0);
    const { quality = 0, isCited } = former ?? {};
    const head = { document, revision, url, version: this.#advance(tx, id), size, quality, isCited };
    this.putHead(tx, id, wrappers.every(({ kind }) => kind) ? { ...head, isProse: true } : head);
    this.#pages.put(tx, [...id, document], page);
    wrapperTap.publishOnCommit(tx, this.database, () => ({
      topic: id[0],
      list: id[1],
      url,
      wrappers: wrappers.map(({ pattern, mentions }) => ({ pattern, items: mentions.map(({ item }) => item) })),
    }));
  }

  removePage(tx: Transaction, id: ListId, document: number): boolean {
    return this.#heads.remove(tx, [...id, document]) && this.#pages.remove(tx, [...id, document]);
  }

  forget(tx: Transaction, document: number): void {
    for (const id of this.ids()) if (this.removePage(tx, id, document)) this.#advance(tx, id);
  }

  #advance(tx: Transaction, id: ListId): number {
    const state = this.state(id) as ListState;
    this.#states.put(tx, id, { ...state, version: state.version + 1 });
    return state.version + 1;
  }

  #outdateNames(tx: Transaction): void {
    this.#meta.put(tx, "list-names-edition", (this.#meta.get("list-names-edition") ?? 0) + 1);
  }

  #namesOn(id: ListId): ListName[] {
    const state = this.state(id);
    if (!state || state.isPaused) return [];
    const seeds = state.seeds.map((item) => ({ item, status: "seed" as const }));
    const aliases = this.aliases(id);
    return [...seeds, ...this.members(id)].flatMap(({ item, status }) => {
      const own = { name: halvesOf(item)[0] ?? "", list: id[1], status };
      return [own, ...(aliases.get(itemKey(item)) ?? []).map((name) => ({ ...own, name, aliasOf: own.name }))];
    });
  }
}
