import { LRUCache } from "lru-cache";
import type { AnalysisOptions } from "./term.js";
import { type Token, type Tokens, tokenize } from "./tokenize.js";

/** Bounds the work on a text that does little but repeat synonyms. */
const MAX_MENTIONS = 10_000;

/** A place where a text says one thing in a way that has other wordings. */
export interface Mention {
  position: number;
  /** In tokens. */
  length: number;
  alternatives: Token[][];
}

/** Groups of wordings that count for each other. */
export class Thesaurus {
  readonly #byFirstId = new Map<number, { wording: Token[]; alternatives: Token[][] }[]>();

  constructor(groups: Token[][][]) {
    for (const group of groups) {
      // "EV" and "EVs" are one wording.
      const wordings = [
        ...new Map(group.map((wording) => [wording.map(({ word }) => word.key).join(" "), wording])).values(),
      ];
      for (const wording of wordings) {
        const id = wording[0]?.word.id ?? 0;
        const entries = this.#byFirstId.get(id) ?? [];
        entries.push({ wording, alternatives: wordings.filter((other) => other !== wording) });
        this.#byFirstId.set(id, entries);
      }
    }
  }

  /** `idAt` spares `Words` the making of each token. */
  mentionsIn(tokens: Tokens, idAt = (place: number): number => tokens.at(place)?.word.id ?? 0): Mention[] {
    const mentions: Mention[] = [];
    if (this.#byFirstId.size === 0) return mentions;
    for (let position = 0; position < tokens.length && mentions.length < MAX_MENTIONS; position++) {
      for (const { wording, alternatives } of this.#byFirstId.get(idAt(position)) ?? []) {
        const isSaidHere = wording.every(({ word, isTerm }, at) => {
          const token = tokens.at(position + at);
          return token?.word.key === word.key && (token.isTerm || !isTerm) && (at === 0 || token.gap !== "sentence");
        });
        if (isSaidHere) mentions.push({ position, length: wording.length, alternatives });
      }
    }
    return mentions;
  }
}

/** Keyed by content, since a worker thread gets a fresh copy of the settings with each task. */
const thesauri = new LRUCache<string, Thesaurus>({ max: 16 });

/** The user's synonyms as this language stems them. */
export function thesaurusOf({ synonyms = [] }: AnalysisOptions, language: string): Thesaurus {
  const key = language + JSON.stringify(synonyms);
  const thesaurus =
    thesauri.get(key) ?? new Thesaurus(synonyms.map((group) => group.map((wording) => tokenize(wording, language))));
  thesauri.set(key, thesaurus);
  return thesaurus;
}
