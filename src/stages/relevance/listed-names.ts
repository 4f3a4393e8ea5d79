import { LRUCache } from "lru-cache";
import { fileUnder } from "../../core/multimap.js";
import type { FullRevision } from "../../corpus/corpus.js";
import { meansAnother } from "../../text/lists/prose/full-names.js";
import { wordKeys } from "../../text/terms/analyse-text.js";
import type { ListName } from "../lists/view.js";
import { anyOf, type Evidence, NO_EVIDENCE } from "./evidence.js";
import { Mentions } from "./mentions.js";
import { usesOf, WORD_GAP } from "./name-uses.js";

const NAMES_COUNTED = 3;
const CHARACTERS_A_WORD = 6;
/** Up to this length, a name in capitals is an acronym: "US" is not "Us". */
const ACRONYM_LENGTH = 4;

interface Name {
  written: string;
  /** The member that it is an alias of, or itself. */
  member: string;
  keys: string[];
}

/** Finds the names of a topic's lists in documents and links. */
export class ListedNames {
  static readonly #known = new WeakMap<readonly ListName[], ListedNames>();
  readonly #names: ListName[];
  /** By language, then by first word. Names of stop words alone stand under "". */
  readonly #byFirstKey = new LRUCache<string, Map<string, Name[]>>({
    max: 8,
    memoMethod: (language) => this.#index(language),
  });

  static of(names: readonly ListName[]): ListedNames {
    const listed = ListedNames.#known.get(names) ?? new ListedNames(names);
    ListedNames.#known.set(names, listed);
    return listed;
  }

  private constructor(names: readonly ListName[]) {
    // "1984" and "R" belong on their lists, but most texts that hold them are about something else.
    this.#names = names.filter(({ name }) => name.length > 1 && /\p{L}/u.test(name));
  }

  /** One name is enough, and counts as a query of one word would. */
  evidenceIn(document: FullRevision): Evidence {
    if (this.#names.length === 0) return NO_EVIDENCE;
    const mentions = Mentions.in(document);
    const named = this.#startingWith(["", ...document.terms.map(({ key }) => key)], document.language)
      .filter(({ keys }) => mentions.hasWords(keys))
      .flatMap(({ written, member }) => {
        const evidence = this.#mentionOf(written, document);
        return evidence && !meansAnother(document, written, member) ? { member, evidence } : [];
      })
      .sort((a, b) => b.evidence.strength - a.evidence.strength);
    // A member counts once, by its strongest name.
    const found = named
      .filter(({ member }, at) => named.findIndex((other) => other.member === member) === at)
      .slice(0, NAMES_COUNTED)
      .map(({ evidence }) => evidence);
    return { ...anyOf(found), strength: 1 - found.reduce((doubt, { strength }) => doubt * (1 - strength), 1) };
  }

  /** The words of each name. */
  keysIn(language: string): string[][] {
    return [...this.#byFirstKey.memo(language).values()].flat().map(({ keys }) => keys);
  }

  /** Whether a few words, such as a link's, hold a whole name. */
  areAmong(keys: string[], language: string): boolean {
    if (this.#names.length === 0) return false;
    return this.#startingWith(keys, language).some((name) => name.keys.every((key) => keys.includes(key)));
  }

  #startingWith(keys: string[], language: string): Name[] {
    const index = this.#byFirstKey.memo(language);
    return keys.flatMap((key) => index.get(key) ?? []);
  }

  /** Stems cannot tell Solid Power from solid power, so the text itself decides. */
  #mentionOf(name: string, document: FullRevision): Evidence | undefined {
    const [inTitle, inText] = [usesOf(name, document.title), usesOf(name, document.text)];
    const uses = [...inText, ...inTitle];
    const asName = uses.filter((use) => hasCapitalsOf(name, use));
    // A common word has its capital only where a sentence or a headline gives it one.
    if (!asName[0] || asName.length * 2 <= uses.length) return undefined;
    const found = { written: asName[0], count: asName.length, inTitle: inTitle.length > 0, isName: true };
    const position = found.inTitle ? 0 : document.text.indexOf(found.written) / CHARACTERS_A_WORD;
    return Mentions.in(document).weigh({ ...found, position });
  }

  #index(language: string): Map<string, Name[]> {
    const index = new Map<string, Name[]>();
    for (const { name: written, aliasOf: member = written } of this.#names) {
      const keys = wordKeys(written, language);
      fileUnder(index, keys[0] ?? "", { written, member, keys });
    }
    return index;
  }
}

function hasCapitalsOf(name: string, use: string): boolean {
  if (name.length <= ACRONYM_LENGTH && name === name.toUpperCase()) return use === name;
  const used = use.split(WORD_GAP);
  const isCapital = (word = ""): boolean => /^\p{Lu}/u.test(word);
  return name.split(WORD_GAP).every((word, at) => !isCapital(word) || isCapital(used[at]));
}
