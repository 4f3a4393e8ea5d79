import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { isRepeat } from "../../../ui/button.js";
import { PageCopy, type Sheets } from "./page-copy.js";

/** The frame keeps the dashboard's policy, and adds one under which not even the dashboard's own files load. */
const EMPTY_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><body>`;
const MAX_SPOKEN = 200;

interface PageViewProps {
  nodes: ConstructorParameters<typeof PageCopy>[1];
  sheets: Sheets | undefined;
  watched: number[];
  ignored: number[];
  copy: PageCopy | undefined;
  onCopy(copy: PageCopy): void;
  onChoose(node: number): void;
}

/** The frame is only looked at. The box around it takes the pointer, the keys and the scrolling, so nothing in it can act. */
export function PageView({ nodes, sheets, watched, ignored, copy, onCopy, onChoose }: PageViewProps): ReactNode {
  const help = useId();
  const box = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<number>();
  const [size, setSize] = useState<PageCopy["size"]>();

  useEffect(() => {
    if (!copy || !box.current) return;
    copy.dress(sheets);
    const resizes = new ResizeObserver(() => setSize(copy.size));
    resizes.observe(box.current);
    return () => resizes.disconnect();
  }, [copy, sheets]);
  useEffect(() => {
    copy?.mark("watched", watched);
    copy?.mark("ignored", ignored);
    copy?.mark("cursor", cursor === undefined ? [] : [cursor]);
  }, [copy, watched, ignored, cursor]);

  const nodeUnder = ({ currentTarget, clientX, clientY }: MouseEvent): number | undefined => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return copy?.nodeAt(clientX - left, clientY - top);
  };
  const goTo = (node: number | undefined): void => {
    const place = node === undefined ? undefined : copy?.boxOf(node);
    if (!place || !box.current) return;
    setCursor(node);
    const { clientHeight, clientWidth } = box.current;
    if (place.top < 0 || place.bottom > clientHeight) box.current.scrollBy(0, place.top - clientHeight / 3);
    if (place.left < 0 || place.left > clientWidth) box.current.scrollBy(place.left - clientWidth / 3, 0);
    copy?.scrollTo(box.current.scrollLeft, box.current.scrollTop);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const choose = (): unknown => cursor !== undefined && onChoose(cursor);
    const next = (): void => goTo(copy?.lineFrom(cursor, 1));
    const actions: Record<string, () => unknown> = {
      ArrowDown: next,
      ArrowRight: next,
      ArrowUp: () => goTo(copy?.lineFrom(cursor, -1)),
      ArrowLeft: () => cursor !== undefined && goTo(copy?.wider(cursor)),
      Enter: choose,
      " ": choose,
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  return (
    <div className="page-view">
      <input
        type="search"
        aria-label="Find text on the page"
        placeholder="Find text on the page"
        onChange={({ target }) => target.value.trim() && goTo(copy?.lineFrom(undefined, 1, target.value))}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          goTo(copy?.lineFrom(cursor, event.shiftKey ? -1 : 1, event.currentTarget.value));
        }}
      />
      <div
        ref={box}
        className="page-box"
        role="application"
        aria-label="The page"
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys.
        tabIndex={0}
        onScroll={({ currentTarget }) => copy?.scrollTo(currentTarget.scrollLeft, currentTarget.scrollTop)}
        onPointerMove={(event) => setCursor(nodeUnder(event))}
        onClick={(event) => {
          const node = nodeUnder(event);
          if (node !== undefined && !isRepeat(event)) onChoose(node);
        }}
        onKeyDown={onKeyDown}
      >
        <div style={{ minWidth: size?.width, minHeight: size?.height }}>
          <iframe
            title="A copy of the page"
            sandbox="allow-same-origin"
            srcDoc={EMPTY_PAGE}
            tabIndex={-1}
            aria-hidden
            onLoad={({ currentTarget }) => onCopy(new PageCopy(currentTarget.contentWindow as typeof window, nodes))}
          />
        </div>
      </div>
      <small id={help} className="muted">
        On the page, ↑ and ↓ go from line to line, ← takes in more, and Enter chooses.
      </small>
      <p className="unseen" aria-live="polite">
        {cursor !== undefined && copy?.textOf(cursor).slice(0, MAX_SPOKEN)}
      </p>
    </div>
  );
}
