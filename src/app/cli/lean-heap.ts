import { setFlagsFromString } from "node:v8";

/**
 * Left alone, V8 lets a heap grow to four times what is in use before it collects. This holds for the whole process,
 * so the library leaves it to its host.
 */
export function keepHeapLean(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
