import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { type Paged, usePaged } from "../../api/paged.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { Card } from "../../ui/page.js";
import { Rows } from "../../ui/states.js";
import { Time } from "../../ui/time.js";
import {
  AffairDialog,
  JoinDialog,
  type Report,
  SplitDialog,
  type Story,
  useChange,
  useUndo,
} from "./correction-dialogs.js";

const route = api["story-changes"];

/** The ways to regroup a story by hand, and what was done to it so. */
export function Corrections({ story, reports }: { story: Story; reports: Paged<Report> }): ReactNode {
  const [OpenDialog, setOpen] = useState<typeof SplitDialog>();
  const query = { story: story.story };
  const changes = usePaged(["story-changes", story.story], (cursor) =>
    ask(route.$get({ query: { ...query, cursor } })),
  );
  const hasChanges = Boolean(changes.data?.length);
  const change = useChange();
  const undo = useUndo();
  if (!useCanChange()) return null;
  return (
    <Card
      title="Grouped wrongly?"
      actions={hasChanges && <CsvLink of="the changes by hand" url={route.$url({ query })} />}
    >
      <div className="stack">
        <div className="actions">
          {story.reports > 1 && <Button onClick={() => setOpen(() => SplitDialog)}>Split off reports</Button>}
          <Button onClick={() => setOpen(() => JoinDialog)}>Join another story</Button>
          <Button onClick={() => setOpen(() => AffairDialog)}>Put in an affair</Button>
          {story.affair && (
            <Button isBusy={change.isPending} onClick={() => change.mutate({ action: "take-out", story: story.story })}>
              Take out of its affair
            </Button>
          )}
        </div>
        <Rows className="rows" aria-label="Changes by hand" query={changes}>
          {({ change, action, description, time, story: kept, other }) => (
            <li key={change} className="row">
              <div>
                <p dir="auto">{description}</p>
                <div className="facts">
                  <Time at={time} />
                  {action === "split" && (
                    <Link href={`/stories/${kept === story.story ? other : kept}`}>See the other part</Link>
                  )}
                </div>
              </div>
              <Button icon="undo" isBusy={undo.isPending} onClick={() => undo.mutate(change)}>
                Undo
              </Button>
            </li>
          )}
        </Rows>
      </div>
      {OpenDialog && <OpenDialog story={story} reports={reports} onClose={() => setOpen(undefined)} />}
    </Card>
  );
}
