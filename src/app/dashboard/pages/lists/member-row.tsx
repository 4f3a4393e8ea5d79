import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ask, type ItemOf } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { IconButton } from "../../ui/button.js";
import { notify } from "../../ui/notices.js";
import { Badge, type Tone } from "../../ui/page.js";
import { Time } from "../../ui/time.js";
import { shown, typed } from "./item.js";
import { ItemRow } from "./item-row.js";

export const route = api.lists[":topic"][":list"];
export type ListItem = ItemOf<typeof route.items.$get>;
export type ListPath = Record<"topic" | "list", string>;

export const STATUSES: Record<ListItem["status"], [name: string, tone: Tone]> = {
  seed: ["Seed", "plain"],
  confident: ["Member", "accent"],
  accepted: ["Accepted", "good"],
  removed: ["Removed", "plain"],
  rejected: ["Rejected", "bad"],
  candidate: ["Candidate", "warn"],
};

export function MemberRow({
  param,
  member,
  isChosen,
}: {
  param: ListPath;
  member: ListItem;
  isChosen: boolean;
}): ReactNode {
  const { item, status, since, until } = member;
  const [name, tone] = STATUSES[status];
  const time = until ?? since;
  const canChange = useCanChange();
  const decide = useMutation({
    mutationFn: (verdict: "accept" | "reject" | "reset") =>
      ask(route.decisions.$post({ param, json: { items: [typed(item)], verdict } })),
    // A rejected item moves below the members, where it may be out of sight.
    onSuccess: (_answer, verdict) =>
      verdict === "reject" && notify(`${shown(item)} was rejected, and is now listed below the members.`),
  });
  const toggle = (verdict: "accept" | "reject", isOn: boolean): { "aria-pressed": boolean; onClick(): void } => ({
    "aria-pressed": isOn,
    onClick: () => decide.mutate(isOn ? "reset" : verdict),
  });
  return (
    <ItemRow
      ranked={member}
      isChosen={isChosen}
      note={
        <>
          <Badge tone={tone}>{name}</Badge>
          {time && <Time at={time} />}
        </>
      }
    >
      <div className="item-actions">
        {canChange && status !== "seed" && (
          <>
            <IconButton
              icon="check"
              label={`${status === "removed" || status === "rejected" ? "Bring back" : "Accept"} ${shown(item)}`}
              data-tone="good"
              {...toggle("accept", status === "accepted")}
            />
            <IconButton
              icon="close"
              label={`Reject ${shown(item)}`}
              data-tone="bad"
              {...toggle("reject", status === "rejected")}
            />
          </>
        )}
      </div>
    </ItemRow>
  );
}
