import { type UseMutationResult, useMutation } from "@tanstack/react-query";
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

interface Verdict {
  name: string;
  verdict: "accept" | "reject" | "split" | "reset";
}

/** For the verdicts that may move an item out of sight. */
const OUTCOMES: Partial<Record<Verdict["verdict"], string>> = {
  reject: "was rejected, and is now listed below the members",
  split: "is now an item of its own, listed below the members",
};

export function useVerdict(param: ListPath): UseMutationResult<unknown, Error, Verdict> {
  return useMutation({
    mutationFn: ({ name, verdict }: Verdict) => ask(route.decisions.$post({ param, json: { items: [name], verdict } })),
    onSuccess: (_answer, { name, verdict }) => OUTCOMES[verdict] && notify(`${name} ${OUTCOMES[verdict]}.`),
  });
}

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
  const decide = useVerdict(param);
  const toggle = (verdict: "accept" | "reject", isOn: boolean): { "aria-pressed": boolean; onClick(): void } => ({
    "aria-pressed": isOn,
    onClick: () => decide.mutate({ name: typed(item), verdict: isOn ? "reset" : verdict }),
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
