import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { api, ask, type ItemOf } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useCanChange } from "../../api/session.js";
import { hostOf } from "../../ui/format.js";
import { Grounds } from "../../ui/grounds.js";
import { useKeys } from "../../ui/keys.js";
import { DocumentLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { useRowKeys } from "../../ui/row-keys.js";
import { SaveButton } from "../../ui/save-button.js";
import { Pages } from "../../ui/states.js";
import { Time } from "../../ui/time.js";

type Miss = ItemOf<typeof api.misses.$get>;
/** A mark has no more than the fields that are required here. */
type Row = Pick<Miss, "topic" | "url" | "title"> & Partial<Miss>;

export interface ReviewRows {
  items: Row[];
  next?: string;
}

interface ReviewListProps {
  name: string;
  read(cursor: string | undefined): Promise<ReviewRows>;
  empty: ReactNode;
}

const MARKED: Record<Verdict, string> = { relevant: "Marked as relevant.", "not-relevant": "Marked as not relevant." };

/** It holds still: a mark moves a document to another list, but its row stays, so that a slip can be put right. */
export function ReviewList({ name, read, empty }: ReviewListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const pages = usePaged(["review", name], read, "snapshot");
  const canChange = useCanChange();
  const [given, setGiven] = useState<Record<string, { verdict?: Verdict } | undefined>>({});
  const { mutate } = useMutation({
    mutationFn: ({ row: { url, topic }, verdict }: { row: Row; verdict?: Verdict }) =>
      ask(api.feedback.$post({ json: { url, topic, verdict } })),
    onError: (_error, { row }) => setGiven((all) => ({ ...all, [row.url]: { verdict: row.verdict } })),
    // Two quick marks on one document must arrive in their order.
    scope: { id: "review" },
  });
  const judge = (row: Row, verdict?: Verdict): void => {
    setGiven((all) => ({ ...all, [row.url]: { verdict } }));
    mutate({ row, verdict });
  };

  // Marks change the order of near misses, so a later page may repeat a row.
  const rows = [...new Map(pages.data?.map((row) => [row.url, { ...row, ...given[row.url] }])).values()];
  const current = useRowKeys(list, () => pages.hasMore && !pages.isGettingMore && pages.getMore());
  const toggle = (verdict: Verdict): void => {
    const row = rows[current()];
    if (row && canChange) judge(row, row.verdict === verdict ? undefined : verdict);
  };
  useKeys({ r: () => toggle("relevant"), x: () => toggle("not-relevant") });

  return (
    <Pages query={pages} empty={empty}>
      {() => (
        <ul ref={list} className="rows card" aria-label="Documents">
          {rows.map((row) => (
            <li key={row.url} className="keyed-row savable">
              <h2 className="headline">
                <DocumentLink url={row.url} title={row.title} />
              </h2>
              <div className="facts">
                <OutsideLink url={row.url}>{row.source ?? hostOf(row.url)}</OutsideLink>
                {row.time && <Time at={row.time} />}
              </div>
              <Grounds
                topic={row.topic}
                verdict={row.verdict}
                passage={row.passage}
                onVerdict={(verdict) => judge(row, verdict)}
              >
                {row.reason ?? (row.verdict ? MARKED[row.verdict] : "The mark is taken back.")}
              </Grounds>
              <SaveButton isInRow subject={{ url: row.url }} />
            </li>
          ))}
        </ul>
      )}
    </Pages>
  );
}
