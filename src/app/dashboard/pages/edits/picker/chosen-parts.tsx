import { type ReactNode, useRef } from "react";
import type { Answer, api } from "../../../api/client.js";
import { Button, IconButton } from "../../../ui/button.js";
import { count, number } from "../../../ui/format.js";
import { Badge } from "../../../ui/page.js";
import type { PageCopy } from "./page-copy.js";

export type Kind = "select" | "exclude";
export type Choices = Answer<(typeof api.previews)[":preview"]["choices"]["$get"]>;

const KINDS: Kind[] = ["select", "exclude"];
const MAX_QUOTED = 90;

interface ChosenPartsProps {
  rules: Record<Kind, string[]>;
  /** What the clicks have given, the latest first. */
  made: Choices[];
  copy: PageCopy | undefined;
  /** Undefined until the page has been read with that selector. */
  nodesOf(selector: string): number[] | undefined;
  onReplace(kind: Kind, selector: string | undefined, replaced: string): void;
  onWiden(kind: Kind, node: number, replaced: string): void;
}

export function ChosenParts({ rules, made, copy, nodesOf, onReplace, onWiden }: ChosenPartsProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const row = (kind: Kind, selector: string, place: number): ReactNode => {
    const nodes = nodesOf(selector);
    const [first] = nodes ?? [];
    const text = first === undefined ? "" : (copy?.textOf(first) ?? "");
    const wider = first !== undefined && nodes?.length === 1 ? copy?.wider(first) : undefined;
    const { one, alike } =
      made.find((choices) => [choices.one.selector, choices.alike?.selector].includes(selector)) ?? {};
    const isOne = one?.selector === selector;
    // The pressed button may go, and the keyboard must not lose its place.
    const act = (action: () => void) => (): void => {
      section.current?.focus();
      action();
    };
    return (
      <li key={`${kind} ${place}`}>
        <p dir="auto" title={selector}>
          <Badge tone={kind === "select" ? "good" : "bad"}>{kind === "select" ? "Watched" : "Ignored"}</Badge>{" "}
          {text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text || (nodes && <code>{selector}</code>)}
          {nodes && nodes.length > 1 && <span className="muted"> and {count(nodes.length - 1, "other")}</span>}
        </p>
        <IconButton
          icon="close"
          label={`Remove ${text.slice(0, MAX_QUOTED) || selector}`}
          onClick={act(() => onReplace(kind, undefined, selector))}
        />
        {nodes?.length === 0 && <p className="fault">Nothing on the page matches this now.</p>}
        {(isOne ? one : alike)?.isByPosition && (
          <small className="muted">Only its position tells it apart. A wider part may last longer.</small>
        )}
        <div className="actions">
          {wider !== undefined && <Button onClick={act(() => onWiden(kind, wider, selector))}>Wider</Button>}
          {one && alike && (
            <Button onClick={act(() => onReplace(kind, (isOne ? alike : one).selector, selector))}>
              {isOne ? `All ${number(alike.matches)} like it` : "Only the one"}
            </Button>
          )}
        </div>
      </li>
    );
  };
  return (
    <section ref={section} aria-label="Chosen parts" tabIndex={-1}>
      <ul className="chosen" aria-live="polite">
        {KINDS.flatMap((kind) => rules[kind].map((selector, place) => row(kind, selector, place)))}
      </ul>
      {rules.select.length === 0 && (
        <p className="muted">Until you choose a part to watch, it is the page’s main text.</p>
      )}
    </section>
  );
}
