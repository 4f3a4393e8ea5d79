import type { ReactNode } from "react";
import type { Item } from "../../../../text/lists/item.js";
import type { api, ItemOf } from "../../api/client.js";
import { CsvLink } from "../../ui/csv-link.js";
import { DocumentLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Card } from "../../ui/page.js";
import { Split } from "../../ui/split.js";
import { bracketed } from "./bracket.js";
import { shown } from "./item.js";

type Evidence = ItemOf<(typeof api.lists)[":topic"][":list"]["evidence"]["$get"]>;

const LINE_ENDS = /(?:\r?\n[ \t]*)+/g;
/** The halves of words at the ends of a long excerpt. */
const [CUT_OPENING, CUT_ENDING] = [/^\S{1,20}\s(?=.{120})/s, /(?<=.{100})\s\S{1,20}$/s];

interface WithEvidenceProps {
  item: Item;
  evidence: ReactNode;
  /** Where the API lists the evidence. An expansion has it in its own CSV. */
  csv?: URL;
  children: ReactNode;
}

/** The items beside the evidence for the chosen one. */
export function WithEvidence({ item, evidence, csv, children }: WithEvidenceProps): ReactNode {
  return (
    <Split
      parameter="item"
      back="All items"
      detail={
        <Card title={`Evidence for ${shown(item)}`} actions={csv && <CsvLink of="the evidence" url={csv} />}>
          {evidence}
        </Card>
      }
    >
      {children}
    </Split>
  );
}

export function EvidenceList({
  item,
  aliases = [],
  pages,
}: {
  item: Item;
  aliases?: string[];
  pages: Evidence[];
}): ReactNode {
  if (pages.length === 0) return <p className="muted">No stored page lists it now.</p>;
  return (
    <>
      {pages.some(({ kind }) => !kind) && (
        <p className="evidence-key muted">
          Each page’s source, with <mark>the item</mark> and <span data-role="wrapper">the wrapper</span> that found it.
        </p>
      )}
      <ul className="rows">
        {pages.map((page) => (
          <li key={page.url}>
            <b className="evidence-title">
              <DocumentLink {...page} />
            </b>
            <div className="facts">
              <OutsideLink url={page.url} />
            </div>
            {page.kind ? (
              <Sentence page={page} names={[shown(item), ...aliases]} />
            ) : (
              <Source page={page} item={item} />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function Sentence({ page: { before, after }, names }: { page: Evidence; names: string[] }): ReactNode {
  const spelled = names.filter((name) => after.replace(/\s/g, " ").toLowerCase().startsWith(name.toLowerCase()));
  const end = Math.max(after.search(/[\s,.;]|$/), ...spelled.map((name) => name.length));
  return (
    <p className="page-text" dir="auto">
      {before.replace(CUT_OPENING, "")}
      <mark>{after.slice(0, end)}</mark>
      {after.slice(end).replace(CUT_ENDING, "")}
    </p>
  );
}

function Source({ page, item }: { page: Evidence; item: Item }): ReactNode {
  return (
    <pre className="page-source">
      {bracketed(page, [item].flat()).map(({ role, text }, index) => {
        const Tag = role === "item" ? "mark" : "span";
        return (
          <Tag key={index} data-role={role}>
            {role === "wrapper" ? text.replace(LINE_ENDS, visibleLineEnds) : text.replace(LINE_ENDS, "\n")}
          </Tag>
        );
      })}
    </pre>
  );
}

/** In plain text, line ends may be all that a wrapper has. */
function visibleLineEnds(ends: string): string {
  return `${"↵".repeat(ends.split("\n").length - 1)}\n`;
}
