import type { ReactNode } from "react";
import { undoChange } from "../../api/collections.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { useKeys } from "../../ui/keys.js";

export function UndoButton({ undoable }: { undoable: { change: number; description: string } | undefined }): ReactNode {
  const canChange = useCanChange();
  const undo = (): unknown => canChange && undoable && undoChange(undoable.change);
  useKeys({ z: undo });
  return (
    canChange && (
      <Button icon="undo" isBusy={!undoable} title={undoable && `Undo: ${undoable.description}`} onClick={undo}>
        Undo
      </Button>
    )
  );
}
