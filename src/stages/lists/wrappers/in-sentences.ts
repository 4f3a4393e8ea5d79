import type { Mention, Wrapper } from "./wrapper.js";

/** How much of the source before an item is looked at. A link's tag can be long. */
const REACH = 400;
const AFTER_A_WORD = /\p{L}[,;]?\s$/u;
const BEFORE_A_WORD = /^(?:,?\s\p{Ll}|['’]s\b)/u;
const MARKED_AFTER_A_WORD = /\p{Ll} (?:<(?:a|b|strong|em|i|span)\b[^<>]*>)+$/u;
/** A list that is set as a paragraph has at least so many items, this close together, nearly all written like the seeds. */
const RUN_IN = { items: 5, gap: 40, alike: 0.8 };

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
  return 2 * seeds.filter(isInSentence).length > seeds.length && !isRunIn(mentions, seeds);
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
