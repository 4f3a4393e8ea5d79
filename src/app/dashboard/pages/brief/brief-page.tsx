import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Answer, api, ask } from "../../api/client.js";
import { useStatus } from "../../api/status.js";
import { AddTopicLink } from "../../ui/add-topic-link.js";
import { useView } from "../../ui/address.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { dayText, ZONE } from "../../ui/time.js";
import { useDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { ExportButtons } from "./export-buttons.js";
import { OtherDraft } from "./other-draft.js";
import { PeriodFields } from "./period-fields.js";

/** A brief of fewer stories may be that of a topic whose sources are still being read, so it is asked for again, as a partial one is. */
const FULL = 10;
const REFILL_MS = 5000;
/** The most that the server tells at once. */
const MOST_STORIES = 100;

type Made = Answer<typeof api.brief.$get>;

export function BriefPage(): ReactNode {
  const view = useView();
  const topics = useStatus().data?.topics ?? [];
  const { all, topic = all ? undefined : topics[0], days, from, to } = view.parameters;
  const key = JSON.stringify({ topic, days, from, to });
  const controls = useDraft(key);
  const request = (query: { days?: string; from?: string; to?: string; limit?: number }): Promise<Made> =>
    ask(api.brief.$get({ query: { ...query, topic, timeZone: ZONE.name } }));
  const made = useQuery({
    queryKey: ["brief", key],
    queryFn: () => request({ days, from, to }),
    enabled: !controls.draft,
    refetchOnWindowFocus: false,
    refetchInterval: ({ state }) =>
      state.data !== undefined && (state.data.total < FULL || state.data.isPartial === true) && REFILL_MS,
  });
  const editor = (brief: Parameters<typeof Editor>[0]["brief"]): ReactNode => (
    <Editor
      key={key}
      {...controls}
      brief={brief}
      weightiest={async (limit) =>
        (await request({ from: brief.from, to: brief.to, limit: Math.min(limit, MOST_STORIES) })).stories
      }
    />
  );
  const brief = controls.draft?.brief ?? made.data;
  const isEmpty = !controls.draft && !controls.undo && made.data?.total === 0 && made.data.sections.length === 0;
  return (
    <Page
      title="Brief"
      actions={
        <>
          <select
            aria-label="Topic"
            value={topic ?? ""}
            onChange={({ target: { value } }) => view.change({ topic: value, all: value ? undefined : 1 })}
          >
            {Array.from(new Set([...topics, ...(topic ? [topic] : [])]), (name) => (
              <option key={name}>{name}</option>
            ))}
            <option value="">All stories</option>
          </select>
          <PeriodFields shown={brief} />
          <AddTopicLink />
        </>
      }
    >
      {!controls.draft && <OtherDraft topic={topic} brief={isEmpty ? undefined : brief} save={controls.save} />}
      {brief && !isEmpty ? editor(brief) : <Loaded query={made}>{(empty) => <Nothing brief={empty} />}</Loaded>}
    </Page>
  );
}

function Nothing({ brief }: { brief: Made }): ReactNode {
  const view = useView();
  const { latest, warnings } = brief;
  return (
    <Empty icon="brief" title={latest && !brief.isPartial ? "Nothing to report" : "Nothing to report yet"}>
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      {latest ? (
        <Link className="button" data-look="primary" href={view.with({ from: undefined, days: undefined, to: latest })}>
          Show the week up to {dayText(latest)}
        </Link>
      ) : (
        <p>
          The brief fills as sources are read. <Link href="/health">Health</Link> shows how far they are.
        </p>
      )}
      {latest && <ExportButtons brief={brief} />}
    </Empty>
  );
}
