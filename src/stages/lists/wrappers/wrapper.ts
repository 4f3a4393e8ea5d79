import type { Item } from "../../../text/lists/item.js";

/** The text that brackets an item. */
export interface Contexts {
  left: string;
  right: string;
  /** Between the halves of a pair. */
  middle?: string;
  /** The pair's second half comes first on the page. */
  reversed?: boolean;
}

export interface Mention {
  key: string;
  item: Item;
  /** Where it begins, in characters from the start of the page's source or, in prose, of its text. */
  offset: number;
  /** In prose: the longer name that the page gives first, such as Bernie Sanders for Sanders. */
  full?: string;
}

/** An enumeration is "A, B and C". A context is a word that several names stand beside, as in `Sen. [...]`. */
export type ProseKind = "enumeration" | "context";

/** A wrapper and what it extracts from the one page that it was learned from, each item once. */
export interface Wrapper {
  /** Set if it was learned from running text, and not from the page's source. */
  kind?: ProseKind;
  /** The contexts as the paper writes them: `<li>[...]</li>`, or `<td>[.1.]</td><td>[.2.]</td>`. */
  pattern: string;
  /** From 0 to 1: how surely the contexts alone mark a list. Mark-up does; the spaces and commas of prose may not. */
  firmness: number;
  /** It brackets lines of a plain article, where nothing tells a list's items from its headings and captions. */
  isInArticle?: true;
  mentions: Mention[];
}

/** Where a pattern has its item. */
export const HOLE = "[...]";

/** The longest left or right context, and the longest middle one, in characters. */
export const MAX_CONTEXT = 100;
export const MAX_MIDDLE = 200;

export interface WrapperOptions {
  /** The published method, without our improvements. */
  paper: boolean;
  /** From 1 (any characters) to 5 (a whole tag on each side), as in the paper's table 3. */
  wrapperType: number;
  /** The fewest characters in the left context, and in the right. */
  minContext: number;
}

/** What each type asks of the text before an item, and of the text after it. */
const CONSTRAINTS: Record<number, [before: RegExp, after: RegExp]> = {
  1: [/./s, /./s],
  2: [/[<>]/, /[<>]/],
  3: [/>$/, /^</],
  4: [/<.+?>/s, /<.+?>/s],
  5: [/<.+>$/s, /^<.+?>/s],
};

export function isAllowed({ left, middle, right }: Contexts, { wrapperType, minContext }: WrapperOptions): boolean {
  const [before, after] = CONSTRAINTS[wrapperType] as [RegExp, RegExp];
  if (left.length < minContext || right.length < minContext) return false;
  return (
    before.test(left) && after.test(right) && (middle === undefined || (before.test(middle) && after.test(middle)))
  );
}

const STRUCTURE = /[<>"\n\t|[\]{}/=]/;
export const PROSE_FIRMNESS = 0.3;

export function firmnessOf({ left, right }: Contexts): number {
  return STRUCTURE.test(left) && STRUCTURE.test(right) ? 1 : PROSE_FIRMNESS;
}

export function patternOf({ left, middle, right, reversed }: Contexts): string {
  if (middle === undefined) return left + HOLE + right;
  return reversed ? `${left}[.2.]${middle}[.1.]${right}` : `${left}[.1.]${middle}[.2.]${right}`;
}
