import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { BriefStory } from "../../../../briefs/brief.js";
import { leftOutOf } from "../../../../briefs/formats/outline.js";
import { Button, IconButton } from "../../ui/button.js";
import { count } from "../../ui/format.js";
import { useKeys } from "../../ui/keys.js";
import { notify } from "../../ui/notices.js";
import { Callout } from "../../ui/page.js";
import { When } from "../../ui/time.js";
import type { Draft, DraftControls } from "./draft.js";
import { ExportButtons } from "./export-buttons.js";
import { Sections } from "./sections.js";
import { StoryCards } from "./story-cards.js";
import { TypedText } from "./typed-text.js";

const STORIES_ADDED = 5;

interface EditorProps extends DraftControls {
  brief: Draft["brief"];
  /** The period's weightiest stories, as they stand now. */
  weightiest(limit: number): Promise<BriefStory[]>;
}

/** The brief as it will be sent. The first change makes a draft of it. */
export function Editor({ brief, draft, save, undo, weightiest }: EditorProps): ReactNode {
  const { stories, warnings, total = 0 } = brief;
  const dropped = draft?.dropped ?? [];
  const change = (changes: Partial<Draft["brief"]>, nowDropped = dropped): void =>
    save({ brief: { ...brief, ...changes }, dropped: nowDropped });
  const without = (story: BriefStory): BriefStory[] => stories.filter((other) => other.story !== story.story);
  const replace = (story: BriefStory): void =>
    change({ stories: stories.map((other) => (other.story === story.story ? story : other)) });
  const seen = [...stories, ...dropped].map(({ story }) => story);
  const more = useMutation({
    mutationFn: () => weightiest(seen.length + STORIES_ADDED),
    onSuccess: (found) => {
      const added = found.filter(({ story }) => !seen.includes(story));
      if (added.length > 0) change({ stories: [...stories, ...added] });
      else notify("No more stories can be added. A shorter period would bring up others.");
    },
  });
  useKeys({ z: () => undo?.() });
  return (
    <div className="brief">
      <div className="brief-tools">
        <div className="actions">
          <Button icon="undo" repeats isBusy={!undo} onClick={undo}>
            Undo
          </Button>
          <Button
            look="quiet"
            isBusy={stories.length < 2}
            title="Put the earliest story first"
            onClick={() => change({ stories: stories.toSorted((a, b) => a.from.localeCompare(b.from)) })}
          >
            Sort by date
          </Button>
          <Button
            look="quiet"
            isBusy={!draft}
            title="Drop your changes, and take in the latest news"
            onClick={() => save()}
          >
            Start afresh
          </Button>
        </div>
        <ExportButtons brief={brief} />
      </div>
      <p className="brief-state">
        {draft ? (
          <When what="This draft is kept in your browser, and takes in no later news. Changed" at={draft.changed} />
        ) : (
          "Click a heading to reword it. Reorder, annotate or drop stories, point at a sentence to drop it, then export."
        )}
      </p>
      <div className="card brief-sheet">
        <TypedText
          isLine
          className="brief-title"
          label="Title"
          value={brief.title}
          onDone={(title) => change({ title })}
        />
        <p className="muted">{brief.subtitle}</p>
        <TypedText
          label="Introduction"
          placeholder="Add an introduction"
          value={brief.note ?? ""}
          onDone={(note) => change({ note })}
        />
        {warnings.map((warning) => (
          <Callout key={warning} tone="warn">
            {warning}
            <IconButton
              icon="close"
              label="Drop this warning"
              onClick={() => change({ warnings: warnings.filter((other) => other !== warning) })}
            />
          </Callout>
        ))}
        {stories.length > 0 && <h2>Stories</h2>}
        <StoryCards
          stories={stories}
          onMove={(story, to) => change({ stories: without(story).toSpliced(to, 0, story) })}
          onDrop={(story) => change({ stories: without(story) }, [...dropped, story])}
          onNote={(story, note) => replace({ ...story, note })}
          onEdit={replace}
          extra={({ story }) => <Link href={`/stories/${story}`}>Open the story</Link>}
        />
        <div className="brief-rest">
          {total > seen.length && (
            <Button icon="plus" isBusy={more.isPending} onClick={() => more.mutate()}>
              Add more stories
            </Button>
          )}
          <Dropped
            stories={dropped}
            onPutBack={(story) =>
              change(
                { stories: [...stories, story] },
                dropped.filter((other) => other !== story),
              )
            }
          />
        </div>
        <Sections sections={brief.sections} onChange={(sections) => change({ sections })} />
        <p className="brief-left-out">{leftOutOf(brief)}</p>
      </div>
    </div>
  );
}

function Dropped({ stories, onPutBack }: { stories: BriefStory[]; onPutBack(story: BriefStory): void }): ReactNode {
  return (
    stories.length > 0 && (
      <details>
        <summary>{count(stories.length, "dropped story", "dropped stories")}</summary>
        <ul className="stack">
          {stories.map((story) => (
            <li key={story.story} className="row">
              <span dir="auto">{story.title}</span>
              <Button onClick={() => onPutBack(story)}>Put back</Button>
            </li>
          ))}
        </ul>
      </details>
    )
  );
}
