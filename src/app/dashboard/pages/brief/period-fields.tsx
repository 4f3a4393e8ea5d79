import { type ReactNode, useEffect, useRef } from "react";
import { useView } from "../../ui/address.js";

const LENGTHS = { "1": "Past day", "7": "Past week", "30": "Past month" };
const OTHER = "other";
/** A year passes through 0002 and 0020 while it is typed. */
const WHOLE_DAY = /^[12]\d{3}-/;

/** `shown` are the days of the brief on the page, which the server chooses unless the address names them. */
export function PeriodFields({ shown }: { shown?: { from: string; to: string } }): ReactNode {
  const view = useView();
  const { days = "7", from = shown?.from ?? "", to = shown?.to ?? "" } = view.parameters;
  const isUsual = days in LENGTHS && !view.parameters.from && !view.parameters.to;
  const choose = (first: string, last: string): void => view.replace({ from: first, to: last, days: undefined });
  return (
    <>
      <select
        aria-label="Period"
        value={isUsual ? days : OTHER}
        onChange={({ target: { value } }) =>
          view.change({ days: value === "7" ? undefined : value, from: undefined, to: undefined })
        }
      >
        {Object.entries(LENGTHS).map(([length, name]) => (
          <option key={length} value={length}>
            {name}
          </option>
        ))}
        {!isUsual && <option value={OTHER}>Chosen days</option>}
      </select>
      <span className="actions">
        <DayField label="First day" day={from} onChange={(day) => (day > to ? choose(day, day) : choose(day, to))} />
        to
        <DayField label="Last day" day={to} onChange={(day) => (day < from ? choose(day, day) : choose(from, day))} />
      </span>
    </>
  );
}

function DayField({ label, day, onChange }: { label: string; day: string; onChange(day: string): void }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (field.current && field.current.value !== day) field.current.value = day;
  }, [day]);
  return (
    <input
      ref={field}
      type="date"
      aria-label={label}
      max="2999-12-31"
      onChange={({ target: { value } }) => WHOLE_DAY.test(value) && onChange(value)}
    />
  );
}
