import { UsageError } from "../../core/errors.js";
import { type Piece, PLUS, piecesOf, unreadable } from "./pieces.js";
import type { Clause, Words } from "./syntax.js";
import { wordsOfRun } from "./unspaced.js";

const MAX_LENGTH = 10_000;
const MAX_NESTING = 32;
const MAX_BETWEEN = 999;
/** For a NEAR without a number. */
const USUAL_BETWEEN = 10;
const FIELDS = ["title", "site", "lang"] as const;
const ONE_WORD = /^\p{L}{2,}$/u;

type Typed = Clause<Words>;

interface Scope {
  depth: number;
  field?: (typeof FIELDS)[number];
}

/** Reads a query, or throws with the place and the cause. */
export function parseQuery(query: string): Typed {
  if (query.length > MAX_LENGTH) {
    throw new UsageError("query-too-long", `a query may have ${MAX_LENGTH} characters, not ${query.length}`);
  }
  return new Parser(query).read();
}

class Parser {
  readonly #pieces: Piece[];
  /** A minus outside brackets holds for every alternative, as in `otter, beaver -toys`. */
  readonly #excluded: Typed[] = [];
  #position = 0;

  constructor(private readonly query: string) {
    this.#pieces = piecesOf(query);
  }

  read(): Typed {
    const wanted = this.#any({ depth: 0 });
    if (this.#next) this.#refuse(this.#next, "this bracket was never opened");
    const isPlain = this.#pieces.every(({ kind, text }) => kind === "word" && !text.includes("*") && !PLUS.test(text));
    const parts = [...(wanted.kind === "all" ? wanted.of : [wanted]), ...this.#excluded];
    return isPlain ? { kind: "most", of: parts } : joined("all", parts);
  }

  get #next(): Piece | undefined {
    return this.#pieces[this.#position];
  }

  #take(...kinds: Piece["kind"][]): Piece | undefined {
    return this.#next && kinds.includes(this.#next.kind) ? this.#pieces[this.#position++] : undefined;
  }

  get #isAtOperand(): boolean {
    return ["word", "phrase", "open", "field", "not", "minus"].includes(this.#next?.kind ?? "");
  }

  #needOperand(operator: Piece): void {
    if (!this.#isAtOperand) this.#refuse(operator, `${operator.text} needs a word after it. To look for it, quote it`);
  }

