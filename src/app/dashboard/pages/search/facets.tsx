import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Answer, api } from "../../api/client.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Form, Input } from "../../ui/form.js";
import { number } from "../../ui/format.js";
import { ZONE } from "../../ui/time.js";
import { daysOf, monthsOf, type Option } from "./periods.js";

type Counts = Answer<typeof api.search.$get>["facets"];

const SHOWN_AT_FIRST = 6;

/** `isOutdated` counts are still those of the search before. */
export function Facets({ counts, isOutdated }: { counts: Counts | undefined; isOutdated: boolean }): ReactNode {
  const view = useView();
  const { from, to } = view.parameters;
  const { topics = [], labels = [], sources = [], days = [] } = counts ?? {};
  const [isOpen, setOpen] = useState(false);
  const options = (parameter: string, values: Counts["labels"]): Option[] =>
    values.map(({ value, count }) => ({ name: value, count, filter: { [parameter]: value } }));
  return (
    <aside className="facets" aria-label="Filters" aria-busy={isOutdated}>
      <Button icon="settings" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters
      </Button>
      <div>
        <Facet title="Topic" options={options("topic", topics)} />
        <Facet title="Month" options={monthsOf(days)} />
        <Facet title="Day" options={daysOf(days, from, to)} />
        <Facet title="Source" options={options("source", sources)} />
        <Facet title="Subject" options={options("label", labels)} />
        <details>
          <summary>Other dates</summary>
          <Form
            key={`${from} ${to}`}
            onSubmit={(entries) => view.change({ from: entries.text("from"), to: entries.text("to"), page: undefined })}
          >
            <Input label="From" name="from" type="date" defaultValue={from} />
            <Input label="To" name="to" type="date" defaultValue={to} hint={`Days in ${ZONE.name}.`} />
            <Button type="submit">Apply</Button>
          </Form>
        </details>
      </div>
    </aside>
  );
}

function Facet({ title, options }: { title: string; options: Option[] }): ReactNode {
  const view = useView();
  const [isWhole, setWhole] = useState(false);
  if (options.length === 0) return null;
  const isOn = ({ filter }: Option): boolean =>
    Object.entries(filter).every(([parameter, value]) => view.parameters[parameter] === value);
  const atFirst = options.filter((option, index) => index < SHOWN_AT_FIRST || isOn(option));
  return (
    <div className="facet">
      <h2>{title}</h2>
      <ul aria-label={title}>
        {(isWhole ? options : atFirst).map((option) => {
          const { name, count, filter } = option;
          const cleared = Object.fromEntries(Object.keys(filter).map((parameter) => [parameter, undefined]));
          return (
            <li key={name}>
              <Link
                href={view.with({ ...(isOn(option) ? cleared : filter), page: undefined })}
                aria-current={isOn(option)}
              >
                <span dir="auto">{name}</span> <span>{number(count)}</span>
              </Link>
            </li>
          );
        })}
      </ul>
      {options.length > atFirst.length && (
        <button type="button" onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Fewer" : `${number(options.length - atFirst.length)} more`}
        </button>
      )}
    </div>
  );
}
