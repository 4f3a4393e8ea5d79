import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { api, ask, type ItemOf } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { StanceBadge } from "../../ui/links.js";
import { notify } from "../../ui/notices.js";
import { Empty, Loaded } from "../../ui/states.js";
import { When } from "../../ui/time.js";

type Followed = ItemOf<typeof api.following.$get>;
type Stance = Followed["stance"];

const OUTCOMES = {
  follow: "Its news will come to the inbox, whether or not a topic matches.",
  mute: "It gives no more alerts. The inbox keeps it under Muted.",
};

/** `own` is the stance that it has by itself, and not through its affair. */
export function StanceButtons({
  kind,
  id,
  own,
}: Pick<Followed, "kind" | "id"> & { own: Stance | undefined }): ReactNode {
  const take = useMutation({
    mutationFn: (stance: Stance | undefined) =>
      ask(api.following[":kind"][":id"].$put({ param: { kind, id }, json: { stance } })),
    onSuccess: ({ stance }) =>
      notify(stance ? OUTCOMES[stance] : `It is no longer ${own === "mute" ? "muted" : "followed"}.`),
  });
  const toggle = (stance: Stance) => (): void => take.mutate(own === stance ? undefined : stance);
  return (
    useCanChange() && (
      <>
        <Button icon="pin" isBusy={take.isPending} onClick={toggle("follow")}>
          {own === "follow" ? "Unfollow" : "Follow"}
        </Button>
        <Button icon="block" isBusy={take.isPending} onClick={toggle("mute")}>
          {own === "mute" ? "Unmute" : "Mute"}
        </Button>
      </>
    )
  );
}

export function FollowingList(): ReactNode {
  const following = useLive(["following"], () => ask(api.following.$get()));
  return (
    <Loaded query={following}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty icon="pin" title="Nothing is followed or muted">
            <p>Open a story or an affair to follow its news, or to hear no more of it.</p>
          </Empty>
        ) : (
          <ul className="rows card" aria-label="Followed and muted">
            {items.map((one) => (
              <FollowedRow key={`${one.kind} ${one.id}`} {...one} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function FollowedRow({ kind, id, title, stance, stories, reports, since }: Followed): ReactNode {
  return (
    <li className="row">
      <div>
        <h2 className="headline">
          <Link href={kind === "story" ? `/stories/${id}` : `/stories/affairs/${id}`} dir="auto">
            {title}
          </Link>
        </h2>
        <div className="facts">
          <StanceBadge stance={stance} />
          <span>{kind === "story" ? "Story" : `Affair of ${count(stories, "story", "stories")}`}</span>
          <When what={`${count(reports, "report")} since`} at={since} />
        </div>
      </div>
      <div className="actions">
        <StanceButtons kind={kind} id={id} own={stance} />
      </div>
    </li>
  );
}
