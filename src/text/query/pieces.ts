import { UsageError } from "../../core/errors.js";
import { shorten } from "../../core/text.js";

const PATTERNS = {
  // A single quote may be an apostrophe, so it counts only in a pair around whole words.
  phrase: /["“”„«][^"“”»]*["“”»]?|['‘](?![\s\d])(?:[^'‘’"“”()]|(?<=\S)['’](?=[^\s,;)\]]))+['’](?![^\s,;)\]])/,
  open: /[(（[]/,
  close: /[)）\]]/,
  comma: /[,;，、；]/,
  minus: /[-−–](?=[^\s,;)-])/,
  not: /!(?=[^\s!?.,;)])/,
  // An address, a time of day and "Star Trek: Discovery" have a colon too.
  field: /(?<!:)(?:(?:title|site|lang):|[A-Za-z]{2,}:(?=[^\s/:]))/,
  word: /\|\|?|&&|(?:(?!&&)[^\s"“”„«»()（）[\],;，、；|]|(?<=\d),(?=\d))+/,
};
const PIECE = new RegExp(
  Object.entries(PATTERNS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join("|"),
  "g",
);

/** With the spellings of other services, which are read or refused, but never taken for words. */
const NEAR = /^(?:NEAR\d*$|AROUND$|(?:[Nn][Ee][Aa][Rr]|PRE|ADJ)\/|[WwNn]\/\d|[Ww]\/(?:s|p|sent|para)$)/;

/** As in `+oil +spill`. It is an operator, beside which each word is needed anyway. */
export const PLUS = /^\+(?=\p{L})/u;

type Operator = "and" | "or" | "not" | "near";

const OPERATORS = new Map<string, Operator>([
  ["AND", "and"],
  ["&&", "and"],
  ["OR", "or"],
  ["||", "or"],
  ["|", "or"],
  ["NOT", "not"],
  ["ANDNOT", "not"],
]);

export interface Piece {
  kind: keyof typeof PATTERNS | Operator;
  text: string;
  /** Where it starts in the query. */
  at: number;
}

/** Cuts a query into words, phrases, brackets and operators. */
export function piecesOf(query: string): Piece[] {
  const pieces = Array.from(query.matchAll(PIECE), ({ 0: text, index, groups }): Piece => {
    const kind = (Object.keys(PATTERNS) as Piece["kind"][]).find((name) => groups?.[name]) ?? "word";
    const operator = NEAR.test(text) ? "near" : OPERATORS.get(text);
    return { kind: operator ?? kind, text, at: index };
  });
  const isChainOfOr = pieces.every(({ text }, at) => (text === "or") === (at % 2 === 1));
  const hasOperator = pieces.some(({ text }) => /^(?:AND|OR|NOT)$/.test(text));
  return pieces.some(isMark) || hasOperator || isChainOfOr ? pieces.map(withSmallOperators) : pieces;
}

/** Says where a query cannot be read, and why. */
export function unreadable(query: string, { at }: Pick<Piece, "at">, cause: string): UsageError {
  const place = `at character ${at + 1} (${shorten(query.slice(at).replace(/\s+/g, " "), 24)})`;
  return new UsageError("bad-query", `the query cannot be read ${place}: ${cause}`);
}

function isMark(piece: Piece | undefined): boolean {
  return piece?.kind === "open" || piece?.kind === "close" || piece?.kind === "phrase";
}

/** Whoever types `(a or b) and not c` means operators. To drop them as common words would give another query. */
function withSmallOperators(piece: Piece, at: number, pieces: Piece[]): Piece {
  const [before, after] = [pieces[at - 1], pieces[at + 1]];
  if (piece.kind !== "word" || !after) return piece;
  const text = piece.text.toLowerCase();
  if (before && (text === "and" || text === "or")) return { ...piece, kind: text };
  const isNot = text === "not" && (isMark(before) || isMark(after) || before?.text.toLowerCase() === "and");
  return isNot ? { ...piece, kind: "not" } : piece;
}
