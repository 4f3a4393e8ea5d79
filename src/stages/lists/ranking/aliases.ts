import { nameKey, plainKey } from "../../../text/lists/item.js";
import { shortKeysOf } from "../../../text/lists/prose/full-names.js";
import { placeOf } from "../../../text/lists/prose/places.js";
import { bareKey } from "../../../text/lists/prose/vocabulary.js";
import type { Mention } from "../wrappers/wrapper.js";
import type { ItemChoices, WrappedPage } from "./mention-graph.js";

/** A name is a short form if this share of the pages that have it give a longer one first. */
const SHORTENED_SHARE = 0.5;
/** Two names of one thing are sometimes enumerated together, by mistake or as "X, or Y". */
const TOGETHER_BY_CHANCE = 0.1;
/** On each side of a name. */
const NEIGHBOURS = 6;
const SAME_COMPANY = 0.4;
const MINOR_WORDS = /^(?:of|the|and|for|de|der|du)$/;

interface Usage {
  /** The lists and enumerations that have it, by number. */
  wrappers: Set<number>;
  /** How often running text has it, and how often it stands there for each longer name. */
  inProse: number;
  standsFor: Map<string, number>;
  /** The last words of the names near it in enumerations, since a sentence that shortens one name shortens all. */
  company: string[];
  isCapitalised: boolean;
  /** It is written in capitals alone. */
  isAcronym: boolean;
}

/** For each key that shares its member with other keys, one key that they all go by. */
export function aliasesOf(pages: WrappedPage[], choices: ItemChoices): Map<string, string> {
  const usages = usagesOf(pages);
  for (const key of [...choices.given, ...choices.rejected]) if (!usages.has(key)) usages.set(key, unused());
  const members = new Members(usages, choices);
  for (const rule of [respelledNames, titledNames, shortNames, describedNames, placeNames, variants, acronyms]) {
    for (const [key, other] of rule(usages)) members.join(key, other);
  }
  return members.heads();
}

type Usages = Map<string, Usage>;
type Pairs = Generator<[key: string, other: string]>;

function unused(): Usage {
  return { wrappers: new Set(), inProse: 0, standsFor: new Map(), company: [], isCapitalised: false, isAcronym: false };
}

function usagesOf(pages: WrappedPage[]): Usages {
  const usages: Usages = new Map();
  const usageOf = (key: string): Usage => usages.get(key) ?? (usages.set(key, unused()).get(key) as Usage);
  pages
    .flatMap(({ wrappers }) => wrappers)
    .forEach(({ kind, mentions }, number) => {
      for (const [at, { key, item, full }] of mentions.entries()) {
        if (typeof item !== "string") return;
        const usage = usageOf(key);
        if (kind !== "context") usage.wrappers.add(number);
        if (!kind) continue;
        usage.inProse += 1;
        usage.isAcronym = /^[A-Z.]{2,8}$/.test(item);
        usage.isCapitalised = item !== item.toLowerCase();
        if (kind === "enumeration") usage.company.push(...neighboursOf(mentions, at));
        if (!full) continue;
        usageOf(nameKey(full));
        usage.standsFor.set(nameKey(full), (usage.standsFor.get(nameKey(full)) ?? 0) + 1);
      }
    });
  return usages;
}

function neighboursOf(mentions: Mention[], at: number): string[] {
  return [...mentions.slice(Math.max(0, at - NEIGHBOURS), at), ...mentions.slice(at + 1, at + 1 + NEIGHBOURS)].map(
    ({ key }) => key.slice(key.lastIndexOf(" ") + 1),
  );
}

/** Julián is Julian, and O’Rourke is O'Rourke. */
function* respelledNames(usages: Usages): Pairs {
  for (const key of usages.keys()) {
    const plain = plainKey(key);
    if (plain !== key && usages.has(plain)) yield [key, plain];
  }
}

