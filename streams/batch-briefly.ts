import { asyncScheduler, Observable, type OperatorFunction, type Subscription } from "rxjs";

/**
 * Groups values. As each one joins a group, `patienceOf` says how many milliseconds more that may wait at most: 0 still
 * takes in the values that have come already, unless the group `isFull`. No timer runs while nothing comes.
 */
export function batchBriefly<T>(
  patienceOf: (value: T, batch: T[]) => number,
  isFull = (_batch: T[]): boolean => false,
): OperatorFunction<T, T[]> {
  return (values$) =>
    new Observable((subscriber) => {
      let batch: T[] = [];
      let alarm: Subscription | undefined;
      let alarmAt = Number.POSITIVE_INFINITY;
      const handOn = (): void => {
        const full = batch;
        alarm?.unsubscribe();
        [batch, alarmAt] = [[], Number.POSITIVE_INFINITY];
        if (full.length > 0) subscriber.next(full);
      };
      const handOnWithin = (delay: number): void => {
        const time = asyncScheduler.now() + delay;
        if (time >= alarmAt) return;
        alarm?.unsubscribe();
        alarmAt = time;
        alarm = asyncScheduler.schedule(handOn, delay);
        subscriber.add(alarm);
      };
      return values$.subscribe({
        next: (value): void => {
          batch.push(value);
          if (isFull(batch)) handOn();
          else handOnWithin(patienceOf(value, batch));
        },
        error: (error): void => subscriber.error(error),
        complete: (): void => {
          handOn();
          subscriber.complete();
        },
      });
    });
}
