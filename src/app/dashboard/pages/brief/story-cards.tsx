import "./brief.css";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import type { BriefStory } from "../../../../briefs/brief.js";
import { factsOf, listedReports } from "../../../../briefs/formats/outline.js";
import { IconButton } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { Icon } from "../../ui/icon.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { useNote } from "./note.js";
import { TypedText } from "./typed-text.js";

/** What has no callback cannot be done. */
interface StoryCardsProps {
  stories: BriefStory[];
  onMove?(story: BriefStory, toIndex: number): void;
  onDrop?(story: BriefStory): void;
  onNote?(story: BriefStory, text: string): void;
  /** The story with another headline, or with a sentence less. */
  onEdit?(story: BriefStory): void;
  /** More to show among a story's facts. */
  extra?(story: BriefStory): ReactNode;
}

/** A brief's stories, as they will be sent, with the means to reorder, drop and annotate them. */
export function StoryCards(props: StoryCardsProps): ReactNode {
  const { stories, onMove, onDrop } = props;
  const list = useRef<HTMLOListElement>(null);
  const [dragged, setDragged] = useState<{ from: number; over: number }>();
  const [told, tell] = useState("");
  const move = (story: BriefStory, to: number): void => {
    onMove?.(story, to);
    tell(`Moved to place ${to + 1} of ${stories.length}.`);
  };
  const drop = (story: BriefStory, at: number): void => {
    // The focus would be lost with the button.
    const neighbour = list.current?.children[at + 1] ?? list.current?.children[at - 1];
    neighbour?.querySelector<HTMLElement>("[data-drops]")?.focus({ preventScroll: true });
    onDrop?.(story);
    tell(`Dropped “${story.title}”.`);
  };
  const dragOver = (event: DragEvent, over: number): void => {
    if (!dragged) return;
    event.preventDefault();
    if (over !== dragged.over) setDragged({ ...dragged, over });
  };
  return (
    <>
      <ol className="brief-stories" ref={list}>
        {stories.map((story, at) => (
          <li
            key={story.story}
            className="brief-entry"
            data-lands={
              dragged?.over === at && dragged.from !== at ? (dragged.from < at ? "after" : "before") : undefined
            }
            onDragStart={({ target }) => (target as Element).matches?.(".grip") && setDragged({ from: at, over: at })}
            onDragOver={(event) => dragOver(event, at)}
            onDragEnd={() => setDragged(undefined)}
            onDrop={(event) => {
              const moved = dragged && stories[dragged.from];
              if (moved) event.preventDefault();
              if (moved && moved !== story) move(moved, at);
            }}
          >
            <StoryCard
              {...props}
              story={story}
              at={at}
              onMove={onMove && move}
              onDrop={onDrop && (() => drop(story, at))}
            />
          </li>
        ))}
      </ol>
      <p className="unseen" aria-live="polite">
        {told}
      </p>
    </>
  );
}

function StoryCard(props: StoryCardsProps & { story: BriefStory; at: number }): ReactNode {
  const { story, at, stories, onMove, onDrop, onNote, onEdit, extra } = props;
  const { title, language, summary, reports } = story;
  const note = useNote(title, story.note, onNote && ((text) => onNote(story, text)));
  const listed = listedReports(story);
  const lang = language === "und" ? undefined : language;
  return (
    <article aria-label={title}>
      {onMove && (
        <span className="grip" draggable title="Drag to reorder">
          <Icon name="grip" />
        </span>
      )}
      <h3 lang={lang} dir="auto">
        {onEdit ? (
          <TypedText isLine label="Headline" value={title} onDone={(text) => onEdit({ ...story, title: text })} />
        ) : (
          title
        )}
      </h3>
      <div className="actions">
        {onMove && (
          <>
            <IconButton icon="up" label="Move up" repeats isBusy={at === 0} onClick={() => onMove(story, at - 1)} />
            <IconButton
              icon="down"
              label="Move down"
              repeats
              isBusy={at === stories.length - 1}
              onClick={() => onMove(story, at + 1)}
            />
          </>
        )}
        {note.button}
        {onDrop && <IconButton icon="close" label="Drop this story" data-drops onClick={() => onDrop(story)} />}
      </div>
      <div className="facts">
        <span>{factsOf(story)}</span>
        {extra?.(story)}
      </div>
      <p className="brief-summary" lang={lang} dir="auto">
        {summary.map((sentence) => (
          <span key={sentence.text}>
            {sentence.text}
            <OutsideLink url={sentence.url}>[{listed.findIndex(({ url }) => url === sentence.url) + 1}]</OutsideLink>
            {onEdit && summary.length > 1 && (
              <IconButton
                icon="close"
                label="Drop this sentence"
                onClick={({ currentTarget }) => {
                  currentTarget.closest("article")?.querySelector<HTMLElement>(".actions button")?.focus();
                  onEdit({ ...story, summary: summary.filter((other) => other !== sentence) });
                }}
              />
            )}{" "}
          </span>
        ))}
      </p>
      {note.field}
      <ul className="brief-sources">
        {listed.map(({ url, title, source }, place) => (
          <li key={url}>
            [{place + 1}]{" "}
            <OutsideLink url={url}>
              <bdi>{title || source}</bdi>
            </OutsideLink>
            {title && ` · ${source}`}
          </li>
        ))}
        {reports.length > listed.length && <li>and {count(reports.length - listed.length, "more report")}</li>}
      </ul>
    </article>
  );
}
