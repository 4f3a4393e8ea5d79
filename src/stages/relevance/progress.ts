import { LEAST_EXAMPLES } from "./learn-vocabulary.js";
import { anchorsAmong, isClear, SAMPLES_KEPT, type Sample, type Samples } from "./samples.js";

/** A topic learns again when its clear matches have grown by this share, or by this many. */
const GROWTH = { share: 1 / 3, most: 150 };

/** How far a topic has got with learning its vocabulary. */
export interface Progress {
  /** Of the query that the samples were taken for. */
  queryDigest: string;
  /** Every document from this revision on that mentions the topic is among the samples. */
  since: number;
  /** How many clear matches it has had, and at how many it learns again. */
  clear: number;
  due: number;
  /** How many samples it has taken since it last learned. */
  fresh: number;
  /** The revisions of some of the clearest matches, which marks are weighed against. */
  anchors: number[];
}

export type Standing = Pick<Progress, "queryDigest" | "since" | "clear">;

export function withSample(progress: Progress, sample: Sample): Progress {
  return { ...progress, clear: progress.clear + Number(isClear(sample)), fresh: progress.fresh + 1 };
}

export function isDue({ clear, due, fresh }: Progress): boolean {
  return clear >= due || fresh >= SAMPLES_KEPT;
}

/** Once it has learned from these samples. */
export function progressAfter({ queryDigest, clear }: Standing, { samples, since }: Samples): Progress {
  const due = Math.max(LEAST_EXAMPLES, clear + Math.min(GROWTH.most, Math.ceil(clear * GROWTH.share)));
  return { queryDigest, since, clear, due, fresh: 0, anchors: anchorsAmong([...samples.values()]) };
}
