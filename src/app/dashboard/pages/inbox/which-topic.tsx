import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import type { EntryOf, Marks, Match } from "./entries.js";

interface WhichTopicProps {
  entry: EntryOf<"story">;
  verdict: Verdict;
  marks: Marks;
  onClose(): void;
}

/** A mark belongs to one topic, so a key pressed on a story of several has to ask. */
export function WhichTopic({ entry, verdict, marks, onClose }: WhichTopicProps): ReactNode {
  const choose = (match: Match): void => {
    marks.judge(entry, match, match.verdict === verdict ? undefined : verdict);
    onClose();
  };
  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    const match = entry.matches[Number(key) - 1];
    if (match && !ctrlKey && !metaKey && !altKey) choose(match);
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <Dialog title={`${verdict === "relevant" ? "Relevant" : "Not relevant"} to which topic?`} onClose={onClose}>
      <div className="which-topic">
        {entry.matches.map((match, index) => (
          <Button key={match.topic} onClick={() => choose(match)}>
            {index < 9 && <kbd>{index + 1}</kbd>} {match.topic}
            {match.verdict === verdict && <span className="muted">Take the mark back</span>}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
