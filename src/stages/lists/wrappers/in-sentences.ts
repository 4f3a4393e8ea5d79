import { delimitedTable } from "./delimited.js";
import { type Mention, PROSE_FIRMNESS, type Wrapper } from "./wrapper.js";

/** How much of the source before an item is looked at. A link's tag can be long. */
const REACH = 400;
const AFTER_A_WORD = /\p{L}[,;]?\s$/u;
const BEFORE_A_WORD = /^(?:,?\s\p{Ll}|['’]s\b)/u;
const MARKED_AFTER_A_WORD = /\p{Ll} (?:<(?:a|b|strong|em|i|span)\b[^<>]*>)+$/u;
/** Before a link's address or its text. It looks back from where it is set, since a search would try every letter. */
const LINKED_AFTER_A_WORD = new RegExp(String.raw`(?<=\p{L}[,;]? <a\b[^<>]{0,${REACH}}>?)`, "uy");
/** A list that stands in one piece has at least so many items, this close together, nearly all written like the seeds. */
const RUN_IN = { items: 5, gap: 40, alike: 0.8 };
const MARK_UP = /[<>"\t|{}=]/;
const SENTENCE_END = /\p{Ll}[.!?]["”]?\s+["“]?\p{Lu}/gu;
/** How much of a source shows whether it is an article. */
const SAMPLE = 3000;
/** A list that is scattered among the sentences of a plain text has at least so many items, and this share of them are names. */
const AMONG_SENTENCES = { items: 8, names: 0.9 };
/** With no more characters than this beside its names, a text is a directory and no article. */
const INTRODUCTION = 2000;
const MAX_WORDS = 5;
/** The item ends its line, or a remark on it follows. */
const SET_APART = /\[\.\.\.\] ?[\r\n:(–—-]/;

/**
 * Whether a wrapper only follows the grammar of the sentences that the seeds stand in, as `the [...] said` does,
 * or the links in an article. Its items would be scraps. Sentences are read by `proseWrappers`.
 */
export function followsSentences(
  source: string,
  { firmness, mentions }: Wrapper,
  seedKeys: ReadonlySet<string>,
): boolean {
  const seeds = mentions.filter(({ key }) => seedKeys.has(key));
  const isInSentence = ({ item, offset }: Mention): boolean => {
    if (typeof item !== "string") return false;
    const [before, end] = [source.slice(Math.max(0, offset - REACH), offset), offset + item.length];
    if (before.endsWith(">") && MARKED_AFTER_A_WORD.test(before)) return true;
    return firmness < 1 && (AFTER_A_WORD.test(before.slice(-3)) || BEFORE_A_WORD.test(source.slice(end, end + 4)));
  };
  const isLinked = ({ offset }: Mention): boolean => {
    LINKED_AFTER_A_WORD.lastIndex = offset;
    return LINKED_AFTER_A_WORD.test(source);
  };
  const holdsForMost = (some: Mention[], test: (one: Mention) => boolean): boolean =>
    2 * some.filter(test).length > some.length;
  return (holdsForMost(seeds, isInSentence) || holdsForMost(mentions, isLinked)) && !isRunIn(mentions, seeds);
}

/**
 * In a plain article, a wrapper mostly picks up headings, captions and the first words of sentences. It is kept only
 * if it sets many names apart, and then with those alone.
 */
export function withoutLayout(source: string, wrapper: Wrapper, seedKeys: ReadonlySet<string>): Wrapper[] {
  const { pattern, mentions } = wrapper;
  if (typeof mentions[0]?.item !== "string" || MARK_UP.test(pattern)) return [wrapper];
  if ((source.slice(0, SAMPLE).match(SENTENCE_END)?.length ?? 0) < 3 || delimitedTable(source)) return [wrapper];
  const hasSmallWord = ({ item }: Mention): boolean => /(?:^| )\p{Ll}{4}/u.test(String(item));
  const mayHaveSmallWords = mentions.some((mention) => seedKeys.has(mention.key) && hasSmallWord(mention));
  const names = mentions.filter(
    (one) => String(one.item).split(" ").length <= MAX_WORDS && (mayHaveSmallWords || !hasSmallWord(one)),
  );
  if (names.length < AMONG_SENTENCES.names * mentions.length || !SET_APART.test(pattern)) return [];
  const otherText = names.reduce((length, { item }) => length - item.length, source.length);
  const kept: Wrapper = { ...wrapper, mentions: names, ...(otherText > INTRODUCTION && { isInArticle: true }) };
  if (isRunIn(names, names.slice(0, 1))) return [kept];
  // Names that are scattered over the text may still be headings, so one such page is not enough.
  const firmness = Math.min(wrapper.firmness, PROSE_FIRMNESS);
  return names.length >= AMONG_SENTENCES.items ? [{ ...kept, firmness }] : [];
}

function isRunIn(mentions: Mention[], seeds: Mention[]): boolean {
  if (mentions.length < RUN_IN.items) return false;
  const offsets = Uint32Array.from(mentions, ({ offset }) => offset).sort();
  const gaps = offsets
    .subarray(1)
    .map((offset, at) => offset - (offsets[at] ?? 0))
    .sort();
  const isCapitalised = ({ item }: Mention): boolean => /^\p{Lu}/u.test(String(item));
  const alike = mentions.filter((mention) => seeds.some((seed) => isCapitalised(seed) === isCapitalised(mention)));
  return (gaps[gaps.length >> 1] ?? 0) <= RUN_IN.gap && alike.length >= RUN_IN.alike * mentions.length;
}
