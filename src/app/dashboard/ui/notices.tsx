import { type ReactNode, useEffect } from "react";
import { Button, IconButton } from "./button.js";
import { Signal, useSignal } from "./signal.js";

const SHOWN_MS = 5000;
const SHOWN_WITH_UNDO_MS = 15_000;

const latest = new Signal<{ text: string; tone: "good" | "bad"; undo?(): void } | undefined>(undefined);

/** Says briefly how an action went. Bad news stays until it is dismissed. */
export function notify(text: string, tone: "good" | "bad" = "good", undo?: () => void): void {
  latest.set({ text, tone, undo });
}

export function Notices(): ReactNode {
  const notice = useSignal(latest);
  useEffect(() => {
    if (notice?.tone !== "good") return;
    const timer = setTimeout(() => latest.set(undefined), notice.undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="notices" role="status">
      {notice && (
        <div className="notice" data-tone={notice.tone}>
          {notice.text}
          {notice.undo && <Button onClick={notice.undo}>Undo</Button>}
          <IconButton icon="close" label="Dismiss" onClick={() => latest.set(undefined)} />
        </div>
      )}
    </div>
  );
}
