import fc from "fast-check";
import { expect, test } from "vitest";
import { writeBlocks } from "../../../src/corpus/index/postings/block.js";
import { PackedLevel } from "../../../src/corpus/index/postings/level.js";
import { PARTITIONS, postingOf } from "../../../src/corpus/index/postings/posting.js";
import { PostingRun } from "../../../src/corpus/index/postings/run.js";

const term = fc.record({
  id: fc.integer({ min: 0, max: 2 ** 44 - 1 }).map((high) => high * PARTITIONS + 201),
  count: fc.oneof({ weight: 9, arbitrary: fc.nat(3) }, { weight: 1, arbitrary: fc.nat(2500) }),
  documents: fc.oneof(fc.constant(1), fc.integer({ min: -400, max: 400 })),
});
const terms = fc.uniqueArray(term, { selector: ({ id }) => id, maxLength: 80, size: "max" });

function contentOf(run) {
  return Array.from({ length: run.size }, (_, row) => [run.idOf(row), run.documentsOf(row), run.startOf(row + 1)]);
}

test("a level gives back its run, however long a term's postings and however far apart their revisions", () => {
  const property = fc.property(terms, fc.constantFrom(1, 100, 100_000), (terms, stride) => {
    const postingsOf = (count) =>
      Array.from({ length: count }, (_, at) => postingOf(70_000 + at * stride, 65_535 - at));
    const run = new PostingRun();
    for (const { id, count, documents } of terms.sort((a, b) => a.id - b.id)) {
      for (const posting of postingsOf(count)) run.addPosting(posting);
      run.endTerm(id, documents);
    }
    const [firstIds, blocks] = [[], []];
    writeBlocks(run, (firstId, bytes) => firstIds.push(firstId) && blocks.push(new Uint8Array(bytes)));
    const level = new PackedLevel({ peekBytes: (key) => blocks[key] }, 0, firstIds);

    for (const { id, count, documents } of terms) {
      expect([level.documentsWith(id), level.postingsOf(id).join()]).toEqual([documents, postingsOf(count).join()]);
    }
    const read = new PostingRun();
    level.appendTo(read);
    expect(contentOf(read)).toEqual(contentOf(run));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
