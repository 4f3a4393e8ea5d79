import { LRUCache } from "lru-cache";
import { INFLECTIONS } from "./word-class.js";
import { NOUN, sensesAbove, sensesBelow, sensesOf, wordsOfSense } from "./wordnet.js";

const PEOPLE_FILE = 18;
const MESSAGES_FILE = 10;
/** Further up, WordNet's classes are too wide to mean much. */
const STEPS_UP = 3;
const USUAL_SENSES = 2;
/** A noun with more kinds than this is too wide for all of them to be meant. */
const MOST_KINDS = 60;

/** What WordNet knows of an English noun or compound, in the singular or the plural. */
export interface Noun {
  /** 0 if it lacks the noun. */
  meanings: number;
  /** It usually means people by what they do or are, as "senator" and "owners" do, and "Michael" does not. */
  isRole: boolean;
  /** It usually means something said or written, as "memo" and "proposal" do. */
  isMessage: boolean;
  /** The commonest first. */
  senses: number[];
}

const nouns = new LRUCache<string, Noun>({ max: 20_000, memoMethod: describe });
const classes = new LRUCache<string, Set<number>>({ max: 20_000, memoMethod: classesOf });
const above = new LRUCache<number, number[]>({ max: 20_000, memoMethod: sensesAbove });
const kinds = new LRUCache<string, string[]>({ max: 5000, memoMethod: kindsBelow });

export function nounOf(written: string): Noun {
  return nouns.memo(written.toLowerCase());
}

/** Whether one noun often means the other or a kind of it, as "barley" does "grain". */
export function isKindOf(narrow: string, wide: string): boolean {
  const wider = classes.memo(narrow.toLowerCase());
  return nounOf(wide).senses.some((sense) => wider.has(sense));
}

export function areSynonyms(a: string, b: string): boolean {
  const [usual] = nounOf(a).senses;
  return usual !== undefined && usual === nounOf(b).senses[0];
}

/** The nouns that usually mean what this one usually does, or a kind of that: "maize" and "sweet corn" for "corn". */
export function usualKindsOf(written: string): string[] {
  return kinds.memo(written.toLowerCase());
}

function kindsBelow(written: string): string[] {
  const own = nounOf(written).senses.slice(0, 1);
  const below = own.flatMap(sensesBelow);
  return [...own, ...(below.length > MOST_KINDS ? [] : below)].flatMap((sense) =>
    wordsOfSense(sense).flatMap((word) => (nounOf(word).senses[0] === sense ? word.replaceAll("_", " ") : [])),
  );
}

function describe(written: string): Noun {
  const word = written.replaceAll(" ", "_");
  const bases = INFLECTIONS.flatMap(([ending, base]) => (ending.test(word) ? word.replace(ending, base) : []));
  for (const base of [...bases.reverse(), word]) {
    const senses = sensesOf(base).filter(({ part }) => part === NOUN);
    const usual = senses.find(({ rank }) => rank === 1);
    if (!usual) continue;
    return {
      meanings: senses.length,
      // A sense that capitalises the word is a name's.
      isRole: usual.file === PEOPLE_FILE && wordsOfSense(usual.offset).includes(base),
      isMessage: usual.file === MESSAGES_FILE,
      senses: senses.toSorted((a, b) => a.rank - b.rank).map(({ offset }) => offset),
    };
  }
  return { meanings: 0, isRole: false, isMessage: false, senses: [] };
}

function classesOf(written: string): Set<number> {
  let level = nounOf(written).senses.slice(0, USUAL_SENSES);
  const found = new Set(level);
  for (let steps = 0; steps < STEPS_UP; steps++) {
    level = level.flatMap((sense) => above.memo(sense));
    for (const sense of level) found.add(sense);
  }
  return found;
}
