import type { ReactNode } from "react";
import type { Verdict } from "../../../stages/relevance/feedback.js";
import { useCanChange } from "../api/session.js";
import { IconButton } from "./button.js";

interface VerdictButtonsProps {
  /** A verdict is always for one topic. */
  topic: string;
  verdict?: Verdict;
  onChange(verdict?: Verdict): void;
}

/** A second press takes the verdict back. */
export function VerdictButtons({ topic, verdict, onChange }: VerdictButtonsProps): ReactNode {
  if (!useCanChange()) return null;
  const toggle = (own: Verdict): { "aria-pressed": boolean; onClick(): void } => ({
    "aria-pressed": verdict === own,
    onClick: () => onChange(verdict === own ? undefined : own),
  });
  return (
    <>
      <IconButton icon="relevant" label={`Relevant to ${topic}`} data-tone="good" {...toggle("relevant")} />
      <IconButton icon="irrelevant" label={`Not relevant to ${topic}`} data-tone="bad" {...toggle("not-relevant")} />
    </>
  );
}
