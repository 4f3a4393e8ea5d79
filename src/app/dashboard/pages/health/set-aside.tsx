import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ask, type ItemOf } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, number, sentence } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";
import { Card } from "../../ui/page.js";
import { Pages } from "../../ui/states.js";
import { Time } from "../../ui/time.js";

const routes = api["set-aside"];

type Item = ItemOf<typeof routes.$get>;

/** What was rolled back after an error. It shows only while there is some. */
export function SetAside({ total }: { total: number }): ReactNode {
  return total > 0 && <SetAsideCard total={total} />;
}

function SetAsideCard({ total }: { total: number }): ReactNode {
  const items = usePaged(["set-aside", total], (cursor) => ask(routes.$get({ query: { cursor, limit: 10 } })));
  const canChange = useCanChange();
  return (
    <Card
      title={`Set aside: ${number(total)}`}
      actions={
        <>
          {canChange && total > 1 && <ReplayButton />}
          <CsvLink of="what is set aside" url={routes.$url({ query: {} })} />
        </>
      }
    >
      <Pages query={items} empty={null}>
        {(loaded) => (
          <ul className="rows">
            {loaded.map((item) => (
              <Row key={item.id} item={item} canChange={canChange} />
            ))}
          </ul>
        )}
      </Pages>
    </Card>
  );
}

function Row({ item, canChange }: { item: Item; canChange: boolean }): ReactNode {
  const { id, kind, subject, stage, cause, failures, since } = item;
  const dismiss = useMutation({ mutationFn: () => ask(routes.dismiss.$post({ json: { id } })) });
  const confirmDismissal = (): void => {
    if (window.confirm(`Give up ${subject}? Its alerts may then never be sent.`)) dismiss.mutate();
  };
  return (
    <li className="row source">
      <div>
        <p className="trouble">
          <b>{subject}</b>
        </p>
        <div className="facts">
          <span>{kind === "page" || kind === "row" ? "could not be stored" : `the ${stage} stage failed`}</span>
          <Time at={since} />
          {failures > 1 && <span>{count(failures, "time")}</span>}
        </div>
        <p className="trouble fault">{sentence(cause)}</p>
      </div>
      {canChange && (
        <div className="actions">
          <ReplayButton item={item} />
          <Button aria-label={`Dismiss ${subject}`} isBusy={dismiss.isPending} onClick={confirmDismissal}>
            Dismiss
          </Button>
        </div>
      )}
    </li>
  );
}

/** Without an item, for all of them. */
function ReplayButton({ item }: { item?: Item }): ReactNode {
  const replay = useMutation({
    mutationFn: () => ask(routes.replay.$post({ json: { id: item?.id } })),
    onSuccess: ({ done, failed, waiting }) => {
      if (failed > 0) notify(`${count(failed, "item")} failed again.`, "bad");
      else notify(waiting > 0 ? `Trying ${count(waiting, "item")} now.` : `Replayed ${count(done, "item")}.`);
    },
  });
  return (
    <Button aria-label={item && `Replay ${item.subject}`} isBusy={replay.isPending} onClick={() => replay.mutate()}>
      {item ? "Replay" : "Replay all"}
    </Button>
  );
}
