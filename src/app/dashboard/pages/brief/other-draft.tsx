import type { ReactNode } from "react";
import { Link } from "wouter";
import { describeDays } from "../../../../briefs/days.js";
import { addressOf } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Callout } from "../../ui/page.js";
import { carriedOver } from "./carried-over.js";
import { type Draft, type DraftControls, latestDraftOf } from "./draft.js";

interface OtherDraftProps extends Pick<DraftControls, "save"> {
  topic?: string;
  /** The brief on the page, unless there is nothing to edit. */
  brief?: Draft["brief"];
}

/** A draft belongs to its period. On another, this says where the edits are, and offers to bring them along. */
export function OtherDraft({ topic, brief, save }: OtherDraftProps): ReactNode {
  const latest = latestDraftOf(topic);
  if (!latest) return null;
  const { scope, draft } = latest;
  return (
    <Callout tone="accent">
      <p>Your edits are in the draft for {describeDays(draft.brief.from, draft.brief.to)}.</p>
      <div className="actions">
        {brief && <Button onClick={() => save(carriedOver(draft, brief))}>Apply them to these days</Button>}
        <Link className="button" href={addressOf("/brief", { ...scope, all: topic ? undefined : 1 })}>
          Back to that draft
        </Link>
      </div>
    </Callout>
  );
}
