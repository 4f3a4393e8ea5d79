import { dayText } from "../../ui/time.js";

const MONTH = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric", timeZone: "UTC" });

interface Count {
  value: string;
  count: number;
}

/** A facet's value, with the parameters that choose it. */
export interface Option {
  name: string;
  count: number;
  filter: Record<string, string>;
}

/** The latest first. */
export function monthsOf(days: Count[]): Option[] {
  const months = new Map<string, number>();
  for (const { value, count } of days) months.set(monthOf(value), (months.get(monthOf(value)) ?? 0) + count);
  return Array.from(months, ([month, count]) => ({
    name: monthText(month),
    count,
    filter: wholeMonth(month),
  })).reverse();
}

/** The days of the month that the period lies in, or of the only month that has any. The latest first. */
export function daysOf(days: Count[], from = days[0]?.value, to = days.at(-1)?.value): Option[] {
  if (!from || !to || monthOf(from) !== monthOf(to)) return [];
  return days
    .filter(({ value }) => monthOf(value) === monthOf(from))
    .map(({ value, count }) => ({ name: textOf(value), count, filter: { from: value, to: value } }))
    .reverse();
}

export function periodText(from: string | undefined, to: string | undefined): string | undefined {
  if (!from || !to) return from ? `from ${textOf(from)}` : to && `until ${textOf(to)}`;
  if (from === to) return textOf(from);
  const month = isDay(from) ? wholeMonth(monthOf(from)) : undefined;
  return month?.from === from && month.to === to ? monthText(monthOf(from)) : `${textOf(from)} to ${textOf(to)}`;
}

function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

/** The address may hold anything. */
function textOf(day: string): string {
  return isDay(day) ? dayText(day) : day;
}

function monthOf(day: string): string {
  return day.slice(0, 7);
}

function monthText(month: string): string {
  return MONTH.format(new Date(month));
}

function wholeMonth(month: string): { from: string; to: string } {
  const start = new Date(month);
  const lastDay = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1, 0)).getUTCDate();
  return { from: `${month}-01`, to: `${month}-${lastDay}` };
}
