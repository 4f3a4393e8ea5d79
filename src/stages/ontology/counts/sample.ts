import { detached } from "../../../core/text.js";
import { IDF_STEPS, IN_TEXT, IN_TITLE, keyOfTag, type Lesson, STRESSED } from "./lesson.js";

/** An item is let go after this many half-lives, when it counts for under 1%. */
const HALF_LIVES_KEPT = 7;
/** Weights are whole sixteenths of a power of two, so sums are exact: taking an item out leaves no rounding behind. */
const WEIGHT_STEPS = 16;
const SHORT_LIST = 8;
/** Most terms have one member. A list of one or none is never changed, so that terms can share it. */
const NOBODY: SampledDocument[] = [];

export interface SampledDocument {
  item: Omit<Lesson, "keys">;
  /** A small number that no other member has, for use as an index. */
  slot: number;
  weight: number;
  /** In the order of the item's marks, then its tags. */
  terms: Term[];
}

export interface Term {
  key: string;
  /** The items that have it, oldest first, and those of them that stress it. */
  members: SampledDocument[];
  stressing: SampledDocument[];
  /** The weight of the items that have it, that stress it and that have it in both title and text. */
  weight: number;
  stressed: number;
  titled: number;
  /** The sum of its IDF in each item, in steps and by weight. */
  idfs: number;
  /** Where `rowOf` adds up. 0 between calls. */
  sum: number;
}

/** A cell of the co-occurrence matrix: the weight of the items that have both this term and the row's. */
export interface Pair {
  term: Term;
  both: number;
}

export interface Bounds {
  capacity: number;
  /** 0 for none. */
  halfLife: number;
}

/**
 * The co-occurrence matrix of the latest items, held as its factor: which item has which terms. An item then costs one
 * step a term, not one a pair, and a row is multiplied out when it is needed. Nothing is faded item by item: each new
 * one weighs more instead, and all weights are halved once a half-life. The counts depend on the items alone.
 */
export class Sample {
  /** Oldest first. */
  readonly members: SampledDocument[] = [];
  /** The weight of all items, and that of an item which arrives now. */
  weight = 0;
  unit = 1;
  readonly #byDocument = new Map<number, SampledDocument>();
  readonly #terms = new Map<string, Term>();
  readonly #sites = new Map<string, number>();
  readonly #freeSlots: number[] = [];
  #epoch = 0;

  constructor(private readonly bounds: Bounds) {}

  get size(): number {
    return this.members.length;
  }

  /** Above every member's slot. */
  get slots(): number {
    return this.size + this.#freeSlots.length;
  }

  /** In no particular order. */
  terms(): IterableIterator<Term> {
    return this.#terms.values();
  }

  term(key: string): Term | undefined {
    return this.#terms.get(key);
  }

  weightOfSite(site: string): number {
    return this.#sites.get(site) ?? 0;
  }

  /** Of all documents that so much as mention the term, whether it passes gamma or not, about how many headline it. */
  headlineShareOf({ titled, idfs, weight }: Term): number {
    return titled / this.weight / Math.exp(-idfs / weight / IDF_STEPS);
  }

  /** The term's row of the matrix, without itself and the cells below `least`. */
  rowOf(own: Term, least = 0): Pair[] {
    const met: Term[] = [];
    for (const { terms, weight } of own.members) {
      for (const term of terms) {
        if (term.sum === 0) met.push(term);
        term.sum += weight;
      }
    }
    const row: Pair[] = [];
    for (const term of met) {
      if (term.sum >= least && term !== own) row.push({ term, both: term.sum });
      term.sum = 0;
    }
    return row;
  }

  /** Lets go of the items that are too old or too many for this one to join, and returns their documents. */
  makeRoomFor(item: Lesson): number[] {
    const age = fadingAgeOf(item);
    const { capacity, halfLife } = this.bounds;
    const dropped: number[] = [];
    for (let oldest = this.members[0]; oldest; oldest = this.members[0]) {
      if (this.size < capacity && (halfLife === 0 || age - fadingAgeOf(oldest.item) < HALF_LIVES_KEPT * halfLife))
        break;
      this.remove(oldest.item.document);
      dropped.push(oldest.item.document);
    }
    return dropped;
  }

