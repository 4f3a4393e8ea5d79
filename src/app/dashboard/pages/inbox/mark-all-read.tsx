import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { refreshLive } from "../../api/cache.js";
import { api, ask } from "../../api/client.js";
import { Button, IconButton } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { useKeys } from "../../ui/keys.js";
import { notify } from "../../ui/notices.js";
import { useSignal } from "../../ui/signal.js";
import type { Filter } from "./entries.js";
import { startAtTheTop } from "./entry-list.js";
import { heldPlace, type Place, position, type Triage } from "./place.js";
import { Remembered } from "./remembered.js";

interface Sweep {
  sweep: number;
  marked: number;
  /** Where the user was, to go back to. */
  place?: Place;
  position?: typeof position.value;
}

const lastSweep = new Remembered<Sweep>("crosscurrent-inbox-sweep");

/** For all that the filter takes, on show or further down. What arrived after the list was drawn stays unread. */
export function MarkAllRead({ filter, triage: { head, place } }: { filter: Filter; triage: Triage }): ReactNode {
  const sweep = useMutation({
    mutationFn: async () => {
      const before = { place, position: position.value };
      const { sweep, marked } = await ask(api.inbox.read.$post({ json: { ...filter, asOf: (place ?? head)?.asOf } }));
      if (marked > 0) lastSweep.set({ sweep, marked, ...before });
      await refreshLive();
      startAtTheTop();
    },
  });
  const hasUnread = Boolean(filter.state === "backlog" ? head?.unreadBacklog : head?.unread);
  useKeys({ A: () => hasUnread && !sweep.isPending && sweep.mutate() });
  return (
    <Button disabled={!hasUnread} isBusy={sweep.isPending} onClick={() => sweep.mutate()}>
      Mark all read
    </Button>
  );
}

/** It stays until it is used or dismissed, since a slip may be noticed late. */
export function UndoMarkAllRead({ onUndone }: { onUndone(): void }): ReactNode {
  const last = useSignal(lastSweep);
  const undo = useMutation({
    mutationFn: async (undone: Sweep) => {
      const { restored } = await ask(api.inbox.read[":sweep"].$delete({ param: { sweep: undone.sweep } }));
      await refreshLive();
      lastSweep.set(undefined);
      heldPlace.set(undone.place);
      position.set(undone.position);
      notify(`${count(restored, "alert is", "alerts are")} unread again.`);
      onUndone();
    },
  });
  useKeys({ z: () => last && !undo.isPending && undo.mutate(last) });
  return (
    <div role="status">
      {last && (
        <div className="undo-bar">
          <p>Marked {count(last.marked, "alert")} as read.</p>
          <Button isBusy={undo.isPending} onClick={() => undo.mutate(last)}>
            Undo
          </Button>
          <IconButton icon="close" label="Dismiss" onClick={() => lastSweep.set(undefined)} />
        </div>
      )}
    </div>
  );
}
