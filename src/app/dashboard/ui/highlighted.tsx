import type { ReactNode } from "react";

interface HighlightedProps {
  text: string;
  /** In order, and without overlaps. */
  highlights: { start: number; end: number }[];
}

export function Highlighted({ text, highlights }: HighlightedProps): ReactNode {
  return (
    <>
      {highlights.flatMap(({ start, end }, index) => [
        text.slice(highlights[index - 1]?.end ?? 0, start),
        <mark key={start}>{text.slice(start, end)}</mark>,
      ])}
      {text.slice(highlights.at(-1)?.end ?? 0)}
    </>
  );
}
