import type { ReactNode } from "react";
import { KINDS, type Kind } from "../../../../corpus/inbox/entry.js";
import { useStatus } from "../../api/status.js";
import { AddTopicLink } from "../../ui/add-topic-link.js";
import { useView } from "../../ui/address.js";
import { Choices } from "../../ui/choices.js";
import { number } from "../../ui/format.js";
import type { Filter } from "./entries.js";
import type { Head } from "./place.js";

const KIND_NAMES: Record<Kind, string> = { story: "Stories", page: "Watched pages", list: "Lists" };

export function useFilter(): Filter {
  const { topic, kind, show } = useView().parameters;
  const state = show === "unread" || show === "backlog" || show === "muted" ? show : undefined;
  return { topic, kind: KINDS.find((known) => known === kind), state };
}

/** Beside each kind and topic stands how much choosing it would show unread. */
export function Filters({ head }: { head: Head | undefined }): ReactNode {
  const view = useView();
  const { topic, kind, state } = useFilter();
  const topics = new Set([...(useStatus().data?.topics ?? []), ...(topic ? [topic] : [])]);
  const counted = (name: string, unread = 0): string => (unread > 0 ? `${name} (${number(unread)})` : name);
  const muted = head?.muted || state === "muted" ? { muted: `Muted ${number(head?.muted ?? 0)}` } : undefined;
  return (
    <>
      <Choices usual="All" others={{ unread: "Unread", backlog: `Backlog ${number(head?.backlog ?? 0)}`, ...muted }} />
      <select aria-label="Kind" value={kind ?? ""} onChange={(event) => view.change({ kind: event.target.value })}>
        <option value="">All kinds</option>
        {KINDS.map((one) => (
          <option key={one} value={one}>
            {counted(KIND_NAMES[one], head?.unreadByKind[one])}
          </option>
        ))}
      </select>
      {(topics.size > 1 || topic) && (
        <select aria-label="Topic" value={topic ?? ""} onChange={(event) => view.change({ topic: event.target.value })}>
          <option value="">All topics</option>
          {Array.from(topics, (name) => (
            <option key={name} value={name}>
              {counted(name, head?.unreadByTopic[name])}
            </option>
          ))}
        </select>
      )}
      <AddTopicLink />
    </>
  );
}
