import { fileUnder } from "../../../core/multimap.js";
import { nounOf } from "../../../text/terms/nouns.js";
import { isJoined, writtenFormOf } from "../../../text/terms/phrases.js";
import { type Token, tokenize } from "../../../text/terms/tokenize.js";
import { isCommonWord } from "../../../text/terms/word-class.js";

/** How many characters around a name are read. */
const AROUND = 60;
/** A word belongs to a name if this share of the texts introduce the name with it. One that follows it must be surer. */
const USUAL_BEFORE = 0.5;
const USUAL_AFTER = 0.8;
const MAX_WORDS = 6;
/** The small words that names have inside them. */
const PARTICLES = new Set("of for de del della di da du la le van von der den al el bin ibn".split(" "));

/** A name where a text first has it. `from` and `to` are the places of its first and last token. */
interface Mention {
  tokens: Token[];
  from: number;
  to: number;
}

/**
 * A name as texts introduce it: "Ada Lovelace" for "Lovelace". A text gives the whole name once, at the first mention,
 * so it is too rare to be among the terms that are counted. Undefined for words that no text has side by side.
 */
export function wholeNameOf(name: string, texts: string[]): string | undefined {
  const all = texts.flatMap((text) => firstMentionOf(name, text) ?? []);
  if (all.length === 0) return name.includes(" ") ? undefined : name;
  let mentions = all;
  for (const side of [-1, 1] as const) {
    const least = Math.max(2, (side < 0 ? USUAL_BEFORE : USUAL_AFTER) * all.length);
    for (let longer = usualOf(mentions, side); longer.length >= least; longer = usualOf(mentions, side))
      mentions = longer;
  }
  const [usual] = mentions;
  return usual && mentions !== all ? spell(usual) : name;
}

function firstMentionOf(name: string, text: string): Mention | undefined {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const start = Math.max(0, at - AROUND);
    const tokens = tokenize(text.slice(start, at + name.length + AROUND), "en");
    const from = tokens.findIndex((token) => token.start === at - start);
    const to = tokens.findLastIndex((token) => token.start < at - start + name.length);
    if (from >= 0 && spell({ tokens, from, to }) === name) return { tokens, from, to };
  }
  return undefined;
}

/** The largest group of the mentions that go on with the same word on one side, each with that word. */
function usualOf(mentions: Mention[], side: -1 | 1): Mention[] {
  const groups = new Map<string, Mention[]>();
  for (const longer of mentions.flatMap((mention) => extended(mention, side) ?? []))
    fileUnder(groups, spell(longer), longer);
  return [...groups.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

function extended({ tokens, from, to }: Mention, side: -1 | 1): Mention | undefined {
  const next = (side < 0 ? from : to) + side;
  const hasParticle = PARTICLES.has(tokens[next]?.word.written ?? "");
  const at = hasParticle ? next + side : next;
  const token = tokens[at];
  const name = tokens.slice(from, to + 1);
  const isPrefix = side < 0 && name[0]?.gap === "-" && !hasParticle;
  if (!token?.isTerm || !(isPrefix || canExtend(token, name))) return undefined;
  const longer = { tokens, from: Math.min(from, at), to: Math.max(to, at) };
  const added = side < 0 ? tokens.slice(at + 1, from + 1) : tokens.slice(to + 1, at + 1);
  // In "Norway's Equinor", the first name is no part of the second.
  const isPossessed = tokens
    .slice(longer.from, longer.to)
    .some(({ start, end, word }) => end - start > word.written.length);
  return added.every(isJoined) && !isPossessed && longer.to - longer.from < MAX_WORDS ? longer : undefined;
}

/** A capital makes a word a part of a name, unless it is a title or a headline's. */
function canExtend({ word, caseTells }: Token, name: Token[]): boolean {
  if (!caseTells || !/^\p{Lu}/u.test(word.written) || nounOf(word.written).isRole) return false;
  // An ordinary word beside a person's full name ends a title, as "State" does in "Secretary of State".
  const isPerson = name.length > 1 && !isCommonWord(name.at(-1)?.word.written ?? "");
  return !(isPerson && isCommonWord(word.written)) && !name.some((own) => own.word.key === word.key);
}

function spell({ tokens, from, to }: Mention): string {
  return writtenFormOf(tokens.slice(from, to + 1));
}
