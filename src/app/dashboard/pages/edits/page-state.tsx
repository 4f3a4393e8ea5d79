import type { ReactNode } from "react";
import type { api, ItemOf } from "../../api/client.js";
import { count, sentence } from "../../ui/format.js";
import { Badge, Callout, type Tone } from "../../ui/page.js";
import { momentText } from "../../ui/time.js";

export type WatchedPage = ItemOf<typeof api.pages.$get>;

const STATES: Record<WatchedPage["state"], [name: string, tone: Tone]> = {
  watched: ["Watched", "good"],
  waiting: ["Not read yet", "accent"],
  idle: ["Not watched", "plain"],
  failing: ["Failing", "warn"],
  blocked: ["Blocked", "warn"],
  gone: ["Gone", "bad"],
};

export function PageState({ page }: { page: WatchedPage }): ReactNode {
  const [name, tone] = STATES[page.state];
  return <Badge tone={tone}>{name}</Badge>;
}

/** Since when a page has been missed, and why. Empty while it can be read. */
export function troubleText({ state, since, message }: WatchedPage): string {
  return [since && `${STATES[state][0]} since ${momentText(since)}.`, message && sentence(message)]
    .filter(Boolean)
    .join(" ");
}

/** What the versions below it do not show: that the page cannot be read now, or that changes were not reported. */
export function PageTrouble({ page }: { page: WatchedPage }): ReactNode {
  const { notice, heldBack, versions } = page;
  const trouble = troubleText(page);
  if (!trouble && heldBack === 0) return null;
  return (
    <Callout tone="warn">
      {trouble && (
        <p>
          {trouble} {versions > 0 && "Below is the page as it was last read."}
        </p>
      )}
      {notice && (
        <p>
          The site shows: <q dir="auto">{notice}</q>
        </p>
      )}
      {heldBack > 0 && (
        <p>Restless lines have had {count(heldBack, "more change")}. You are told when they come to rest.</p>
      )}
    </Callout>
  );
}
