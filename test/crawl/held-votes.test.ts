import { expect, it } from "vitest";
import { Frontier } from "../../src/crawl/frontier.js";
import { unpackEvidence } from "../../src/crawl/priority/evidence.js";
import { linkId } from "../../src/text/link-key.js";
import { scratchDatabase } from "../support/scratch.js";

const url = "https://site.example/page";

function withHeldVote() {
  const database = scratchDatabase();
  const frontier = new Frontier(database, "crawl");
  const evidence = unpackEvidence([1, 0, 0, 0, 0, 0, 0, 0, 0, ["saved as a word"], []]);
  const target = { url, origin: { kind: "seed" }, lane: "topic:a", priority: 0.5, depth: 1, misses: 0, evidence };
  const vote = (tx) => {
    const entry = frontier.get(url);
    entry.evidence.voters++;
    frontier.holdVote(tx, linkId(url), entry);
  };
  database.write((tx) => frontier.add(tx, target));
  database.write(vote);
  return { database, frontier, target, vote, stored: () => Frontier.history(database, url)[0] };
}

it("counts a held vote at once, and stores it later", () => {
  const { database, frontier, stored } = withHeldVote();
  expect([frontier.front("topic:a", 1)[0].evidence.voters, stored().evidence.voters]).toEqual([2, 1]);
  database.write((tx) => frontier.writeHeldVotes(tx));
  expect(stored().evidence.voters).toBe(2);
});

it("does not bring a finished page back for a vote that was held", () => {
  const { database, frontier, target, stored } = withHeldVote();
  database.write((tx) => frontier.finish(tx, target, { state: "fetched", reason: "added", time: 0 }));
  database.write((tx) => frontier.writeHeldVotes(tx));
  expect(stored().status).toBe("done");
});

it("goes by the store alone after a rollback", () => {
  const { database, frontier, target, vote } = withHeldVote();
  database.attempt((tx) => {
    vote(tx);
    frontier.finish(tx, target, { state: "fetched", reason: "added", time: 0 });
    frontier.get(url);
    throw new Error("no");
  });
  expect(frontier.isKnownToBeDone(linkId(url))).toBe(false);
  expect(frontier.get(url)).toMatchObject({ status: "queued", evidence: { voters: 1 } });
  expect([...Frontier.verify(database)]).toEqual([]);
});
