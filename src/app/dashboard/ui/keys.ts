import { useEffect, useEffectEvent } from "react";
import { Signal } from "./signal.js";

const STORAGE_KEY = "crosscurrent-shortcuts";
/** How long after `g` the second key may come. */
const CHORD_MS = 1500;

/** Speech input sets off single-key shortcuts by accident, so they can be turned off (WCAG 2.1.4). */
export const areKeysOn = new Signal(localStorage.getItem(STORAGE_KEY) !== "off");

export function turnKeys(isOn: boolean): void {
  localStorage.setItem(STORAGE_KEY, isOn ? "on" : "off");
  areKeysOn.set(isOn);
}

const listeners = new Set<(keys: string, event: KeyboardEvent) => void>();
let chordUntil = 0;
let isPointing = false;

addEventListener("pointerdown", () => {
  isPointing = true;
});

// A filter that was chosen by mouse would keep the focus, and take the next shortcut for the start of another choice.
addEventListener("change", ({ target }) => {
  if (isPointing && target instanceof HTMLSelectElement && !target.closest("form, dialog")) target.blur();
});

addEventListener("keydown", (event) => {
  isPointing = false;
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (!areKeysOn.value || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const keys = event.timeStamp < chordUntil ? `g ${event.key}` : event.key;
  chordUntil = keys === "g" ? event.timeStamp + CHORD_MS : 0;
  for (const listener of listeners) listener(keys, event);
});

/** Binds keys such as `j` or `g i` for as long as the component is shown. */
export function useKeys(actions: Record<string, () => unknown>): void {
  const act = useEffectEvent((keys: string, event: KeyboardEvent) => {
    if (!actions[keys]) return;
    event.preventDefault();
    actions[keys]();
  });
  useEffect(() => {
    listeners.add(act);
    return () => void listeners.delete(act);
  }, []);
}
