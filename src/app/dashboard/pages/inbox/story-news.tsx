import type { ReactNode } from "react";
import { count } from "../../ui/format.js";
import { Grounds } from "../../ui/grounds.js";
import { AffairLink, DocumentLink, LabelLink, SourceCount, StanceBadge } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge } from "../../ui/page.js";
import { Time } from "../../ui/time.js";
import type { EntryOf, Marks } from "./entries.js";

const LABELS_SHOWN = 3;

export function StoryNews({ entry, marks }: { entry: EntryOf<"story">; marks: Marks }): ReactNode {
  const { url, source, time, excerpt, sources, copies, matches, labels, development, affair, stance } = entry;
  return (
    <>
      <div className="facts">
        {development && <Badge tone="warn">Developed</Badge>}
        <StanceBadge stance={stance?.is} />
        <SourceCount sources={sources} />
        <OutsideLink url={url} onClick={() => marks.setRead(entry, true)}>
          {source}
        </OutsideLink>
        <Time at={time} />
        {copies > 0 && <span>{count(copies, "copy", "copies")}</span>}
        {affair && <AffairLink {...affair} />}
        <span className="chips">
          {labels.slice(0, LABELS_SHOWN).map((label) => (
            <LabelLink key={label} label={label} />
          ))}
        </span>
      </div>
      {development && (
        <>
          <p className="excerpt" dir="auto">
            {excerpt}
          </p>
          <p className="why">{development}</p>
        </>
      )}
      {matches.map((match, index) => {
        const isRepeat =
          (development && isNamedIn(`${entry.title} ${excerpt}`, match.terms)) ||
          matches.slice(0, index).some(({ passage }) => passage.text === match.passage.text);
        return (
          <Grounds
            key={match.topic}
            topic={match.topic}
            verdict={match.verdict}
            passage={isRepeat ? undefined : match.passage}
            onVerdict={(verdict) => marks.judge(entry, match, verdict)}
          >
            {match.reason}{" "}
            {match.url !== url && <DocumentLink url={match.url} title="This is another of its reports." />}
          </Grounds>
        );
      })}
    </>
  );
}

/** A development's own sentence need not show why it belongs to a topic. */
function isNamedIn(text: string, terms: string[]): boolean {
  return terms.some((term) => text.toLowerCase().includes(term.toLowerCase()));
}
