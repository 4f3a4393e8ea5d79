// biome-ignore-all lint/suspicious/noArrayIndexKey: an edit's lines and parts have only their places.
import type { ReactNode } from "react";
import type { PageState } from "../../../../corpus/inbox/entry.js";
import { count } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge, type Tone } from "../../ui/page.js";
import { Time } from "../../ui/time.js";
import type { EntryOf } from "./entries.js";

const STATES: Record<PageState, [name: string, Tone]> = {
  changed: ["Page changed", "accent"],
  gone: ["Page gone", "bad"],
  failing: ["Page failing", "warn"],
  back: ["Page is back", "good"],
};
const PARTS = { same: "span", added: "ins", removed: "del" } as const;

export function PageNews({ entry, onVisit }: { entry: EntryOf<"page">; onVisit(): void }): ReactNode {
  const { url, time, topics, state, reason, edits } = entry;
  const [name, tone] = STATES[state];
  return (
    <>
      <div className="facts">
        <Badge tone={tone}>{name}</Badge>
        <OutsideLink url={url} onClick={onVisit} />
        <Time at={time} />
        <span>{topics.join(", ")}</span>
      </div>
      <p className="why">
        {reason} {edits && summaryOf(edits.count, state)}
      </p>
      {edits?.lines.map(({ under, parts }, line) => (
        <p key={line} className="excerpt" dir="auto">
          {under && `${under}: `}
          {parts.map(({ kind, text }, index) => {
            const Part = PARTS[kind];
            return <Part key={index}>{text}</Part>;
          })}
        </p>
      ))}
    </>
  );
}

function summaryOf(edits: number, state: PageState): string {
  if (state !== "changed") return `Before that it had ${count(edits, "edit")}${edits > 1 ? ". The latest" : ""}:`;
  return edits > 1 ? `That is the latest of ${count(edits, "edit")}:` : "";
}

export function ListNews({ entry: { time, topics, names, more } }: { entry: EntryOf<"list"> }): ReactNode {
  const line = (label: string, wanted: "added" | "removed"): ReactNode => {
    const own = names.filter(({ change }) => change === wanted).map(({ name }) => name);
    return (
      own.length > 0 && (
        <p className="names" dir="auto">
          <b>{label}:</b> {own.join(", ")}
        </p>
      )
    );
  };
  return (
    <>
      <div className="facts">
        <Badge tone="accent">List changed</Badge>
        <Time at={time} />
        <span>{topics.join(", ")}</span>
      </div>
      {line("New", "added")}
      {line("Removed", "removed")}
      {more > 0 && <p className="why">And {count(more, "earlier change")}.</p>}
    </>
  );
}
