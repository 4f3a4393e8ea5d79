import type { Block, Box, Page } from "./page.js";

/** Text up to this length may be a label or a button, and only what exceeds it counts as prose. */
const LABEL_LENGTH = 30;

/** For each element, the sum of a whole number over the blocks inside it. */
export type Tally = (box: Box) => number;

export function tally({ parents }: Page, blocks: Block[], value: (block: Block) => number): Tally {
  const sums = new Int32Array(parents.length);
  for (const block of blocks) sums[block.box.index] = (sums[block.box.index] ?? 0) + value(block);
  for (let index = parents.length - 1; index > 0; index--) {
    const parent = parents[index] ?? 0;
    sums[parent] = (sums[parent] ?? 0) + (sums[index] ?? 0);
  }
  return (box) => sums[box.index] ?? 0;
}

/** The blocks that lie in no element which passes the test. Only those inside `within` are tested. */
export function outside({ boxes, root }: Page, blocks: Block[], test: (box: Box) => boolean, within = root): Block[] {
  const covered = new Uint8Array(boxes.length);
  for (let index = within.index + 1; index <= within.last; index++) {
    const box = boxes[index];
    if (!box || !test(box)) continue;
    covered.fill(1, index, box.last + 1);
    index = box.last;
  }
  return blocks.filter((block) => !covered[block.box.index]);
}

export function contains(outer: Box, inner: Box): boolean {
  return outer.index <= inner.index && inner.index <= outer.last;
}

/** An element and those around it, from the inside out. */
export function lineOf(box: Box | undefined): Box[] {
  const line: Box[] = [];
  for (let next = box; next; next = next.parent) line.push(next);
  return line;
}

export function total(blocks: Block[], value: (block: Block) => number): number {
  return blocks.reduce((sum, block) => sum + value(block), 0);
}

export function lengthOf(block: Block): number {
  return block.text.length;
}

export function linkedOf(block: Block): number {
  return block.linked;
}

export function unlinkedOf(block: Block): number {
  return block.text.length - block.linked;
}

export function proseOf(block: Block): number {
  return Math.max(0, unlinkedOf(block) - LABEL_LENGTH);
}
