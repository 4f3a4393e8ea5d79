import type { Token } from "../../terms/tokenize.js";
import { hasCapital, type Name } from "./names.js";
import { lowered, type Prose } from "./prose.js";
import { ARTICLES, CUES, conjunctionsOf } from "./vocabulary.js";

/** Names side by side in a sentence: "A, B and C". */
export interface Enumeration {
  names: Name[];
  /** A conjunction stands before the last name. */
  isClosed: boolean;
  /** "Such as" or the like stands before the first. */
  isAnnounced: boolean;
}

type Link = "comma" | "semicolon" | "conjunction";

/** What a sentence may put after a name without leaving the enumeration: "(R-Utah)", ", D-Mass.,", "<XON>". */
const ASIDE = /\.?(?: ?[(（<][^()（）<>\n]{1,60}[)）>]|, [A-Z]-[A-Z][\w.]*(?: [A-Z][\w.]*)?(?=[,; ]))/y;
const SEPARATOR = /^[.'’"”」』》]{0,2} ?([,，、،;；]?)['’"”]? {0,2}['‘"“「『《<]?$/;
/** Between two items: a conjunction, an article, and two words such as "former entrepreneur". */
const MAX_WORDS_BETWEEN = 4;
/** A longer enumeration is read in pieces. */
const MAX_NAMES = 250;

export function enumerationsOf(prose: Prose, names: Name[]): Enumeration[] {
  const conjunctions = conjunctionsOf(prose.language);
  const found: Enumeration[] = [];
  let [run, links]: [Name[], Link[]] = [[], []];
  let reached = 0;
  for (const name of names) {
    const former = run.at(-1);
    if (name.offset < reached) continue;
    const link = former && linkBetween(prose, { former, reached, name, conjunctions, isUnderWay: run.length > 1 });
    if (link && run.length < MAX_NAMES && (links.at(-1) !== "conjunction" || link === "conjunction")) links.push(link);
    else {
      found.push(...enumerationOf(prose, run, links));
      [run, links] = [[], []];
    }
    run.push(name);
    ASIDE.lastIndex = (prose.tokens[name.to] as Token).end;
    reached = ASIDE.lastIndex + (ASIDE.exec(prose.text)?.[0].length ?? 0);
  }
  return [...found, ...enumerationOf(prose, run, links)];
}

interface Neighbours {
  former: Name;
  /** Where the former name ends, with its aside. */
  reached: number;
  name: Name;
  conjunctions: Set<string>;
  isUnderWay: boolean;
}

function linkBetween(prose: Prose, { former, reached, name, conjunctions, isUnderWay }: Neighbours): Link | undefined {
  const { text, tokens } = prose;
  let next = former.to + 1;
  while (next < name.from && (tokens[next] as Token).start < reached) next += 1;
  if (name.from - next > MAX_WORDS_BETWEEN) return undefined;
  const sign = SEPARATOR.exec(text.slice(reached, tokens[next]?.start))?.[1];
  if (sign === undefined) return undefined;
  for (let at = next + 1; at <= name.from; at++) if (!/^ {0,2}["“<]?$/.test(prose.before(at))) return undefined;

  const words = tokens.slice(next, name.from);
  const hasConjunction = conjunctions.has(words[0]?.word.written ?? "");
  const repeated = lowered(tokens[former.from - 1]);
  const others = words
    .slice(Number(hasConjunction))
    .filter((word) => !ARTICLES.has(lowered(word)) && lowered(word) !== repeated);
  // "And former Gov. Bill Weld" goes on with the enumeration, but "and attacked Bill Weld" does not.
  const mayBeDescribed =
    name.from < name.first || (isUnderWay && name.first < name.last && hasCapital(tokens[name.first]));
  if (others.length > (mayBeDescribed ? 2 : 0) || others.some(({ isTerm }) => !isTerm)) return undefined;
  if (hasConjunction) return "conjunction";
  if (sign === "") return undefined;
  return /[;；]/.test(sign) ? "semicolon" : "comma";
}

function enumerationOf(prose: Prose, run: Name[], links: Link[]): Enumeration[] {
  const isClosed = links.at(-1) === "conjunction";
  // Among semicolons, a comma only adds to an item: "Austin, Texas; Portland, Oregon".
  let names = links.includes("semicolon") ? run.filter((_, at) => links[at - 1] !== "comma") : run;
  const lead = (run[0]?.from ?? 0) - 1;
  const opener = prose.tokens[ARTICLES.has(lowered(prose.tokens[lead])) ? lead - 1 : lead];
  const isAnnounced = CUES.has(lowered(opener));
  // "In Iowa, Warren and Sanders lead."
  if (!isAnnounced && opener?.gap === "sentence" && !opener.isTerm && names.length === 3 && links[0] === "comma")
    names = names.slice(1);
  return names.length >= (isClosed ? 2 : 3) ? [{ names, isClosed, isAnnounced }] : [];
}
