import { SECOND } from "../common/time.js";
import type { KnowledgeBase } from "../knowledge/knowledge-base.js";
import type { Table } from "../store/table.js";
import type { Campaign } from "./campaign.js";
import type { Agenda, Turn } from "./job.js";
import { NOT_A_DOCUMENT } from "./queue-links.js";
import { type Target, topicLane } from "./target.js";

const LOOK_AGAIN = SECOND;
const MAX_WAITING = 1000;
/** So many pages share a commit. */
const PAGES_AT_ONCE = 16;
const MAX_LINKS_LIFTED = 300;
/** What this many pages link to belongs to the site's menus, not to the list. */
const INLINKS_OF_A_MENU = 6;

function requestsOf({ database }: KnowledgeBase): Table<[document: number, topic: string], number> {
  return database.table("lifted-pages");
}

/** Asks `watch` to follow a page's links, whatever their words. `worth` is from 0 to 1. Belongs inside a write. */
export function liftLinks(knowledge: KnowledgeBase, document: number, topic: string, worth: number): void {
  const requests = requestsOf(knowledge);
  if (knowledge.links.outlinksOf(document).length === 0) return;
  if (requests.size < MAX_WAITING) requests.put([document, topic], worth);
  else knowledge.counters.add("links", "not-lifted");
}

/** Acts on `liftLinks` before the frontier is asked for a page. It has no jobs of its own. */
export class LiftAgenda implements Agenda {
  readonly #requests: ReturnType<typeof requestsOf>;

  constructor(private readonly campaign: Campaign) {
    this.#requests = requestsOf(campaign.context.knowledge);
  }

  next(turn: Turn): undefined {
    const requests = [...this.#requests.entries({ limit: PAGES_AT_ONCE })];
    turn.wakeAt(requests.length > 0 ? turn.now : turn.now + LOOK_AGAIN);
    if (requests.length === 0) return;
    this.campaign.context.knowledge.database.write(() => {
      for (const { key, value: worth } of requests) {
        this.#requests.remove(key);
        this.#lift(...key, worth);
      }
    });
  }

  #lift(document: number, topic: string, worth: number): void {
    const { frontier, context, topics } = this.campaign;
    const { documents, links } = context.knowledge;
    const from = documents.get(document)?.url;
    if (from === undefined || !topics.some(({ name }) => name === topic)) return;
    const parent = frontier.get(from);
    const misses = (parent?.misses ?? 0) + 1;
    if (misses > context.settings.crawl.maxMisses + 1) return;
    const urls = links
      .outlinksOf(document)
      .filter((url) => !NOT_A_DOCUMENT.test(url) && links.inlinksOf(url).length < INLINKS_OF_A_MENU);
    for (const url of urls.slice(0, MAX_LINKS_LIFTED)) {
      const target: Target = {
        url,
        origin: { kind: "lifted", from, topic },
        lane: topicLane(topic),
        priority: worth,
        depth: (parent?.depth ?? 0) + 1,
        misses,
        backlog: parent?.backlog && "behind",
        backlogUntil: parent?.backlogUntil,
      };
      if (frontier.get(url)) frontier.offer(target);
      else this.campaign.queueLink(target);
    }
  }
}
