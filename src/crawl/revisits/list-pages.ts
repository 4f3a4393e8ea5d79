import { SECOND } from "../../core/time.js";
import { firstRevisit } from "../../stages/edits/timing.js";
import { bearsOut } from "../../stages/lists/list-store.js";
import type { CrawlDeps } from "../deps.js";
import type { Turn } from "../job.js";

const LOOK_AGAIN = SECOND;

/** Keeps the pages that bear a list out on the schedule of revisits, whether or not they match a topic. */
export class ListPages {
  /** The lists' rankings that the schedule has been brought in line with. */
  #scheduled = "";
  #nextLook = 0;

  constructor(private readonly deps: CrawlDeps) {}

  /** The lists are ranked beside the crawl, which does not hear of it. */
  keepUp(turn: Turn): void {
    if (turn.now >= this.#nextLook) {
      this.#schedule();
      this.#nextLook = turn.now + LOOK_AGAIN;
    }
    turn.wakeAt(this.#nextLook);
  }

  #schedule(): void {
    const { corpus, lists, edits, settings, clock } = this.deps;
    const ids = lists.ids().filter((id) => !lists.state(id)?.isPaused);
    const rankings = ids.map((id) => lists.state(id)?.ranked).join();
    if (rankings === this.#scheduled) return;
    const now = clock();
    const visits = ids.flatMap((id) =>
      lists
        .heads(id)
        .filter(bearsOut)
        .flatMap(({ document, url, revision, isProse }) => {
          const [stored, known] = [corpus.documents.get(document), edits.revisits.get(url)];
          const seen = corpus.journal.get(stored?.revision ?? revision);
          // The address in an ingested row is not ours to contact.
          if (!stored || !seen?.isWatched || seen.standIn || edits.namesOf(stored).length > 0) return [];
          if (!known) return { ...firstRevisit(url, "followed", now, settings), changedAt: seen.time };
          const latest = (known.checkedAt ?? now) + settings.revisit.max;
          return !isProse && known.failures === 0 && known.dueAt > latest ? { ...known, dueAt: latest } : [];
        }),
    );
    if (visits.length > 0) {
      corpus.database.write((tx) => {
        for (const visit of visits) edits.revisits.put(tx, visit);
      });
    }
    this.#scheduled = rankings;
  }
}

/**
 * The longest wait between two visits to a page that a list needs, or nothing if none does. A directory is visited as
 * often as a quiet source. An article seldom changes, so its visits may thin out.
 */
export function longestWaitForLists({ corpus, lists, settings }: CrawlDeps, url: string): number | undefined {
  const document = corpus.documents.find(url);
  const heads = document ? lists.bearing(document.id).map(({ head }) => head) : [];
  if (heads.length === 0) return undefined;
  return heads.every(({ isProse }) => isProse) ? Number.POSITIVE_INFINITY : settings.revisit.max;
}
