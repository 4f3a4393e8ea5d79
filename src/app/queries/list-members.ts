import { LRUCache } from "lru-cache";
import { UsageError } from "../../core/errors.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { ListName } from "../../stages/lists/view.js";
import { ListedNames } from "../../stages/relevance/listed-names.js";
import { halvesOf, nameKey } from "../../text/lists/item.js";
import { wordKeys } from "../../text/terms/analyse-text.js";
import type { Settings } from "../config/settings.js";
import { findList, listSummaries } from "./lists.js";
import type { Reads } from "./views.js";

const MOST_NAMES = 50;
const VERDICTS_KEPT = 1_000_000;

/** By a member's names, then by revision. Revisions never change, so no text is read twice for one member. */
const remembered = new WeakMap<Corpus, LRUCache<string, Map<number, boolean>>>();

/** A seed or member of a list, and which documents name it. It does so as a topic would: by any of its names, with their capitals. */
export class ListMember {
  readonly #finder: ListedNames;
  #candidates: Set<number> | undefined;
  #verdicts = new Map<number, boolean>();

  constructor(
    private readonly corpus: Corpus,
    readonly name: string,
    private readonly names: ListName[],
  ) {
    this.#finder = ListedNames.of(names);
  }

  goesBy(typed: string): boolean {
    return this.names.some(({ name }) => nameKey(name) === nameKey(typed));
  }

  /** The revisions that have all the words of one of its names. */
  get candidates(): Set<number> {
    if (this.#candidates) return this.#candidates;
    const { index } = this.corpus;
    const candidates = new Set(index.languages().flatMap((language) => this.#candidatesIn(language)));
    const known = remembered.get(this.corpus) ?? new LRUCache<string, Map<number, boolean>>({ maxSize: VERDICTS_KEPT });
    const key = JSON.stringify(this.names.map(({ name }) => name));
    this.#verdicts = known.get(key) ?? this.#verdicts;
    known.delete(key);
    remembered.set(this.corpus, known.set(key, this.#verdicts, { size: candidates.size + 1 }));
    this.#candidates = candidates;
    return candidates;
  }

  isNamedIn(revision: number): boolean {
    if (!this.candidates.has(revision)) return false;
    const verdict = this.#verdicts.get(revision) ?? this.#read(revision);
    this.#verdicts.set(revision, verdict);
    return verdict;
  }

  #read(revision: number): boolean {
    const stored = this.corpus.journal.get(revision);
    return stored !== undefined && this.#finder.evidenceIn(this.corpus.read(stored)).strength > 0;
  }

  #candidatesIn(language: string): number[] {
    const { index } = this.corpus;
    const holding = (key: string): number[] => Array.from(index.postings(key), ({ revision }) => revision);
    return this.names.flatMap(({ name }) => {
      const [first, ...others] = wordKeys(name, language);
      // A name of stop words alone is not in the index.
      if (first === undefined) return index.revisionsIn(language);
      const sets = others.map((key) => new Set(holding(key)));
      const isIn = index.isIn(language);
      return holding(first).filter((revision) => isIn(revision) && sets.every((set) => set.has(revision)));
    });
  }
}

/** Whose members are meant. */
export interface Membership {
  /** A list, as `name` or `topic/name`. It is needed only if there are several. */
  list?: string;
  /** In the place of a list: its members' names, with commas between them. */
  names?: string;
}

export function membersOf(views: Reads<"lists">, settings: Settings, { list: typed, names }: Membership): ListMember[] {
  if (names !== undefined) {
    if (typed !== undefined) throw new UsageError("bad-names", "give a list or names, and not both");
    return namesIn(names).map((name) => new ListMember(views.corpus, name, [{ name, list: "", status: "seed" }]));
  }
  const { topic, list, seeds } = findList(views, settings, typed ?? onlyList(views, settings));
  const learned = views.lists.namesOf(topic).filter((name) => name.list === list);
  // No run has taken up a list that is new in the config.
  const given = seeds.map((seed): ListName => ({ name: halvesOf(seed)[0] ?? "", list, status: "seed" }));
  const byMember = new Map<string, ListName[]>();
  for (const name of learned.length > 0 ? learned : given) {
    const member = name.aliasOf ?? name.name;
    byMember.set(member, [...(byMember.get(member) ?? []), name]);
  }
  return Array.from(byMember, ([member, names]) => new ListMember(views.corpus, member, names));
}

export function findMember(
  views: Reads<"lists">,
  settings: Settings,
  membership: Membership,
  typed: string,
): ListMember {
  const members = membersOf(views, settings, membership);
  const member = members.find(({ name }) => name === typed) ?? members.find((one) => one.goesBy(typed));
  if (!member) throw new UsageError("unknown-member", `"${typed}" is not a member of the list`);
  return member;
}

function namesIn(typed: string): string[] {
  const names = [...new Set(typed.split(/[,;，、]/).map((name) => name.trim()))].filter((name) =>
    /[\p{L}\p{N}]/u.test(name),
  );
  if (names.length === 0 || names.length > MOST_NAMES)
    throw new UsageError("bad-names", `give 1 to ${MOST_NAMES} names, with commas between them`);
  return names;
}

function onlyList(views: Reads<"lists">, settings: Settings): string {
  const names = listSummaries(views, settings).map(({ topic, list }) => `${topic}/${list}`);
  if (names.length === 0)
    throw new UsageError(
      "unknown-list",
      "there is no list: give names, or add one under a topic's `lists:` in the config",
    );
  if (names.length > 1) throw new UsageError("ambiguous-list", `say which list you mean: ${names.join(", ")}`);
  return names.join();
}
