// biome-ignore-all lint/suspicious/noArrayIndexKey: the lines of an edit never change, and have only their places.
import type { ReactNode } from "react";
import type { BriefItem, BriefSection } from "../../../../briefs/brief.js";
import { IconButton } from "../../ui/button.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { useNote } from "./note.js";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

/** What follows the stories. A section goes with its last item. */
export function Sections({
  sections,
  onChange,
}: {
  sections: BriefSection[];
  onChange(sections: BriefSection[]): void;
}): ReactNode {
  const replace = (item: BriefItem, by: BriefItem[]): void =>
    onChange(
      sections
        .map(({ heading, items }) => ({ heading, items: items.flatMap((one) => (one === item ? by : one)) }))
        .filter(({ items }) => items.length > 0),
    );
  return sections.map(({ heading, items }) => (
    <section key={heading} aria-label={heading}>
      <h2>{heading}</h2>
      <ul>
        {items.map((item) => (
          <Item key={`${item.title} ${item.url} ${item.text}`} item={item} onReplace={(by) => replace(item, by)} />
        ))}
      </ul>
    </section>
  ));
}

function Item({ item, onReplace }: { item: BriefItem; onReplace(by: BriefItem[]): void }): ReactNode {
  const { title, url = "", text, lines = [] } = item;
  const note = useNote(title, item.note, (typed) => onReplace([{ ...item, note: typed }]));
  return (
    <li className="brief-entry">
      <article aria-label={title}>
        <p dir="auto">
          <b>
            <OutsideLink url={url}>{title}</OutsideLink>
          </b>
          {text && ` · ${text}`}
        </p>
        <div className="actions">
          {note.button}
          <IconButton icon="close" label="Drop this item" onClick={() => onReplace([])} />
        </div>
        {lines.map(({ under, parts }, line) => (
          <p key={line} className="brief-line" dir="auto">
            {under && `${under}: `}
            {parts.map(({ kind, text }, part) => {
              const Tag = TAGS[kind];
              return <Tag key={part}>{text}</Tag>;
            })}
          </p>
        ))}
        {note.field}
      </article>
    </li>
  );
}
