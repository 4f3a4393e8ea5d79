import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { addressOf, useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { Badge, Card } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { dayText, ZONE } from "../../ui/time.js";
import { LabelHistory } from "./label-history.js";
import { type Label, TRENDS, useDecision } from "./labels.js";
import { MergeDialog } from "./merge-dialog.js";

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
              <Badge tone={TRENDS[loaded.trend].tone}>{TRENDS[loaded.trend].name}</Badge>
              <Link className="documents-link" href={addressOf("/search", { label: loaded.label })}>
                {count(loaded.documents, "document")}
              </Link>
              <span>
                {loaded.origin} on {dayText(loaded.since)}
              </span>
            </div>
            <LabelHistory days={loaded.days} />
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

function Decisions({ detail: { label, pinned }, labels }: { detail: Detail; labels: Label[] }): ReactNode {
  const view = useView();
  const [isMerging, setMerging] = useState(false);
  const decision = useDecision();
  // The label is about to vanish, so the address must not go on naming it.
  const block = (): void => {
    decision.mutate({ action: "block", label });
    view.replace({ label: undefined });
  };
  return (
    <>
      <Button
        icon="pin"
        aria-pressed={pinned}
        onClick={() => decision.mutate({ action: pinned ? "unpin" : "pin", label })}
      >
        Pin
      </Button>
      <Button icon="merge" onClick={() => setMerging(true)}>
        Merge
      </Button>
      <Button icon="block" onClick={block}>
        Block
      </Button>
      {isMerging && <MergeDialog label={label} labels={labels} onClose={() => setMerging(false)} />}
    </>
  );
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
