import type { Condition, Pattern, PatternWord } from "../../text/query/pattern.js";
import type { Query } from "../../text/query/query.js";
import { soughtIn } from "../../text/query/syntax.js";
import { lexiconOf } from "../../text/terms/lexicon.js";
import type { Ranked, TermVector } from "../../text/terms/term.js";
import { PHRASE_WEIGHT } from "./search.js";
import type { TermIndex } from "./term-index.js";

/** Undefined where the index cannot tell, as for `NOT a`: then any revision may match. */
type Revisions = Set<number> | undefined;

/** Every revision that may satisfy a query, by the words that it holds, best first. Only its text can tell if it does. */
export async function rankCandidates(
  index: TermIndex,
  query: Query,
  accept: (revision: number) => boolean = () => true,
): Promise<Ranked[]> {
  const found: Ranked[][] = [];
  for (const language of index.languages()) {
    const condition = query.conditionIn(language);
    if (!condition) continue;
    const fragments = soughtIn(condition).flatMap(({ wordings }) =>
      wordings.flat().flatMap((one) => one.fragment ?? []),
    );
    const lookUp = new LookUp(index, language, await index.keysHolding(fragments));
    const possible = [...(lookUp.revisionsFor(condition) ?? index.revisionsIn(language))];
    const candidates = new Set(possible.filter(index.isIn(language)).filter((revision) => accept(revision)));
    if (candidates.size === 0) continue;
    const vector: TermVector = new Map([...lookUp.keys].map((key) => [key, index.idf(key)]));
    for (const { key, isPhrase } of query.termsIn(language))
      if (isPhrase) vector.set(key, index.idf(key) * PHRASE_WEIGHT);
    const ranked = index.rank(vector, { language, limit: candidates.size, accept: (one) => candidates.has(one) });
    for (const { revision } of ranked) candidates.delete(revision);
    found.push(
      ranked,
      Array.from(candidates, (revision) => ({ revision, score: 0 })),
    );
  }
  return found.flat().sort((a, b) => b.score - a.score || b.revision - a.revision);
}

class LookUp {
  /** Those under which something was found. */
  readonly keys = new Set<string>();

  constructor(
    private readonly index: TermIndex,
    private readonly language: string,
    private readonly keysWithFragments: string[],
  ) {}

  revisionsFor(condition: Condition): Revisions {
    const anyOf = (all: Condition[]): Revisions => union(all.map((one) => this.revisionsFor(one)));
    switch (condition.kind) {
      case "words":
        return this.#withPattern(condition);
      case "all":
        return intersection(condition.of.map((one) => this.revisionsFor(one)));
      case "most":
      case "any":
        return anyOf(condition.of);
      case "near":
        return intersection([anyOf(condition.left), anyOf(condition.right)]);
      case "lang":
        return lexiconOf(this.language).language === condition.language ? undefined : new Set();
      default:
        return undefined;
    }
  }

  #withPattern({ wordings }: Pattern): Revisions {
    const byWording = wordings.map((wording) => {
      const words = wording.filter(({ isIndexed }) => isIndexed).map((word) => this.#storedKeysOf(word));
      if (words.some((keys) => keys.length === 0)) return new Set<number>();
      for (const key of words.flat()) this.keys.add(key);
      return intersection(words.map((keys) => union(keys.map((key) => this.#withKey(key)))));
    });
    return union(byWording);
  }

  #storedKeysOf({ keys, fragment }: PatternWord): string[] {
    const longer = fragment === undefined ? [] : this.keysWithFragments.filter((key) => key.includes(fragment));
    return [...keys.filter((key) => this.index.documentFrequency(key) > 0), ...longer];
  }

  #withKey(key: string): Set<number> {
    return new Set(Array.from(this.index.postings(key), ({ revision }) => revision));
  }
}

function union(sets: Revisions[]): Revisions {
  return sets.includes(undefined) ? undefined : new Set(sets.flatMap((set = new Set()) => [...set]));
}

function intersection(sets: Revisions[]): Revisions {
  const [smallest, ...others] = sets.filter((set) => set !== undefined).sort((a, b) => a.size - b.size);
  return smallest && new Set([...smallest].filter((revision) => others.every((set) => set.has(revision))));
}
