import { fileUnder } from "../../core/multimap.js";
import { isPhrase } from "../terms/term.js";
import type { Passage } from "./passage.js";
import type { Condition, Pattern, PatternWord } from "./pattern.js";

/** Two neighbours with more pairs of forms than this, as Korean words have, are filed under one word instead. */
const MOST_PAIRS = 16;
/** A fragment is filed under this many of its first characters. */
const FRAGMENT_START = 2;

/** A word, phrase or site that a query looks for, and whose query that is. */
export interface Cue<Owner> {
  owner: Owner;
  sought: Condition;
}

/**
 * The words, phrases and sites of many queries, filed under what a text must have for each to be found in it. A text is
 * looked up by its own words, as in Lucene's Monitor, so queries that share none with it cost nothing.
 */
export class QueryIndex<Owner> {
  readonly #byTerm = new Map<string, Cue<Owner>[]>();
  readonly #byPair = new Map<string, Map<string, Cue<Owner>[]>>();
  /** The wordings that are filed under a pair, by one of their words. A text that can hold none need not be read. */
  readonly #phrases = new Map<string, PatternWord[][]>();
  readonly #byFragment = new Map<string, { fragment: string; cue: Cue<Owner> }[]>();
  readonly #byHost = new Map<string, Cue<Owner>[]>();
  /** No term shows a phrase of stop words, so every text must be read for it. */
  #hasBarePhrase = false;
  /** Such as one stop word. */
  readonly #unfiled: Cue<Owner>[] = [];

  add(owner: Owner, sought: Condition): void {
    if (sought.kind === "words") this.#addPattern({ owner, sought }, sought);
    else if (sought.kind === "site") fileUnder(this.#byHost, sought.host, { owner, sought });
    else if (sought.kind === "near") for (const one of [...sought.left, ...sought.right]) this.add(owner, one);
    else if (sought.kind !== "not" && sought.kind !== "lang") for (const one of sought.of) this.add(owner, one);
  }

  /** All that the text has, and some that it has not. */
  cuesIn(passage: Passage): Set<Cue<Owner>> {
    const found = new Set(this.#unfiled);
    const take = (cues: Cue<Owner>[] | undefined): void => {
      if (cues) for (const cue of cues) found.add(cue);
    };
    let mayHavePhrase = this.#hasBarePhrase;
    for (const { key } of passage.source.terms) {
      take(this.#byTerm.get(key));
      if (isPhrase(key)) continue;
      mayHavePhrase ||= this.#phrases.get(key)?.some((wording) => passage.mayHold(wording)) ?? false;
      if (this.#byFragment.size > 0) take(this.#withFragmentsOf(key));
    }
    if (mayHavePhrase) passage.forEachPair((first, second) => take(this.#byPair.get(first)?.get(second)));
    if (this.#byHost.size > 0) {
      const labels = passage.host.split(".");
      for (const at of labels.keys()) take(this.#byHost.get(labels.slice(at).join(".")));
    }
    return found;
  }

  #addPattern(cue: Cue<Owner>, { keys, wordings }: Pattern): void {
    // A synonym or an acronym makes a term of a phrase that the text does not have.
    if (keys.length > 1) fileUnder(this.#byTerm, keys.join(" "), cue);
    for (const wording of wordings) {
      const word = mostTelling(wording);
      const isPaired = word?.fragment === undefined && this.#addPair(cue, wording, word ? wording.indexOf(word) : 0);
      if (word && isPaired) for (const key of word.keys) fileUnder(this.#phrases, key, wording);
      else if (word) this.#addWord(cue, word);
      else if (isPaired) this.#hasBarePhrase = true;
      else this.#unfiled.push(cue);
    }
  }

  #addWord(cue: Cue<Owner>, { keys, fragment }: PatternWord): void {
    for (const key of keys) fileUnder(this.#byTerm, key, cue);
    if (fragment === undefined) return;
    if (fragment.length < FRAGMENT_START) this.#unfiled.push(cue);
    else fileUnder(this.#byFragment, fragment.slice(0, FRAGMENT_START), { fragment, cue });
  }

  /** Files a wording under the word in this place and a neighbour. False if it has none that will do. */
  #addPair(cue: Cue<Owner>, wording: PatternWord[], place: number): boolean {
    const at = Math.max(0, place - 1);
    const [first, second] = [wording[at], wording[at + 1]];
    if (!first || !second || (first.fragment ?? second.fragment) !== undefined) return false;
    if (first.keys.length * second.keys.length > MOST_PAIRS) return false;
    for (const key of first.keys) {
      const sequels = this.#byPair.get(key) ?? new Map();
      this.#byPair.set(key, sequels);
      for (const next of second.keys) fileUnder(sequels, next, cue);
    }
    return true;
  }

  #withFragmentsOf(key: string): Cue<Owner>[] {
    const cues: Cue<Owner>[] = [];
    for (let at = 0; at + FRAGMENT_START <= key.length; at++) {
      for (const { fragment, cue } of this.#byFragment.get(key.slice(at, at + FRAGMENT_START)) ?? [])
        if (key.startsWith(fragment, at)) cues.push(cue);
    }
    return cues;
  }
}

/** The word that fewest texts are likely to have: a whole one, and the longest. */
function mostTelling(wording: PatternWord[]): PatternWord | undefined {
  const worthOf = ({ keys: [key = ""], fragment }: PatternWord): number => (fragment === undefined ? key.length : 0);
  return wording.filter(({ isIndexed }) => isIndexed).sort((a, b) => worthOf(b) - worthOf(a))[0];
}
