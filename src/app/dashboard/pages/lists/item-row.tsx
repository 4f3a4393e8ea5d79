import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Item } from "../../../../text/lists/item.js";
import { useView } from "../../ui/address.js";
import { Meter } from "../../ui/bars.js";
import { count } from "../../ui/format.js";
import { shown, typed } from "./item.js";

interface ItemRowProps {
  ranked: { item: Item; aliases?: string[]; confidence: number; pages: number };
  isChosen: boolean;
  note?: ReactNode;
  children?: ReactNode;
}

export function ItemRow({
  ranked: { item, aliases, confidence, pages },
  isChosen,
  note,
  children,
}: ItemRowProps): ReactNode {
  const view = useView();
  return (
    <li className="item" data-chosen={isChosen}>
      <div>
        <Link href={view.with({ item: typed(item) })} aria-current={isChosen} dir="auto">
          {shown(item)}
        </Link>
        <div className="facts">
          {note}
          {pages > 0 && <span>{count(pages, "page")}</span>}
          {aliases && <span dir="auto">also {aliases.join(", ")}</span>}
        </div>
      </div>
      <Meter label="Confidence" share={confidence} />
      {children}
    </li>
  );
}
