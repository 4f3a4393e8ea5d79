import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { addressOf, useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import type { IconName } from "../../ui/icon.js";
import { Badge, Card } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { dayText, ZONE } from "../../ui/time.js";
import { MergeDialog, RenameDialog } from "./dialogs.js";
import { LabelHistory } from "./label-history.js";
import { type Decision, type Label, TRENDS, useDecision } from "./labels.js";

type Detail = Answer<typeof api.label.$get>;

export function LabelDetail({ name, labels }: { name: string; labels: Label[] }): ReactNode {
  const canChange = useCanChange();
  const detail = useLive(["label", name], () => ask(api.label.$get({ query: { label: name, timeZone: ZONE.name } })));
  return (
    <Loaded query={detail}>
      {(loaded) => (
        <Card title={loaded.label} actions={canChange && <Decisions detail={loaded} labels={labels} />}>
          <div className="label-detail">
            <div className="facts">
              {loaded.retired ? (
                <Badge>Retired</Badge>
              ) : (
                <Badge tone={TRENDS[loaded.trend].tone}>{TRENDS[loaded.trend].name}</Badge>
              )}
              <Link className="documents-link" href={addressOf("/search", { label: loaded.label })}>
                {count(loaded.documents, "document")}
              </Link>
              <span>{originOf(loaded)}</span>
              {loaded.formerly.length > 0 && (
                <span>
                  formerly <bdi>{loaded.formerly.join(", ")}</bdi>
                </span>
              )}
            </div>
            {loaded.retired && <p className="muted">{loaded.retired.reason}</p>}
            <LabelHistory days={loaded.days} end={loaded.retired?.time} />
            {loaded.days.length > 0 && (
              <div>
                <CsvLink
                  of="its documents a day"
                  url={api.label.$url({ query: { label: name, timeZone: ZONE.name } })}
                  table="days"
                />
              </div>
            )}
            <Rule title="Any one of these terms is enough" terms={loaded.alpha} />
            <Rule
              title={`${loaded.alpha.length > 0 ? "So are any" : "It takes any"} ${loaded.betaNeeded} of these`}
              terms={loaded.beta}
            />
            {[...loaded.alpha, ...loaded.beta].some(({ stressed }) => stressed) && (
              <small className="muted">* Counts only in a title, or if repeated.</small>
            )}
            <Relatives title="Broader" names={loaded.broader} />
            <Relatives title="Narrower" names={loaded.narrower} />
            <Merged names={loaded.merged} />
          </div>
        </Card>
      )}
    </Loaded>
  );
}

/** It stands where the label stood, so that the next one's buttons do not come under the pointer. */
export function BlockedLabel({ name }: { name: string }): ReactNode {
  const decision = useDecision();
  return (
    <Card title={name}>
      <div className="label-detail">
        <p>This subject is blocked, and is not learned again. To unblock it brings it back as it was.</p>
        {useCanChange() && (
          <div>
            <Button isBusy={decision.isPending} onClick={() => decision.mutate({ action: "unblock", label: name })}>
              Unblock
            </Button>
          </div>
        )}
      </div>
    </Card>
  );
}

function Decisions({ detail, labels }: { detail: Detail; labels: Label[] }): ReactNode {
  const { label, pinned, added, merged, retired } = detail;
  const view = useView();
  const [dialog, setDialog] = useState<"merge" | "rename">();
  const decision = useDecision();
  const close = (): void => setDialog(undefined);
  const button = (action: Decision["action"], icon: IconName, name: string, isPressed?: boolean): ReactNode => {
    const decide = (): void => {
      // Without a name in the address, the first of the list is shown, and that may be another in a moment.
      view.replace({ label });
      decision.mutateAsync({ action, label }).then(
        () => action === "remove" && view.replace({ label: undefined }),
        () => undefined,
      );
    };
    return (
      <Button icon={icon} aria-pressed={isPressed} isBusy={decision.isPending} onClick={decide}>
        {name}
      </Button>
    );
  };
  if (retired) return button("pin", "pin", "Bring back");
  return (
    <>
      {added && merged.length === 0
        ? button("remove", "close", "Remove")
        : button(pinned ? "unpin" : "pin", "pin", "Pin", pinned)}
      <Button icon="edits" onClick={() => setDialog("rename")}>
        Rename
      </Button>
      <Button icon="merge" onClick={() => setDialog("merge")}>
        Merge
      </Button>
      {button("block", "block", "Block")}
      {dialog === "rename" && <RenameDialog label={label} onClose={close} />}
      {dialog === "merge" && <MergeDialog label={label} labels={labels} onClose={close} />}
    </>
  );
}

function originOf({ origin, added, since, retired }: Detail): string {
  const made = added ? (origin === "learned" ? "pinned" : "added") : origin;
  // Of some retired labels, an older store does not know when they came.
  const times = [
    since !== retired?.time && `${made} on ${dayText(since)}`,
    retired && `retired on ${dayText(retired.time)}`,
  ];
  return times.filter(Boolean).join(", ");
}

function Group({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  return (
    children.length > 0 && (
      <div>
        <h3>{title}</h3>
        <div className="chips">{children}</div>
      </div>
    )
  );
}

function Rule({ title, terms }: { title: string; terms: Detail["alpha"] }): ReactNode {
  return (
    <Group title={title}>
      {terms.map(({ term, stressed }) => (
        <span key={term} className="chip" dir="auto">
          {term}
          {stressed && "*"}
        </span>
      ))}
    </Group>
  );
}

function Relatives({ title, names }: { title: string; names: string[] }): ReactNode {
  const view = useView();
  return (
    <Group title={title}>
      {names.map((label) => (
        <Link key={label} className="chip" href={view.with({ label })} dir="auto">
          {label}
        </Link>
      ))}
    </Group>
  );
}

function Merged({ names }: { names: string[] }): ReactNode {
  const decision = useDecision();
  const canChange = useCanChange();
  return (
    <Group title="Merged into it">
      {names.map((label) => (
        <Button
          key={label}
          icon="close"
          aria-label={`Unmerge ${label}`}
          disabled={!canChange}
          isBusy={decision.isPending}
          onClick={() => decision.mutate({ action: "unmerge", label })}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}