  #any(scope: Scope): Typed {
    const alternatives: Typed[] = [];
    for (;;) {
      const stray = this.#take("and", "or", "near");
      if (stray) this.#refuse(stray, `${stray.text} needs a word before it. To look for it, quote it`);
      const parts = this.#parts(scope);
      if (parts.length > 0) alternatives.push(joined("all", parts));
      const separator = this.#take("or", "comma");
      if (!separator) return joined(alternatives.length > 0 ? "any" : "all", alternatives);
      if (separator.kind === "or") this.#needOperand(separator);
    }
  }

  #parts(scope: Scope): Typed[] {
    const parts: Typed[] = [];
    for (let and: Piece | undefined; this.#isAtOperand; ) {
      const isForAll = this.#next?.kind === "minus" && scope.depth === 0 && !and;
      const isAfterWord = !and && this.#pieces[this.#position - 1]?.kind === "word";
      const part = this.#negation(scope);
      if (isAfterWord && !scope.field) pairUp(parts.at(-1), part);
      (isForAll ? this.#excluded : parts).push(...(part.kind === "all" ? part.of : [part]));
      and = this.#take("and");
      if (and) this.#needOperand(and);
    }
    return parts;
  }

  #negation(scope: Scope): Typed {
    const not = this.#take("not", "minus");
    if (!not) return this.#nearness(scope);
    this.#needOperand(not);
    return { kind: "not", of: this.#negation(this.#deeper(scope, not)) };
  }

  #nearness(scope: Scope): Typed {
    const left = this.#operand(scope);
    const near = this.#take("near");
    if (!near) return left;
    const between = near.text === "NEAR" ? USUAL_BETWEEN : Number(/^(?:near|w|n)\/?(\d+)$/i.exec(near.text)?.[1]);
    if (!(between <= MAX_BETWEEN)) this.#refuse(near, `write NEAR/5, with at most ${MAX_BETWEEN} words between`);
    this.#needOperand(near);
    const right = this.#negation(this.#deeper(scope, near));
    return { kind: "near", between, left: this.#sideOf(left, near), right: this.#sideOf(right, near) };
  }

  #sideOf(clause: Typed, near: Piece): Words[] {
    if (clause.kind === "words") return [clause];
    if (clause.kind === "any") return clause.of.flatMap((one) => this.#sideOf(one, near));
    return this.#refuse(near, "NEAR joins two words, phrases or groups of alternatives. Join anything more with AND");
  }

  #operand(scope: Scope): Typed {
    const piece = this.#pieces[this.#position++] as Piece;
    if (piece.kind === "field") {
      const field = FIELDS.find((name) => piece.text.toLowerCase() === `${name}:`);
      if (!field) this.#refuse(piece, "the fields are title:, site: and lang:. To look for these words, quote them");
      this.#needOperand(piece);
      const inner = { ...this.#deeper(scope, piece), field };
      return ["not", "minus"].includes(this.#next?.kind ?? "") ? this.#negation(inner) : this.#operand(inner);
    }
    if (piece.kind !== "open") return this.#value(piece, scope);
    if (this.#next?.kind === "close") this.#refuse(piece, "these brackets are empty");
    const group = this.#any(this.#deeper(scope, piece));
    if (!this.#take("close")) this.#refuse(piece, "this bracket is never closed");
    return group;
  }

  #value(piece: Piece, { field }: Scope): Typed {
    const isQuoted = piece.kind === "phrase";
    if (isQuoted && !/^['‘]|^.+["“”»]$/s.test(piece.text)) this.#refuse(piece, "this quote is never closed");
    const written = (isQuoted ? piece.text.slice(1, -1) : piece.text.replace(PLUS, "")).trim();
    if (field === "site") return this.#site(written, piece);
    if (field === "lang") {
      const language = /^([a-z]{2,3})(?:[-_]\w+)?$/.exec(written.toLowerCase())?.[1];
      return language ? { kind: "lang", language } : this.#refuse(piece, "write a language as its code: lang:de");
    }
    if (/(?<![\p{L}\p{N}\p{M}]{2})\*|\*[\p{L}\p{N}]/u.test(written))
      this.#refuse(piece, "a * stands at the end of a word, after two letters or more");
    if (/\p{L}\?+\p{L}/u.test(written) && !written.includes("/"))
      this.#refuse(piece, "? stands for no letter: write each spelling, or end the word with *");
    if (/~\d*$/.test(piece.text) && piece.text !== "~") this.#refuse(piece, "for words that stand close, use NEAR/5");
    if (!isQuoted && /[{}]/.test(written)) this.#refuse(piece, "write a group in ( ), and a phrase in quotes");
    if (!isQuoted && /(?:^|\p{L}{2})\^\d/u.test(written)) this.#refuse(piece, "words take no weights: leave out the ^");
    const wordsOf = (one: string): Words => ({
      kind: "words",
      written: one,
      isQuoted,
      inTitle: field === "title",
      pairs: [],
    });
    return joined("all", (isQuoted ? [written] : wordsOfRun(written)).map(wordsOf));
  }

  #site(written: string, piece: Piece): Typed {
    const address = URL.parse(`http://${written.replace(/^(?:https?:\/\/)?(?:\*?\.|www\.)?/i, "")}`);
    if (!address || written.includes("*", 1)) this.#refuse(piece, "write a site as site:news.example");
    return { kind: "site", host: address.hostname, path: address.pathname };
  }

  #deeper(scope: Scope, piece: Piece): Scope {
    if (scope.depth === MAX_NESTING) this.#refuse(piece, `a query may be nested ${MAX_NESTING} deep`);
    return { ...scope, depth: scope.depth + 1 };
  }

  #refuse(piece: Piece, cause: string): never {
    throw unreadable(this.query, piece, cause);
  }
}

function joined(kind: "all" | "any", of: Typed[]): Typed {
  return of.length === 1 && of[0] ? of[0] : { kind, of };
}

function pairUp(first: Typed | undefined, second: Typed): void {
  const isBare = (one: Typed | undefined): one is Words =>
    one?.kind === "words" && !one.isQuoted && !one.inTitle && ONE_WORD.test(one.written);
  if (!isBare(first) || !isBare(second)) return;
  for (const { pairs } of [first, second]) pairs.push(`${first.written} ${second.written}`);
}
