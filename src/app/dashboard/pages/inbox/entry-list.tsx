import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { useKeys } from "../../ui/keys.js";
import { useRowKeys } from "../../ui/row-keys.js";
import { ShowMore } from "../../ui/states.js";
import { type Entry, useMarks } from "./entries.js";
import { EntryRow } from "./entry-row.js";
import { heldPlace, letGo, position, type Triage } from "./place.js";
import { WhichTopic } from "./which-topic.js";

/** The server counts no further. */
const MANY_ARRIVALS = 100;

export function EntryList({ entries, triage }: { entries: Entry[]; triage: Triage }): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const marks = useMarks();
  const canChange = useCanChange();
  const [asking, setAsking] = useState<{ id: string; verdict: Verdict }>();
  const more = useMutation({ mutationFn: triage.getMore });
  const rows = entries.map(marks.on);
  const current = useRowKeys(list, () => triage.hasMore && !more.isPending && more.mutate());

  useEffect(() => {
    const { current: id, scroll = 0 } = position.value ?? {};
    const follow = (): void => position.set({ ...position.value, scroll: scrollY });
    // A frame later, since the shell first takes every new page to its top.
    const frame = requestAnimationFrame(() => {
      if (heldPlace.value?.isInUse && list.current?.dataset.held === "true") {
        list.current.querySelector<HTMLElement>(`[data-id="${id}"] h2 a`)?.focus({ preventScroll: true });
        scrollTo(0, scroll);
      }
      addEventListener("scroll", follow);
    });
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("scroll", follow);
    };
  }, []);

  // Triage goes on from the row that was asked about, whatever the dialog does with the focus.
  const askedId = asking?.id;
  useEffect(() => {
    if (askedId === undefined) return;
    return () => list.current?.querySelector<HTMLElement>(`[data-id="${askedId}"] h2 a`)?.focus();
  }, [askedId]);

  const use = (target: Element): void => {
    triage.hold(true);
    position.set({ current: target.closest<HTMLElement>("[data-id]")?.dataset.id, scroll: scrollY });
  };
  const toggle = (verdict: Verdict): void => {
    const entry = rows[current()];
    if (entry?.kind !== "story" || !canChange) return;
    const [match, ...others] = entry.matches;
    if (others.length > 0) setAsking({ id: entry.id, verdict });
    else if (match) marks.judge(entry, match, match.verdict === verdict ? undefined : verdict);
  };
  useKeys({
    m: () => {
      const entry = rows[current()];
      if (entry) marks.setRead(entry, !entry.isRead);
    },
    r: () => toggle("relevant"),
    x: () => toggle("not-relevant"),
    ".": startAtTheTop,
  });

  const asked = rows.find(({ id }) => id === asking?.id);
  return (
    <>
      <div className="arrivals" role="status">
        {triage.arrivals > 0 && (
          <Button look="primary" icon="up" onClick={startAtTheTop}>
            {triage.arrivals < MANY_ARRIVALS ? count(triage.arrivals, "new alert") : "Many new alerts"}
          </Button>
        )}
      </div>
      <ul
        ref={list}
        className="rows card"
        aria-label="Alerts"
        data-held={triage.place !== undefined}
        onFocus={({ target }) => use(target)}
        onClickCapture={({ target }) => use(target as Element)}
        onPointerMove={() => triage.hold(false)}
        onPointerLeave={() => heldPlace.value?.isInUse || letGo()}
      >
        {rows.map((entry) => (
          <EntryRow key={entry.id} entry={entry} marks={marks} />
        ))}
      </ul>
      {triage.hasMore && <ShowMore isBusy={more.isPending} onClick={() => more.mutate()} />}
      {asking && asked?.kind === "story" && (
        <WhichTopic entry={asked} verdict={asking.verdict} marks={marks} onClose={() => setAsking(undefined)} />
      )}
    </>
  );
}

export function startAtTheTop(): void {
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
  letGo();
}
