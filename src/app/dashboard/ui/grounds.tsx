import type { ReactNode } from "react";
import type { Verdict } from "../../../stages/relevance/feedback.js";
import type { Judgement } from "../../queries/judgements.js";
import { Highlighted } from "./highlighted.js";
import { VerdictButtons } from "./verdict-buttons.js";

interface GroundsProps extends Pick<Judgement, "topic" | "verdict"> {
  passage?: Judgement["passage"];
  onVerdict(verdict?: Verdict): void;
  /** The reason. */
  children: ReactNode;
}

/** What one topic makes of a document: the passage, the reason, and the buttons to put that topic right. */
export function Grounds({ topic, verdict, passage, onVerdict, children }: GroundsProps): ReactNode {
  return (
    <div className="grounds">
      {passage?.text && (
        <p className="passage" dir="auto">
          <Highlighted {...passage} />
        </p>
      )}
      <p>{children}</p>
      <VerdictButtons topic={topic} verdict={verdict} onChange={onVerdict} />
    </div>
  );
}
