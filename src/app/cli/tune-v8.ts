import { setFlagsFromString } from "node:v8";

/** These hold for the whole process, so the library leaves them to its host. */
export function tuneV8(): void {
  // Left alone, V8 lets a heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // Node 20 optimises a function before it has met all of its cases, and so does much of that twice. Later ones lack the flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=250000");
}
