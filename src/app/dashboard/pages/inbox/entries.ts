import type { Kind } from "../../../../corpus/inbox/entry.js";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { refreshLive } from "../../api/cache.js";
import { api, ask, type ItemOf } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { sentence } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";
import { Signal, useSignal } from "../../ui/signal.js";

export type Entry = ItemOf<typeof api.inbox.$get>;
export type EntryOf<Own extends Kind> = Extract<Entry, { kind: Own }>;
export type Match = EntryOf<"story">["matches"][number];

export interface Filter {
  topic?: string;
  kind?: Kind;
  state?: "unread" | "backlog" | "muted";
}

export interface Marks {
  /** The entry with the user's marks, which show before the server has answered. */
  on(entry: Entry): Entry;
  setRead(entry: Entry, isRead: boolean): void;
  /** For the one topic of this match. */
  judge(entry: EntryOf<"story">, match: Match, verdict: Verdict | undefined): void;
}

type Change = Partial<Pick<EntryOf<"story">, "isRead" | "matches">>;

/** What the server has yet to show, by entry. It outlives the page, since opening a story marks it and leaves. */
const unconfirmed = new Signal(new Map<string, { change: Change; sent: Promise<unknown> }>());

export function useMarks(): Marks {
  const changes = useSignal(unconfirmed);
  const canChange = useCanChange();
  const setRead = ({ id, arrival, isRead: wasRead }: Entry, isRead: boolean): void => {
    if (!canChange || wasRead === isRead) return;
    void mark(id, { isRead }, () => ask(api.inbox[":story"].$put({ param: { story: id }, json: { isRead, arrival } })));
  };
  return {
    on: (entry) => ({ ...entry, ...changes.get(entry.id)?.change }),
    setRead,
    judge: (entry, { url, topic }, verdict) => {
      if (!canChange) return;
      if (verdict) setRead(entry, true);
      const matches = entry.matches.map((match) => (match.topic === topic ? { ...match, verdict } : match));
      void mark(entry.id, { matches }, () => ask(api.feedback.$post({ json: { url, topic, verdict } })));
    },
  };
}

async function mark(id: string, change: Change, send: () => Promise<unknown>): Promise<void> {
  const earlier = unconfirmed.value.get(id);
  // Two quick marks on one entry must arrive in their order.
  const sent = (earlier ? earlier.sent.then(send) : send()).catch((error: Error) =>
    notify(sentence(error.message), "bad"),
  );
  unconfirmed.set(new Map(unconfirmed.value).set(id, { change: { ...earlier?.change, ...change }, sent }));
  await sent;
  await refreshLive();
  unconfirmed.set(new Map([...unconfirmed.value].filter(([, one]) => one.sent !== sent)));
}
