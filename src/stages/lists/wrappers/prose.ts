import { nameKey, plainKey } from "../../../text/lists/item.js";
import { commonNames } from "../../../text/lists/prose/common-names.js";
import { type Enumeration, enumerationsOf } from "../../../text/lists/prose/enumerations.js";
import { fullNames } from "../../../text/lists/prose/full-names.js";
import { type Name, properNames } from "../../../text/lists/prose/names.js";
import { Prose } from "../../../text/lists/prose/prose.js";
import { bareKey } from "../../../text/lists/prose/vocabulary.js";
import type { Token } from "../../../text/terms/tokenize.js";
import type { PageText } from "../page-finder.js";
import { sharedContexts } from "./contexts.js";
import { blankedBetween, passagesAround } from "./passages.js";
import { HOLE, type Mention, type Wrapper } from "./wrapper.js";

const [MAX_ENUMERATIONS, MAX_CONTEXTS] = [24, 6];
/** How surely names belong together, by how they are enumerated. */
const FIRMNESS = { series: 1, unclosed: 0.6, announcedPair: 0.7, pair: 0.4 };
/** The words before an enumeration that its pattern shows. They tell a copied sentence from another with the same names. */
const LEAD_WORDS = 3;
const MAX_HOLES = 8;
/** Of a longer text, only the paragraphs with a seed are read. */
const MAX_WHOLE_TEXT = 20_000;

/**
 * What running text says of the seeds: its enumerations, and the contexts that a seed shares with other names.
 * One seed is enough here, since few sentences have two. The enumerations without any come too, as they show what
 * other company a name keeps.
 */
export function proseWrappers({ text, language }: PageText, seeds: readonly string[]): Wrapper[] {
  const keys = new Set(
    seeds
      .flatMap((seed) => [nameKey(seed), bareKey(nameKey(seed))])
      .flatMap((key) => [key, plainKey(key), key.replaceAll("'", "’")]),
  );
  const read = (passages: string): Wrapper[] => {
    const prose = new Prose(passages, language);
    const proper = ofProperNames(prose, keys);
    return proper.length > 0 ? proper : ofCommonNames(prose, seeds, keys);
  };
  // Most pages that have a seed say nothing of its kind, and a glance at its surroundings shows that.
  const passages = passagesAround(text, keys);
  if (read(passages.map(({ start, end }) => text.slice(start, end)).join("\n\n")).length === 0) return [];
  return read(text.length > MAX_WHOLE_TEXT ? blankedBetween(text, passages) : text);
}

function ofProperNames(prose: Prose, seeds: Set<string>): Wrapper[] {
  const names = properNames(prose, seeds);
  const enumerations = enumerationsOf(prose, names);
  const full = fullNames(names);
  // Guinea is not Equatorial Guinea where one sentence lists both.
  for (const { names: listed } of enumerations) {
    for (const { key } of listed) if (listed.some((other) => other.key === full.get(key)?.key)) full.delete(key);
  }
  const known = new Set(
    names.filter(({ key }) => seeds.has(key)).flatMap(({ key }) => [key, full.get(key)?.key ?? key]),
  );
  const isSeed = ({ key }: Name): boolean => known.has(key) || seeds.has(full.get(key)?.key ?? "");
  if (known.size === 0) return [];
  const mentionsOf = (some: Name[]): Mention[] => {
    const distinct = new Map(some.toReversed().map((name) => [(full.get(name.key) ?? name).key, name]));
    return [...distinct.values()]
      .sort((a, b) => a.offset - b.offset)
      .map(({ key, written, offset }) => ({
        key,
        item: written,
        offset,
        ...(full.has(key) && { full: full.get(key)?.written }),
      }));
  };
  const contexts = sharedContexts(prose, names, isSeed)
    .map(([pattern, sharing]): Wrapper => ({ kind: "context", pattern, firmness: 1, mentions: mentionsOf(sharing) }))
    .filter(({ mentions }) => mentions.length > 1)
    .slice(0, MAX_CONTEXTS);
  if (contexts.length === 0 && !enumerations.some((one) => one.names.some(isSeed))) return [];
  return [...asWrappers(prose, enumerations, isSeed, mentionsOf), ...contexts];
}

function ofCommonNames(prose: Prose, seeds: readonly string[], keys: Set<string>): Wrapper[] {
  const present = seeds.filter((seed) => prose.text.includes(seed.toLowerCase()));
  // The apple among fruits says nothing of Apple, unless Orange is there too.
  const quorum = present.some((seed) => seed === seed.toLowerCase()) ? 1 : 2;
  if (present.length < quorum) return [];
  const isSeed = ({ key }: Name): boolean => keys.has(key);
  const enumerations = enumerationsOf(prose, commonNames(prose, keys));
  if (!enumerations.some(({ names }) => names.filter(isSeed).length >= quorum)) return [];
  return asWrappers(prose, enumerations, isSeed, (names) => [
    ...new Map(names.map(({ key, written, offset }) => [key, { key, item: written, offset }])).values(),
  ]);
}

function asWrappers(
  prose: Prose,
  enumerations: Enumeration[],
  isSeed: (name: Name) => boolean,
  mentionsOf: (names: Name[]) => Mention[],
): Wrapper[] {
  const seedsIn = ({ names }: Enumeration): number => names.filter(isSeed).length;
  return enumerations
    .toSorted((a, b) => seedsIn(b) - seedsIn(a))
    .slice(0, MAX_ENUMERATIONS)
    .map(
      (one): Wrapper => ({
        kind: "enumeration",
        pattern: patternOf(prose, one),
        firmness: firmnessOf(one),
        mentions: mentionsOf(one.names),
      }),
    )
    .filter(({ mentions }) => mentions.length > 1);
}

function firmnessOf({ names, isClosed, isAnnounced }: Enumeration): number {
  if (names.length === 2) return isAnnounced ? FIRMNESS.announcedPair : FIRMNESS.pair;
  return isClosed || isAnnounced ? FIRMNESS.series : FIRMNESS.unclosed;
}

/** `makers such as [...], [...] and [...]` */
function patternOf({ text, tokens }: Prose, { names }: Enumeration): string {
  let lead = names[0]?.from ?? 0;
  for (let words = 0; words < LEAD_WORDS && lead > 0 && tokens[lead]?.gap !== "sentence"; words++) lead -= 1;
  const starts = [(tokens[lead] as Token).start, ...names.map(({ offset, written }) => offset + written.length)];
  return names
    .slice(0, MAX_HOLES)
    .map(({ offset }, at) => text.slice(starts[at], offset) + HOLE)
    .join("");
}
