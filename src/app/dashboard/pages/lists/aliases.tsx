import type { ReactNode } from "react";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { shown, typed } from "./item.js";
import { type ListItem, type ListPath, useVerdict } from "./member-row.js";

/** Splits a wrong alias off from an item, or takes that back. */
export function Aliases({ param, member }: { param: ListPath; member: ListItem }): ReactNode {
  const { item, aliases = [], isSplit } = member;
  const canChange = useCanChange();
  const decide = useVerdict(param);
  if (!canChange || (aliases.length === 0 && !isSplit)) return null;
  return (
    <div className="item-aliases">
      <span className="muted">{isSplit ? "You split it off from another item." : "Also called"}</span>
      {isSplit && (
        <Button isBusy={decide.isPending} onClick={() => decide.mutate({ name: typed(item), verdict: "reset" })}>
          Undo
        </Button>
      )}
      {aliases.map((name) => (
        <Button
          key={name}
          icon="close"
          title={`It does not mean ${shown(item)}`}
          aria-label={`Split off ${name}`}
          isBusy={decide.isPending}
          onClick={() => decide.mutate({ name, verdict: "split" })}
        >
          {name}
        </Button>
      ))}
    </div>
  );
}
