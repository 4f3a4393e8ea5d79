import "./inbox.css";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { api } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { useStatus } from "../../api/status.js";
import { addressOf } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, number, sum } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { StillJudging, TallyLinks, useTallies } from "../review/tallies.js";
import type { Filter } from "./entries.js";
import { EntryList } from "./entry-list.js";
import { Filters, useFilter } from "./filters.js";
import { FirstRun } from "./first-run.js";
import { MarkAllRead, UndoMarkAllRead } from "./mark-all-read.js";
import { type Head, useTriage } from "./place.js";

export function InboxPage(): ReactNode {
  const canChange = useCanChange();
  return useStatus().data?.topics.length === 0 && canChange ? <FirstRun /> : <Inbox />;
}

function Inbox(): ReactNode {
  const filter = useFilter();
  const triage = useTriage(filter);
  const tallies = useTallies(filter.topic).data ?? [];
  const canChange = useCanChange();
  // A list goes back to the user's place when it is first drawn.
  const [undos, setUndos] = useState(0);
  return (
    <Page
      title="Inbox"
      summary={triage.head ? describeUnread(triage.head) : "\u00a0"}
      actions={
        <>
          <Filters head={triage.head} />
          {canChange && <MarkAllRead filter={filter} triage={triage} />}
          <Link className="button" href={addressOf("/brief", { topic: filter.topic })}>
            Make a brief
          </Link>
          <CsvLink of="the inbox" url={api.inbox.$url({ query: filter })} />
        </>
      }
    >
      <nav className="facts passed-over" aria-label="What gave no alert">
        <TallyLinks tallies={tallies} />
      </nav>
      <StillJudging tallies={tallies} />
      {canChange && <UndoMarkAllRead onUndone={() => setUndos(undos + 1)} />}
      {filter.state === "backlog" && (
        <p className="muted inbox-note">
          These match, but no subscriber was told: they were there before their source or topic, or marks made them
          match later.
        </p>
      )}
      {filter.state === "muted" && (
        <p className="muted inbox-note">
          These give no alerts. <Link href="/stories?show=following">See what you have muted</Link>
        </p>
      )}
      <Loaded query={triage.rows}>
        {(entries) =>
          entries.length > 0 ? <EntryList key={undos} entries={entries} triage={triage} /> : <Nothing {...filter} />
        }
      </Loaded>
    </Page>
  );
}

function describeUnread({ unread, unreadBacklog }: Head): string {
  if (unread === 0) return "Nothing unread";
  return `${number(unread)} unread${unreadBacklog > 0 ? `, ${number(unreadBacklog)} of them in the backlog` : ""}`;
}

function Nothing({ topic, kind, state }: Filter): ReactNode {
  const topics = useStatus().data?.topics ?? [];
  if (topic && !topics.includes(topic)) {
    return (
      <Empty icon="inbox" title={`There is no topic “${topic}”`}>
        <p>If it comes back into the config under this name, so does its inbox.</p>
      </Empty>
    );
  }
  if (state === "muted") return <Empty icon="check" title="Nothing here is muted" />;
  if (state)
    return <Empty icon="check" title={state === "unread" ? "You have read everything" : "There is no backlog"} />;
  if (kind === "page") return <Empty icon="edits" title="No watched page has changed" />;
  return kind === "list" ? <Empty icon="lists" title="No list has changed" /> : <NothingYet />;
}

/** The first minutes must show that something is happening, or why nothing is. */
function NothingYet(): ReactNode {
  const { sources = {}, documents = 0, frontier = 0 } = useStatus().data ?? {};
  const watched = sum(Object.values(sources));
  const troubled = sum(["failing", "degraded", "retrying", "empty"].map((state) => sources[state] ?? 0));
  return (
    <Empty icon="inbox" title="No matches yet">
      {watched === 0 ? (
        <p>
          There is nowhere to look yet. <Link href="/settings">Add a site or feed</Link> to a topic.
        </p>
      ) : (
        <p role="status">
          Watching {count(watched, "source")}: {count(documents, "page")} read, {number(frontier)} to go. Stories appear
          here as they are found.
        </p>
      )}
      {troubled > 0 && (
        <p>
          {count(troubled, "source")} could not be read. <Link href="/health">See why</Link>.
        </p>
      )}
    </Empty>
  );
}
