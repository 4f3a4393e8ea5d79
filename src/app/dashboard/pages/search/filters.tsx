import type { ReactNode } from "react";
import { Link } from "wouter";
import { useView } from "../../ui/address.js";
import { Icon } from "../../ui/icon.js";
import { periodText } from "./periods.js";

export type Filters = Partial<
  Record<"q" | "topic" | "label" | "source" | "member" | "list" | "names" | "from" | "to", string>
>;

/** The words and filters in the address. A search and its coverage have the same. */
export function useFilters(): Filters {
  const { q, topic, label, source, member, list, names, from, to } = useView().parameters;
  return { q, topic, label, source, member, list: member && list, names: member && names, from, to };
}

/** Each filter that is on, as a link that takes it off. */
export function FilterChips(): ReactNode {
  const { topic, label, source, member, from, to } = useFilters();
  return (
    <>
      <Chip title="Topic" value={topic} parameters={["topic"]} />
      <Chip title="Date" value={periodText(from, to)} parameters={["from", "to"]} />
      <Chip title="Source" value={source} parameters={["source"]} />
      <Chip title="Subject" value={label} parameters={["label"]} />
      <Chip title="Names" value={member} parameters={["member", "list", "names"]} />
    </>
  );
}

function Chip({ title, value, parameters }: { title: string; value?: string; parameters: string[] }): ReactNode {
  const view = useView();
  if (!value) return null;
  return (
    <Link
      className="chip"
      href={view.with(Object.fromEntries([...parameters, "page"].map((name) => [name, undefined])))}
    >
      <span className="unseen">Remove the filter</span>
      {title}: {value}
      <Icon name="close" />
    </Link>
  );
}
