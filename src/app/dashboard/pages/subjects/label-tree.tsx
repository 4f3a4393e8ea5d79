import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useView } from "../../ui/address.js";
import { IconButton } from "../../ui/button.js";
import { count, number } from "../../ui/format.js";
import { Icon } from "../../ui/icon.js";
import { Badge } from "../../ui/page.js";
import { ShowMore } from "../../ui/states.js";
import { type Label, TRENDS } from "./labels.js";
import { NameFilter } from "./name-filter.js";

const ROOTS_AT_ONCE = 30;

interface Tree {
  byName: Map<string, Label>;
  chosen: string;
  /** The chosen label and all above it. Their branches are open unless the user closes them. */
  lineage: Set<string>;
}

interface LabelTreeProps {
  labels: Label[];
  chosen: string;
  counted: number;
}

export function LabelTree({ labels, chosen, counted }: LabelTreeProps): ReactNode {
  const [filter, setFilter] = useState("");
  const [shown, setShown] = useState(ROOTS_AT_ONCE);
  const byName = new Map(labels.map((one) => [one.label, one]));
  const lineage = new Set([chosen]);
  for (const name of lineage) for (const broader of byName.get(name)?.broader ?? []) lineage.add(broader);
  const wanted = filter.trim().toLowerCase();
  const roots = labels.filter(({ label, broader }) =>
    wanted ? label.toLowerCase().includes(wanted) : !broader.some((name) => byName.has(name)),
  );
  return (
    <div className="card tree">
      <NameFilter label="Find a subject" value={filter} onChange={setFilter} />
      <small className="muted">Counts are of the latest {count(counted, "document")}.</small>
      {roots.length === 0 && <p className="muted">No subject has that in its name.</p>}
      <Branches
        labels={roots.filter(({ label }, index) => index < shown || lineage.has(label))}
        tree={{ byName, chosen, lineage }}
      />
      {roots.length > shown && <ShowMore onClick={() => setShown(shown + ROOTS_AT_ONCE)} />}
    </div>
  );
}

function Branches({ labels, tree }: { labels: Label[]; tree: Tree }): ReactNode {
  return (
    <ul>
      {labels.map((one) => (
        <Branch key={one.label} branch={one} tree={tree} />
      ))}
    </ul>
  );
}

function Branch({ branch, tree }: { branch: Label; tree: Tree }): ReactNode {
  const view = useView();
  const { label, documents, trend, pinned } = branch;
  const [isOpen = tree.lineage.has(label), setOpen] = useState<boolean>();
  const narrower = branch.narrower.flatMap((name) => tree.byName.get(name) ?? []);
  return (
    <li>
      <div className="branch">
        {narrower.length > 0 && (
          <IconButton
            icon="forward"
            label={`Subjects under ${label}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
        <Link href={view.with({ label })} aria-current={label === tree.chosen} onClick={() => setOpen(true)}>
          <bdi>{label}</bdi>
          {pinned && (
            <>
              <Icon name="pin" />
              <span className="unseen">Pinned</span>
            </>
          )}
          {trend !== "steady" && <Badge tone={TRENDS[trend].tone}>{TRENDS[trend].name}</Badge>}
          <span className="documents" title="Documents">
            {number(documents)}
          </span>
        </Link>
      </div>
      {isOpen && narrower.length > 0 && <Branches labels={narrower} tree={tree} />}
    </li>
  );
}
