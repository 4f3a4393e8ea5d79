import { halvesOf, type Item } from "../../../text/lists/item.js";
import { unpackSource } from "../../../text/packed-source.js";
import type { PageContent } from "../page-finder.js";
import { bracketed } from "./extract.js";
import { improvedWrappers } from "./improved.js";
import { instanceGroups } from "./instances.js";
import { maximalContexts } from "./maximal.js";
import { MentionReader, paperName } from "./mentions.js";
import { literalOccurrences } from "./occurrences.js";
import { proseWrappers } from "./prose.js";
import { isAllowed, MAX_CONTEXT, MAX_MIDDLE, patternOf, type Wrapper, type WrapperOptions } from "./wrapper.js";

const MAX_PUBLISHED_WRAPPERS = 200;

/** The wrappers of one page, learned from the seeds that stand on it. A pure function, fit for a worker. */
export function learnWrappers(
  { source = "", prose }: PageContent,
  seeds: readonly Item[],
  options: WrapperOptions,
): Wrapper[] {
  const characters = typeof source === "string" ? source : unpackSource(source);
  if (options.paper) return publishedWrappers(characters, seeds, options);
  const names = seeds.filter((seed) => typeof seed === "string");
  // The higher types ask for tags around an item.
  const readsProse = prose && names.length > 0 && options.wrapperType === 1;
  return [...improvedWrappers(characters, seeds, options), ...(readsProse ? proseWrappers(prose, names) : [])];
}

/** Sections 2.1 and 4.1: the maximal wrappers that bracket every seed. */
function publishedWrappers(source: string, seeds: readonly Item[], options: WrapperOptions): Wrapper[] {
  const spans = seeds.map((seed) => halvesOf(seed).map((name) => literalOccurrences(source, name)));
  const reader = new MentionReader(source, paperName);
  return instanceGroups(source, spans, MAX_MIDDLE)
    .flatMap((group) => maximalContexts(source, group, { quorum: seeds.length, maxDepth: MAX_CONTEXT }))
    .filter((contexts) => isAllowed(contexts, options))
    .slice(0, MAX_PUBLISHED_WRAPPERS)
    .map((contexts) => ({
      pattern: patternOf(contexts),
      firmness: 1,
      mentions: reader.read(bracketed(source, contexts), contexts.reversed),
    }))
    .filter((wrapper) => wrapper.mentions.length > 0);
}
