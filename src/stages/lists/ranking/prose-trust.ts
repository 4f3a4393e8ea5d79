// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { CONTEXT, ENUMERATION, GIVEN, type Layers, REJECTED, UNJUDGED } from "./layers.js";
import { MIN_QUALITY, sumByWrapper, type Trust, usualOf } from "./trust.js";

const PASSES = 4;
/** A name's vote is full once it stands beside this many members. */
const FULL_COMPANY = 2;
/** Confidence is one half at this support, which takes three articles or so. */
const EVEN_SUPPORT = 1.8;
/** Belief is one half at this share of an established name's support. */
const EVEN_SHARE = 0.25;
/** But never at more than this, or lesser members would fade as the leaders stay in the news. */
const MOST_FOR_BELIEF = 3;
/** What a context that only members have is worth, against a full enumeration. */
const CONTEXT_WORTH = 0.5;
/** A context must be seen with about this many names before it is believed. */
const CONTEXT_DOUBT = 5;
/** Every name starts as if it had been enumerated this often, with this share of members beside it. */
const UNSEEN = { enumerations: 1.5, purity: 0.3 };

/** What the sentences say of each mention, given a belief in the others. */
interface Tally {
  /** The sum of its pages' votes. */
  support: Float64Array;
  /** From 0 to 1: whether it keeps to the members' company as much as they do. */
  fit: Float64Array;
}

/**
 * The trust that running text earns. A name gains from each page that enumerates it among believed names or gives it
 * their context, and loses by its other company: Trump is often named beside candidates, but more often beside others.
 * `listed` is what mark-up says of each mention.
 */
export function proseTrust(layers: Layers, listed: Float64Array): Omit<Trust, "weights"> {
  const { verdicts } = layers;
  const beliefsOf = (found: Float64Array): Float64Array =>
    found.map((value, mention) =>
      verdicts[mention] === UNJUDGED ? Math.max(value, listed[mention]!) : Number(verdicts[mention] === GIVEN),
    );
  const firmness = firmnessOf(layers);
  let belief = beliefsOf(listed);
  for (let pass = 1; ; pass++) {
    const believed = sumByWrapper(layers, belief);
    const quality = qualityOf(layers, firmness, believed);
    const { support, fit } = tally(layers, { firmness, quality, belief, believed });
    const against = (even: number): Float64Array =>
      support.map((value, mention) => (fit[mention]! * value) / (value + even));
    if (pass === PASSES) return { quality, confidence: against(EVEN_SUPPORT) };
    // Belief goes by the best names at hand, so that a few pages also give an order. Confidence does not.
    belief = beliefsOf(against(Math.min(MOST_FOR_BELIEF, EVEN_SHARE * usualOf(layers, support))));
  }
}

/** Copies of a sentence share one vote, and a rejected name discredits those beside it. */
function firmnessOf(layers: Layers): Float64Array {
  const rejected = sumByWrapper(
    layers,
    Float64Array.from(layers.verdicts, (verdict) => Number(verdict === REJECTED)),
  );
  return layers.firmness.map((value, wrapper) => value / layers.copies[wrapper]! / (1 + rejected[wrapper]!));
}

/** An enumeration is as good as its names. A context is judged over all its pages, apart from the seed that taught it. */
function qualityOf(
  { kinds, patterns, extracts: { starts } }: Layers,
  firmness: Float64Array,
  believed: Float64Array,
): Float64Array {
  const sizeOf = (wrapper: number): number => starts[wrapper + 1]! - starts[wrapper]!;
  const [hits, tries] = [new Float64Array(kinds.length), new Float64Array(kinds.length)];
  kinds.forEach((kind, wrapper) => {
    if (kind !== CONTEXT) return;
    hits[patterns[wrapper]!]! += Math.max(0, believed[wrapper]! - 1);
    tries[patterns[wrapper]!]! += sizeOf(wrapper) - 1;
  });
  return firmness.map((firm, wrapper) => {
    const [pattern, members] = [patterns[wrapper]!, believed[wrapper]!];
    const worth =
      kinds[wrapper] === CONTEXT
        ? CONTEXT_WORTH * (hits[pattern]! / (tries[pattern]! + CONTEXT_DOUBT)) ** 2
        : Math.min(1, members / (FULL_COMPANY + 1)) * (members / sizeOf(wrapper)) ** 2;
    return Math.max(MIN_QUALITY, firm * worth);
  });
}

/** By wrapper, except for `belief`, which is by mention. `believed` sums it over a wrapper's mentions. */
type Standing = Record<"firmness" | "quality" | "belief" | "believed", Float64Array>;

function tally(
  { wrapperStarts, extracts, kinds, verdicts }: Layers,
  { firmness, quality, belief, believed }: Standing,
): Tally {
  const zeros = (): Float64Array => new Float64Array(verdicts.length);
  const [support, amongMembers, enumerated] = [zeros(), zeros(), zeros()];
  for (let page = 0; page < wrapperStarts.length - 1; page++) {
    const votes = new Map<number, number>();
    for (let wrapper = wrapperStarts[page]!; wrapper < wrapperStarts[page + 1]!; wrapper++) {
      if (kinds[wrapper] !== ENUMERATION && kinds[wrapper] !== CONTEXT) continue;
      const mentions = extracts.targets.subarray(extracts.starts[wrapper], extracts.starts[wrapper + 1]);
      for (const mention of mentions) {
        let vote = quality[wrapper]!;
        if (kinds[wrapper] === ENUMERATION) {
          // No name vouches for itself.
          const company = Math.max(0, believed[wrapper]! - belief[mention]!);
          const share = (firmness[wrapper]! * company) / Math.max(1, mentions.length - 1);
          vote = share * Math.min(1, company / FULL_COMPANY) ** 1.5;
          amongMembers[mention]! += share;
          enumerated[mention]! += firmness[wrapper]!;
        }
        votes.set(mention, Math.max(vote, votes.get(mention) ?? 0));
      }
    }
    for (const [mention, vote] of votes) support[mention]! += vote;
  }
  const purity = amongMembers.map(
    (value, mention) => (value + UNSEEN.enumerations * UNSEEN.purity) / (enumerated[mention]! + UNSEEN.enumerations),
  );
  const usualPurity = sum(purity.map((value, mention) => value * support[mention]!)) / sum(support) || 1;
  return { support, fit: purity.map((value) => Math.min(1, value / usualPurity)) };
}

function sum(values: Float64Array): number {
  return values.reduce((total, value) => total + value, 0);
}
