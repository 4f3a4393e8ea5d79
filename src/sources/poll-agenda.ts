import type { Campaign } from "../crawl/campaign.js";
import { DueList } from "../crawl/due-list.js";
import { type Agenda, contentOf, type Job, type Turn } from "../crawl/job.js";
import { readLocalSource } from "./local-source.js";
import { recordPoll } from "./record-poll.js";

/** The sources that are due, the longest overdue first. */
export class PollAgenda implements Agenda {
  readonly #due: DueList;

  constructor(private readonly campaign: Campaign) {
    const { sources } = campaign.context.knowledge;
    this.#due = new DueList({
      entries: () => sources.schedule(),
      dueAtOf: (url) => sources.get(url)?.dueAt,
      keyOf: (url) => url,
    });
  }

  next(turn: Turn): Job | undefined {
    const url = this.#due.take(turn);
    return url === undefined ? undefined : this.#poll(url);
  }

  #poll(url: string): Job {
    const { campaign } = this;
    const { knowledge, settings } = campaign.context;
    return {
      kind: "poll",
      key: url,
      url,
      fetch: (signal) =>
        url.startsWith("file:")
          ? readLocalSource(url, settings.fetch.maxBodySize)
          : campaign.fetch(url, signal, knowledge.sources.get(url)?.validators, { isCrawled: true }),
      taskOf: (answer) => (answer.kind === "fetched" ? { content: contentOf(answer), isCrawled: true } : undefined),
      record: (answer, analysis) => recordPoll(campaign, url, answer, analysis),
    };
  }
}