/** Sen. Sanders is Sanders, Exxon Corp is Exxon, and the Netherlands is Netherlands. */
function* titledNames(usages: Usages): Pairs {
  for (const key of usages.keys()) {
    const bare = /[ '’]/.test(key) ? bareKey(key.replace(/^the /, "")) : key;
    if (bare !== key && usages.has(bare)) yield [key, bare];
  }
}

/** Sanders is Bernie Sanders, since most texts say so. Few say that Washington is the Washington Post. */
function* shortNames(usages: Usages): Pairs {
  for (const [key, { inProse, standsFor }] of usages) {
    const [commonest] = [...standsFor].sort((a, b) => b[1] - a[1]);
    const shortened = [...standsFor.values()].reduce((sum, count) => sum + count, 0);
    if (commonest && shortened >= SHORTENED_SHARE * inProse) yield [key, commonest[0]];
  }
}

/** A rare name that only adds to a commoner one: Billionaire Tom Steyer, Donald J. Trump. */
function* describedNames(usages: Usages): Pairs {
  for (const [key, { inProse, wrappers }] of usages) {
    if (inProse === 0 || inProse < wrappers.size) continue;
    const isCommoner = (short: string): boolean => (usages.get(short)?.inProse ?? 0) > inProse;
    const core = shortKeysOf(key).find((short) => short.includes(" ") && !key.startsWith(short) && isCommoner(short));
    if (core) yield [key, core];
  }
}

/** Britain is the United Kingdom, says WordNet. */
function* placeNames(usages: Usages): Pairs {
  const places = new Map<number, string>();
  for (const [key, { inProse }] of usages) {
    const place = inProse > 0 ? placeOf(key) : undefined;
    if (place === undefined) continue;
    const other = places.get(place);
    if (other) yield [key, other];
    else places.set(place, key);
  }
}

/** Names that look like one another and keep the same company: NBC and NBC News, Mike and Michael Bloomberg. */
function* variants(usages: Usages): Pairs {
  const byOutline = new Map<string, string>();
  for (const [key, usage] of usages) {
    if (usage.company.length === 0) continue;
    const outlines = usage.isCapitalised ? outlinesOf(key) : [];
    const likes = [
      ...outlines.flatMap((outline) => byOutline.get(outline) ?? []),
      ...[/e?s$/, /s$/].map((plural) => key.replace(plural, "")),
      ...(usage.isCapitalised ? shortKeysOf(key) : []),
    ];
    for (const outline of outlines) byOutline.set(outline, key);
    for (const like of likes)
      if (like !== key && sharedCompany(usage, usages.get(like)) >= SAME_COMPANY) yield [key, like];
  }
}

/** Equal for the same words in another order, and for a first name and its nickname. */
function outlinesOf(key: string): string[] {
  const words = key.split(" ").filter((word) => !MINOR_WORDS.test(word));
  const isPersonal = words.length === 2 && shortKeysOf(key).length > 0;
  return [words.toSorted().join(" "), ...(isPersonal ? [`${key.slice(0, 2)}. ${words[1]}`] : [])];
}

/** GM is General Motors, among car makers. Two letters fit much by chance, so they need more company in common. */
function* acronyms(usages: Usages): Pairs {
  for (const [key, usage] of usages) {
    const words = key.split(" ");
    if (words.length === 1 || !usage.isCapitalised) continue;
    for (const spelled of [words, words.filter((word) => !MINOR_WORDS.test(word))]) {
      const letters = spelled.map((word) => word[0]).join("");
      const short = usages.get(letters);
      if (short?.isAcronym && sharedCompany(usage, short) > (letters.length > 2 ? 0 : SAME_COMPANY))
        yield [key, letters];
    }
  }
}

/** The share of the rarer name's companions that the other has too. */
function sharedCompany(one: Usage, other: Usage = unused()): number {
  const [rarer, commoner] = one.company.length < other.company.length ? [one, other] : [other, one];
  const known = new Set(commoner.company);
  const companions = rarer.company;
  return companions.filter((key) => known.has(key)).length / (companions.length || 1);
}

/** Gathers keys into members, unless a page or the user has told them apart. */
class Members {
  readonly #groups = new Map<string, string[]>();

  constructor(
    private readonly usages: Usages,
    private readonly choices: ItemChoices,
  ) {}

  join(key: string, other: string): void {
    const [own, others] = [this.#groups.get(key) ?? [key], this.#groups.get(other) ?? [other]];
    if (own === others || this.#areJudgedApart(own, others) || this.#areListedApart(own, others)) return;
    const group = [...others, ...own];
    for (const one of group) this.#groups.set(one, group);
  }

  /** A name that was split off leaves only now, since it may be what ties the others together. */
  heads(): Map<string, string> {
    const stays = (key: string): boolean => !this.choices.split?.has(key);
    return new Map(
      [...this.#groups].flatMap(([key, group]) => (stays(key) ? [[key, group.find(stays) as string]] : [])),
    );
  }

  #areJudgedApart(own: string[], others: string[]): boolean {
    const { given, rejected, members } = this.choices;
    const has = (keys: string[], judged?: ReadonlySet<string>): boolean => keys.some((key) => judged?.has(key));
    const isIn = (keys: string[]): boolean => has(keys, given) || has(keys, members);
    return (
      (has(own, given) && has(others, given)) ||
      (isIn(own) && has(others, rejected)) ||
      (isIn(others) && has(own, rejected))
    );
  }

  #areListedApart(own: string[], others: string[]): boolean {
    const wrappersOf = (keys: string[]): Set<number> =>
      new Set(keys.flatMap((key) => [...(this.usages.get(key)?.wrappers ?? [])]));
    const [some, more] = [wrappersOf(own), wrappersOf(others)];
    return (
      [...some].filter((wrapper) => more.has(wrapper)).length > TOGETHER_BY_CHANCE * Math.min(some.size, more.size)
    );
  }
}
