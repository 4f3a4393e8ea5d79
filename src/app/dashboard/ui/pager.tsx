import "./pager.css";
import type { MouseEvent, ReactNode } from "react";
import { Link } from "wouter";
import { useView } from "./address.js";
import { number } from "./format.js";

export const PAGE_SIZE = 20;

interface PagerProps {
  label: string;
  /** The parameter of the address that holds the page's number, so that Back and a reload come to the same page. */
  parameter: string;
  total: number;
}

/** The stretch of a ranking that the address asks for. */
export function usePage(parameter: string): { offset: number; limit: number } {
  const page = Number(/^[1-9]\d{0,8}$/.exec(useView().parameters[parameter] ?? "")?.[0] ?? 1);
  return { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
}

/** It stands after its list, in an element that holds them both. */
export function Pager({ label, parameter, total }: PagerProps): ReactNode {
  const view = useView();
  const current = usePage(parameter).offset / PAGE_SIZE + 1;
  const last = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (last === 1 && current === 1) return null;
  const pages = [...new Set([1, current - 1, current, current + 1, last])].filter((page) => page >= 1 && page <= last);
  const to = (page: number): { href: string; onClick: typeof showListStart } => ({
    href: view.with({ [parameter]: page > 1 ? page : undefined }),
    onClick: showListStart,
  });
  return (
    <nav className="pager" aria-label={label}>
      {current > 1 && <Link {...to(Math.min(last, current - 1))}>Previous</Link>}
      {pages.flatMap((page, index) => [
        page > (pages[index - 1] ?? 0) + 1 && <span key={-page}>…</span>,
        <Link key={page} {...to(page)} aria-label={`Page ${page}`} aria-current={page === current && "page"}>
          {number(page)}
        </Link>,
      ])}
      {current < last && <Link {...to(current + 1)}>Next</Link>}
    </nav>
  );
}

/** For the eye and for the keyboard. It waits for the step in the history, which keeps the place that is being left. */
function showListStart({ currentTarget }: MouseEvent): void {
  const list = currentTarget.closest("nav")?.parentElement;
  if (!list) return;
  requestAnimationFrame(() => {
    list.tabIndex = -1;
    list.focus({ preventScroll: true });
    list.scrollIntoView({ block: "start" });
  });
}
