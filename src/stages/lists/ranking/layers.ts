// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
/** Rows of numbers in two flat arrays: row n is `targets` from `starts[n]` up to `starts[n + 1]`. */
export interface Rows {
  starts: Uint32Array;
  targets: Uint32Array;
}

export const UNJUDGED = 0;
/** A seed, or an item that the user accepted. */
export const GIVEN = 1;
export const REJECTED = 2;

/** The kinds of wrapper. */
export const [MARKUP, ENUMERATION, CONTEXT] = [0, 1, 2];

/** The graph as typed arrays, which are quick to sweep and cheap to hand to a worker. */
export interface Layers {
  /** Wrappers are numbered page by page: those of page n run from `wrapperStarts[n]` up to `wrapperStarts[n + 1]`. */
  wrapperStarts: Uint32Array;
  /** The mentions that each wrapper extracts. */
  extracts: Rows;
  /** For each page, a number that the pages of its site share. */
  sites: Uint32Array;
  /** For each wrapper, how many pages have the very same one with the very same items. */
  copies: Uint32Array;
  /** For each wrapper: MARKUP, ENUMERATION or CONTEXT. */
  kinds: Uint8Array;
  /** For each wrapper, a number that it shares with those of other pages that have its pattern. */
  patterns: Uint32Array;
  /** For each wrapper: see `Wrapper.firmness`. */
  firmness: Float64Array;
  /** For each mention: UNJUDGED, GIVEN or REJECTED. */
  verdicts: Uint8Array;
}

/** The mentions of each page, and for each the weight of the page's best wrapper that extracts it. */
export interface Contents extends Rows {
  weights: Float64Array;
}

export function contentsOf({ wrapperStarts, extracts, verdicts }: Layers, wrapperWeights: Float64Array): Contents {
  const starts = new Uint32Array(wrapperStarts.length);
  const targets = new Uint32Array(extracts.targets.length);
  const weights = new Float64Array(extracts.targets.length);
  const slots = new Int32Array(verdicts.length).fill(-1);
  let size = 0;
  for (let page = 0; page < wrapperStarts.length - 1; page++) {
    const first = size;
    for (let wrapper = wrapperStarts[page]!; wrapper < wrapperStarts[page + 1]!; wrapper++) {
      const weight = wrapperWeights[wrapper]!;
      for (let edge = extracts.starts[wrapper]!; edge < extracts.starts[wrapper + 1]!; edge++) {
        const mention = extracts.targets[edge]!;
        if (slots[mention]! < first) {
          slots[mention] = size;
          targets[size++] = mention;
        }
        const slot = slots[mention]!;
        if (weight > weights[slot]!) weights[slot] = weight;
      }
    }
    starts[page + 1] = size;
  }
  return { starts, targets: targets.subarray(0, size), weights: weights.subarray(0, size) };
}
