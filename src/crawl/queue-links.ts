import type { Transaction } from "../store/transaction.js";
import { type AnalysedLink, linkAt, type PackedLinks } from "../text/packed-links.js";
import type { Crawl } from "./crawl.js";
import { countVote, type Evidence, isBlank } from "./priority/evidence.js";
import type { PageScore, TopicModel } from "./priority/focus.js";
import { isHopeless, isPromising, pageShare } from "./priority/promise.js";
import { hasMoved } from "./rerank.js";
import type { FrontierEntry, Origin, Target } from "./target.js";

/** Pictures, sound, archives, styles and scripts: not worth a request to find that out. */
export const NOT_A_DOCUMENT = new RegExp(
  "\\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|webm|mov|avi|mkv|" +
    "zip|t?gz|bz2|xz|7z|rar|tar|exe|msi|dmg|iso|apk|deb|rpm|woff2?|ttf|css|js)(\\?|$)",
  "i",
);

const BLANKS_A_SCORE = 4;

export interface LinkingPage {
  links: PackedLinks;
  /** Which of the links count: those that are in no known menu. */
  places: number[];
  feeds: string[];
}

interface Vote {
  focus: TopicModel;
  url: string;
  origin: Origin;
  evidence: Evidence;
  depth: number;
}

/** Queues a fetched page's links. `watch` takes only the promising ones; `crawl` takes all, since it must fill its budget. */
export function queueLinks(
  tx: Transaction,
  crawl: Crawl,
  parent: Target,
  page: LinkingPage,
  verdicts: PageScore[],
): void {
  const { frontier, isWatch } = crawl;
  const { links, places, feeds } = page;
  const misses = verdicts.some(({ isMatch }) => isMatch) ? 0 : parent.misses + 1;
  if (verdicts.length === 0 || (isWatch && misses > crawl.settings.crawl.maxMisses)) return;

  const voting = new Voting(tx, crawl, parent, misses);
  const linksInText = places.reduce((count, at) => count + (links.inMainText[at] ?? 0), 0);
  let placeInText = 0;
  let outOfScope = 0;
  for (const at of places) {
    if (links.inMainText[at]) placeInText++;
    if (frontier.isKnownToBeDone(links.ids[at] ?? 0)) continue;
    const link = linkAt(links, at);
    if (NOT_A_DOCUMENT.test(link.url) || feeds.includes(link.url)) continue;
    const inScope = crawl.inScope(link.url);
    // `watch` counts a link as dropped only if it would have followed it.
    const vote = inScope || isWatch ? voting.on(link, placeInText, linksInText, verdicts) : undefined;
    if (vote && inScope) voting.cast(link, vote);
    else if (vote || !isWatch) outOfScope++;
  }
  if (outOfScope > 0) crawl.corpus.counters.add(tx, "links", "out-of-scope", outOfScope);
}

/** The votes of one page for its links. */
class Voting {
  constructor(
    private readonly tx: Transaction,
    private readonly crawl: Crawl,
    private readonly parent: Target,
    private readonly misses: number,
  ) {}

  /** The vote of the topic that wants the link most. */
  on(link: AnalysedLink, placeInText: number, linksInText: number, verdicts: PageScore[]): Vote | undefined {
    const { isWatch } = this.crawl;
    let best: Vote | undefined;
    for (const verdict of verdicts) {
      const { focus } = verdict;
      const share = pageShare(verdict, link.inMainText, linksInText);
      if (isWatch && isHopeless(link, verdict, share)) continue;
      const evidence = focus.voteFor(link, link.inMainText ? placeInText : Number.POSITIVE_INFINITY, verdict);
      if (isWatch && !isPromising(evidence, share)) continue;
      const origin: Origin = { kind: "link", from: this.parent.url, anchor: link.anchor, topic: focus.topic.name };
      const vote = { focus, url: link.url, origin, evidence, depth: this.parent.depth + 1 };
      if (!best || focus.priorityOf(vote) > best.focus.priorityOf(best)) best = vote;
    }
    return best;
  }

  cast({ url, id }: AnalysedLink, vote: Vote): void {
    const { tx, crawl } = this;
    const known = crawl.frontier.get(url, id);
    if (!known) crawl.queueLink(tx, this.#targetOf(vote));
    else if (known.status !== "queued") return;
    else if (known.lane === vote.focus.lane && known.evidence) this.#addTo(known, known.evidence, id, vote);
    else crawl.frontier.offer(tx, this.#targetOf(vote));
  }

  /** A vote is written at once only if it matters now. One that lowers a link far back can wait until that comes to the front. */
  #addTo(known: FrontierEntry, evidence: Evidence, id: number, vote: Vote): void {
    const { focus } = vote;
    const isBest = vote.evidence.bestVote > evidence.bestVote;
    const { origin, backlog, backlogUntil } = isBest ? this.#targetOf(vote) : known;
    const depth = Math.min(known.depth, vote.depth);
    const misses = Math.min(known.misses, this.misses);
    countVote(evidence, vote.evidence);
    const isInFront = known.priority >= focus.endOfFront;
    // Blank votes are most votes. One in a few is scored all the same, so that the link gains from what has been learned.
    const isScored =
      isInFront || !isBlank(vote.evidence) || depth < known.depth || evidence.voters % BLANKS_A_SCORE === 0;
    const score = isScored ? focus.priorityOf({ url: known.url, origin, evidence, depth }) : known.priority;
    const mustMove = hasMoved(known.priority, score) && (score > known.priority || isInFront);
    if (mustMove || isBest || depth < known.depth || misses < known.misses) {
      const priority = mustMove ? score : known.priority;
      this.crawl.frontier.revise(this.tx, known, { origin, backlog, backlogUntil, depth, misses, priority });
    } else this.crawl.frontier.holdVote(this.tx, id, known);
  }

  #targetOf(vote: Vote): Target {
    const { focus, url, origin, evidence, depth } = vote;
    const { backlog, backlogUntil } = this.parent;
    const [lane, priority] = [focus.lane, focus.priorityOf(vote)];
    return {
      url,
      origin,
      lane,
      priority,
      depth,
      misses: this.misses,
      backlog: backlog && "behind",
      backlogUntil,
      evidence,
    };
  }
}
