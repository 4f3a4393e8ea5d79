const SHARE_RANGE = 2 ** 16;

/** The lowest bits of a term's id say which of these holds its postings. */
export const PARTITIONS = 256;

/** A revision and the term's share of its unit vector, in one number that sorts by revision and costs no object. */
export type Posting = number;

export type PostingTest = (posting: Posting) => boolean;

/** A share from 0 to 1, in 16 bits. */
export function packShare(share: number): number {
  return Math.ceil(Math.min(share, 1) * (SHARE_RANGE - 1));
}

export function postingOf(revision: number, packedShare: number): Posting {
  return revision * SHARE_RANGE + packedShare;
}

export function revisionOf(posting: Posting): number {
  return Math.floor(posting / SHARE_RANGE);
}

export function shareOf(posting: Posting): number {
  return (posting - revisionOf(posting) * SHARE_RANGE) / (SHARE_RANGE - 1);
}
