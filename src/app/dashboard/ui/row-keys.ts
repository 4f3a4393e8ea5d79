import type { RefObject } from "react";
import { useKeys } from "./keys.js";

/** More rows are asked for this far from the end, so that they are there in time. */
const LOOK_AHEAD = 5;

/**
 * Moves through a list and opens its rows by keyboard. Gives the way to ask for the current row's index. That is simply
 * the row with the focus, so the keys, Tab and screen readers all agree.
 */
export function useRowKeys(list: RefObject<HTMLElement | null>, onNearEnd: () => unknown): () => number {
  const rows = (): Element[] => Array.from(list.current?.children ?? []);
  const current = (): number => rows().findIndex((row) => row.contains(document.activeElement));
  const part = (index: number, selector: string): HTMLElement | null | undefined =>
    rows()[index]?.querySelector(selector);
  const move = (step: number): void => {
    const index = current() < 0 ? rows().findIndex((row) => row.getBoundingClientRect().top >= 0) : current() + step;
    part(index, "h2 a")?.focus({ preventScroll: true });
    rows()[index]?.scrollIntoView({ block: "nearest" });
    if (step > 0 && index >= rows().length - LOOK_AHEAD) onNearEnd();
  };
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    o: () => part(current(), "h2 a")?.click(),
    s: () => part(current(), "[data-saves]")?.click(),
    v: () => part(current(), "a[target]")?.click(),
  });
  return current;
}