  add({ keys: lines, ...item }: Lesson): SampledDocument {
    this.#advanceTo(fadingAgeOf(item));
    const keys = [...(lines ? lines.split("\n") : []), ...item.tags.map(keyOfTag)];
    const terms = keys.map((key) => this.#terms.get(key) ?? this.#create(detached(key)));
    const member = { item, slot: this.#freeSlots.pop() ?? this.size, weight: this.unit, terms };
    this.#byDocument.set(item.document, member);
    this.members.push(member);
    const alone = [member];
    this.#count(member, member.weight, (list) => (list.length === 0 ? alone : withMember(list, member)));
    return member;
  }

  remove(document: number): void {
    const member = this.#byDocument.get(document);
    if (!member) return;
    this.#byDocument.delete(document);
    this.#freeSlots.push(member.slot);
    takeOut(this.members, member);
    this.#count(member, -member.weight, (list) => withoutMember(list, member));
    for (const term of member.terms) if (term.members.length === 0) this.#terms.delete(term.key);
  }

  #create(key: string): Term {
    const term: Term = { key, members: NOBODY, stressing: NOBODY, weight: 0, stressed: 0, titled: 0, idfs: 0, sum: 0 };
    this.#terms.set(key, term);
    return term;
  }

  #count(
    { item, terms }: SampledDocument,
    weight: number,
    update: (list: SampledDocument[]) => SampledDocument[],
  ): void {
    this.weight += weight;
    addTo(this.#sites, item.site, weight);
    terms.forEach((term, at) => {
      const marks = item.marks[at] ?? 0;
      term.weight += weight;
      term.members = update(term.members);
      if (marks & STRESSED) {
        term.stressed += weight;
        term.stressing = update(term.stressing);
      }
      if (marks & IN_TITLE && marks & IN_TEXT) term.titled += weight;
      term.idfs += weight * (item.idfs[at] ?? 0);
    });
  }

  #advanceTo(age: number): void {
    const halfLives = this.bounds.halfLife > 0 ? age / this.bounds.halfLife : 0;
    const epoch = Math.floor(halfLives);
    if (epoch > this.#epoch) this.#scale(2 ** (this.#epoch - epoch));
    this.#epoch = epoch;
    this.unit = Math.round(2 ** (halfLives - epoch) * WEIGHT_STEPS) / WEIGHT_STEPS;
  }

  #scale(factor: number): void {
    this.weight *= factor;
    for (const [site, weight] of this.#sites) this.#sites.set(site, weight * factor);
    for (const member of this.members) member.weight *= factor;
    for (const term of this.#terms.values()) {
      term.weight *= factor;
      term.stressed *= factor;
      term.titled *= factor;
      term.idfs *= factor;
    }
  }
}

function fadingAgeOf({ age, paused = 0 }: Pick<Lesson, "age" | "paused">): number {
  return age - paused;
}

/** The first `push` would reserve room for seventeen. */
function withMember(list: SampledDocument[], member: SampledDocument): SampledDocument[] {
  if (list.length < SHORT_LIST) return list.concat([member]);
  list.push(member);
  return list;
}

function withoutMember(list: SampledDocument[], member: SampledDocument): SampledDocument[] {
  if (list.length === 1) return NOBODY;
  takeOut(list, member);
  return list;
}

function takeOut(list: SampledDocument[], member: SampledDocument): void {
  // It is mostly the oldest that goes, and `shift` need not move the rest.
  if (list[0] === member) list.shift();
  else list.splice(list.indexOf(member), 1);
}

/** A term that stands for several: the items that have any of them. */
export function unionOf([first, ...others]: Term[]): Term | undefined {
  if (!first || others.length === 0) return first;
  const members = [...new Set([first, ...others].flatMap((term) => term.members))];
  return { ...first, members, weight: members.reduce((sum, { weight }) => sum + weight, 0) };
}

export function addTo<Key>(weights: Map<Key, number>, key: Key, weight: number): void {
  const sum = (weights.get(key) ?? 0) + weight;
  if (sum === 0) weights.delete(key);
  else weights.set(key, sum);
}
