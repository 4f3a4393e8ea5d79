import {
  catchError,
  concat,
  defer,
  type MonoTypeOperatorFunction,
  mergeMap,
  type OperatorFunction,
  tap,
  throwError,
} from "rxjs";
import type { Outcome } from "../src/corpus/outcome.js";
import type { Batch } from "./intake.js";

/** A batch's outcomes, once it is through `stages`. If a failure comes first they are still told, since they are on disk. */
export function outcomesAfter<Item>(
  stages: MonoTypeOperatorFunction<Batch<Item>>,
): OperatorFunction<Batch<Item>, Outcome> {
  return (stored$) =>
    defer(() => {
      const untold = new Set<Outcome[]>();
      return stored$.pipe(
        tap(({ outcomes }) => untold.add(outcomes)),
        stages,
        tap(({ outcomes }) => untold.delete(outcomes)),
        mergeMap(({ outcomes }) => outcomes),
        catchError((error) =>
          concat(
            [...untold].flat(),
            throwError(() => error),
          ),
        ),
      );
    });
}
