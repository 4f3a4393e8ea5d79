import "./subjects.css";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useCanChange } from "../../api/session.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Split } from "../../ui/split.js";
import { Empty, Loading, Pages } from "../../ui/states.js";
import { AddDialog } from "./dialogs.js";
import { BlockedLabel, LabelDetail } from "./label-detail.js";
import { LabelTree } from "./label-tree.js";
import { RetiredList } from "./retired-list.js";
import { Trends } from "./trends.js";

const LabelGraph = lazy(() => import("./label-graph.js"));

export function SubjectsPage(): ReactNode {
  const { show, label } = useView().parameters;
  const canChange = useCanChange();
  const [isAdding, setAdding] = useState(false);
  const labels = usePaged(["labels"], (cursor) => ask(api.labels.$get({ query: { cursor, limit: 1000 } })));
  const { data, first, hasMore } = labels;
  const blocked = first?.blocked ?? [];
  const detailOf = (name: string): ReactNode =>
    blocked.includes(name) ? <BlockedLabel name={name} /> : <LabelDetail key={name} name={name} labels={data ?? []} />;
  const empty = (
    <Empty icon="subjects" title="No subjects yet">
      <p>
        They are learned from the words that documents stress together, so the first ones take a few dozen documents.
      </p>
    </Empty>
  );
  const actions = (
    <>
      <Choices usual="Tree" others={{ graph: "Graph", trends: "Trends", retired: "Retired" }} />
      {show !== "trends" && (
        <CsvLink url={(show === "retired" ? api.labels.retired : api.labels).$url({ query: {} })} />
      )}
      {canChange && (
        <Button icon="plus" onClick={() => setAdding(true)}>
          Add a subject
        </Button>
      )}
    </>
  );
  return (
    <Page
      title="Subjects"
      summary={data ? `${hasMore ? "Over " : ""}${count(data.length, "subject")}` : "\u00a0"}
      actions={actions}
    >
      {show === "trends" && <Trends blocked={blocked} />}
      {show === "retired" && <Retired detailOf={detailOf} />}
      {show !== "trends" && show !== "retired" && (
        <Pages query={labels} empty={label ? detailOf(label) : empty}>
          {(all) => {
            const chosen = label ?? all[0]?.label ?? "";
            return (
              <Split parameter="label" back="All subjects" isListWide={show === "graph"} detail={detailOf(chosen)}>
                {show === "graph" ? (
                  <Suspense fallback={<Loading />}>
                    <LabelGraph labels={all} chosen={chosen} />
                  </Suspense>
                ) : (
                  <LabelTree labels={all} chosen={chosen} counted={first?.counted ?? 0} />
                )}
              </Split>
            );
          }}
        </Pages>
      )}
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function Retired({ detailOf }: { detailOf(name: string): ReactNode }): ReactNode {
  const { label } = useView().parameters;
  const retired = usePaged(["retired labels"], (cursor) =>
    ask(api.labels.retired.$get({ query: { cursor, limit: 1000 } })),
  );
  const empty = (
    <Empty icon="subjects" title="No subject has retired">
      <p>One does when documents stop writing about it. It keeps its documents, and is listed here.</p>
    </Empty>
  );
  return (
    <Pages query={retired} empty={empty}>
      {(all) => {
        const chosen = label ?? all[0]?.label ?? "";
        return (
          <Split parameter="label" back="All retired subjects" detail={detailOf(chosen)}>
            <RetiredList labels={all} chosen={chosen} />
          </Split>
        );
      }}
    </Pages>
  );
}
