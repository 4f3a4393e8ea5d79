import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { cache, LIVE, useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { addressOf } from "../../ui/address.js";
import { useSignal } from "../../ui/signal.js";
import type { Entry, Filter } from "./entries.js";
import { Remembered } from "./remembered.js";

const IDS_A_REQUEST = 100;

export type Head = Answer<typeof api.inbox.$get>;

/** The list as the user is working through it. Its rows stay up to date, but none of them moves. */
export interface Place {
  view: string;
  ids: string[];
  /** Where the list goes on. */
  next?: string;
  /** Later arrivals wait until the user asks for them. */
  asOf: number;
  /** Otherwise it is only pointed at, and is let go when the pointer leaves. */
  isInUse: boolean;
}

export const heldPlace = new Remembered<Place>("crosscurrent-inbox-place");
/** Apart from the place, since nothing is drawn anew when it changes. */
export const position = new Remembered<{ current?: string; scroll?: number }>("crosscurrent-inbox-position");

export function letGo(): void {
  heldPlace.set(undefined);
  position.set(undefined);
}

/** The inbox with the filters under which the user has begun on it. */
export function addressOfPlace(): string {
  const { topic, kind, state }: Filter = heldPlace.value?.isInUse ? JSON.parse(heldPlace.value.view) : {};
  return addressOf("/", { topic, kind, show: state });
}

export interface Triage {
  head: Head | undefined;
  rows: { data: Entry[] | undefined; error: Error | null; errorUpdateCount: number; refetch(): unknown };
  place: Place | undefined;
  arrivals: number;
  hasMore: boolean;
  hold(isInUse: boolean): void;
  getMore(): Promise<void>;
}

/** The top of the inbox as it is now or, once the user has begun on it, the rows that were on show then. */
export function useTriage(filter: Filter): Triage {
  const view = JSON.stringify(filter);
  const held = useSignal(heldPlace);
  const place = held?.view === view ? held : undefined;
  const head = useLive(["inbox", view], async () => {
    const since = place?.asOf;
    return { ...(await ask(api.inbox.$get({ query: { ...filter, since } }))), since };
  });
  const heldRows = useQuery({
    queryKey: rowsKey(view, place?.ids),
    queryFn: () => entriesOf(place?.ids ?? [], filter),
    enabled: place !== undefined,
    meta: LIVE,
  });

  const show = (rows: Entry[], rest: Omit<Place, "view" | "ids">): void => {
    const ids = rows.map(({ id }) => id);
    cache.setQueryData(rowsKey(view, ids), rows);
    heldPlace.set({ ...rest, view, ids });
  };
  const hold = (isInUse: boolean): void => {
    const now = heldPlace.value;
    if (now?.view === view) {
      if (isInUse && !now.isInUse) heldPlace.set({ ...now, isInUse });
    } else if (head.data?.items.length) {
      position.set(undefined);
      show(head.data.items, { next: head.data.next, asOf: head.data.asOf, isInUse });
    }
  };
  const getMore = async (): Promise<void> => {
    hold(true);
    const from = heldPlace.value;
    if (!from) return;
    const { items, next } = await pageAfter(from, filter);
    if (heldPlace.value !== from) return;
    show([...(cache.getQueryData<Entry[]>(rowsKey(view, from.ids)) ?? []), ...items], { ...from, next });
  };

  const onScroll = useEffectEvent(() => {
    if (scrollY > 0) hold(true);
  });
  useEffect(() => {
    // A link from the inbox to the inbox, such as a filter, asks for it as it is now.
    const onLink = (): unknown => location.pathname === "/" && letGo();
    addEventListener("scroll", onScroll);
    addEventListener("pushState", onLink);
    return () => {
      removeEventListener("scroll", onScroll);
      removeEventListener("pushState", onLink);
    };
  }, []);
  const isEmptied = place !== undefined && heldRows.data?.length === 0;
  useEffect(() => {
    if (isEmptied) letGo();
  }, [isEmptied]);

  return {
    head: head.data,
    rows: place ? heldRows : { ...head, data: head.data?.items },
    place,
    arrivals: place && head.data?.since === place.asOf ? head.data.arrived : 0,
    hasMore: (place ?? head.data)?.next !== undefined,
    hold,
    getMore,
  };
}

function rowsKey(view: string, ids: string[] | undefined): unknown[] {
  return ["inbox-rows", view, ids];
}

async function entriesOf(ids: string[], filter: Filter): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (let start = 0; start < ids.length; start += IDS_A_REQUEST) {
    const query = { ...filter, ids: ids.slice(start, start + IDS_A_REQUEST).join() };
    entries.push(...(await ask(api.inbox.entries.$get({ query }))).items);
  }
  return entries;
}

/** Rows that have been read come round again further down, so a whole page may hold nothing new. */
async function pageAfter({ ids, next }: Place, filter: Filter): Promise<{ items: Entry[]; next?: string }> {
  const shown = new Set(ids);
  let page: { items: Entry[]; next?: string } = { items: [], next };
  while (page.next !== undefined && page.items.length === 0) {
    const answer = await ask(api.inbox.$get({ query: { ...filter, cursor: page.next } }));
    page = { items: answer.items.filter(({ id }) => !shown.has(id)), next: answer.next };
  }
  return page;
}
