import { Signal } from "../../ui/signal.js";

/** A value that lasts as long as the browser's tab, across reloads. */
export class Remembered<Value> extends Signal<Value | undefined> {
  constructor(key: string) {
    super(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined);
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(this.value ?? null)));
  }
}
