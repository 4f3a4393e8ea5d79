import type { ReactNode } from "react";
import { count } from "../../ui/format.js";
import { LabelLink, SourceCount } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge } from "../../ui/page.js";
import { Time } from "../../ui/time.js";
import { VerdictButtons } from "../../ui/verdict-buttons.js";
import type { EntryOf, Marks } from "./entries.js";

const LABELS_SHOWN = 3;

export function StoryNews({ entry, marks }: { entry: EntryOf<"story">; marks: Marks }): ReactNode {
  const { url, source, time, excerpt, sources, copies, matches, labels, development } = entry;
  return (
    <>
      <div className="facts">
        {development && <Badge tone="warn">Developed</Badge>}
        <SourceCount sources={sources} />
        <OutsideLink url={url} onClick={() => marks.setRead(entry, true)}>
          {source}
        </OutsideLink>
        <Time at={time} />
        {copies > 0 && <span>{count(copies, "copy", "copies")}</span>}
        <span className="chips">
          {labels.slice(0, LABELS_SHOWN).map((label) => (
            <LabelLink key={label} label={label} />
          ))}
        </span>
      </div>
      <p className="excerpt" dir="auto">
        {excerpt}
      </p>
      {development && <p className="why">{development}</p>}
      {matches.map((match) => (
        <div key={match.topic} className="why">
          <p>{match.reason}</p>
          <VerdictButtons
            topic={match.topic}
            verdict={match.verdict}
            onChange={(verdict) => marks.judge(entry, match, verdict)}
          />
        </div>
      ))}
    </>
  );
}
