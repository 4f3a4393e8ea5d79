import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useView } from "../../ui/address.js";
import { ShowMore } from "../../ui/states.js";
import { dayText } from "../../ui/time.js";
import type { RetiredLabel } from "./labels.js";
import { NameFilter } from "./name-filter.js";

const AT_ONCE = 30;

export function RetiredList({ labels, chosen }: { labels: RetiredLabel[]; chosen: string }): ReactNode {
  const view = useView();
  const [filter, setFilter] = useState("");
  const [shown, setShown] = useState(AT_ONCE);
  const found = labels.filter(({ label }) => label.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <div className="card tree">
      <NameFilter label="Find a retired subject" value={filter} onChange={setFilter} />
      <small className="muted">The day on which each retired.</small>
      {found.length === 0 && <p className="muted">No retired subject has that in its name.</p>}
      <ul>
        {found.slice(0, shown).map(({ label, time }) => (
          <li key={label} className="branch flat">
            <Link href={view.with({ label })} aria-current={label === chosen}>
              <bdi>{label}</bdi>
              <span className="documents">{dayText(time)}</span>
            </Link>
          </li>
        ))}
      </ul>
      {found.length > shown && <ShowMore onClick={() => setShown(shown + AT_ONCE)} />}
    </div>
  );
}
