import type { ReactNode } from "react";
import { Link } from "wouter";
import { useCanChange } from "../../api/session.js";
import { addressOf, useView } from "../../ui/address.js";
import { IconButton } from "../../ui/button.js";
import { shortAddress } from "../../ui/format.js";
import { SaveButton } from "../../ui/save-button.js";
import type { Entry, Marks } from "./entries.js";
import { ListNews, PageNews } from "./other-news.js";
import { StoryNews } from "./story-news.js";

export function EntryRow({ entry, marks }: { entry: Entry; marks: Marks }): ReactNode {
  const { id, isRead, title } = entry;
  const view = useView();
  const canChange = useCanChange();
  const read = (): void => marks.setRead(entry, true);
  return (
    <li className="entry keyed-row" data-id={id} data-read={isRead}>
      <h2 className="headline">
        <Link href={addressFor(entry)} state={{ name: "Inbox", href: view.with({}) }} dir="auto" onClick={read}>
          {!isRead && <span className="unseen">Unread: </span>}
          {entry.kind !== "list" && title === entry.url ? shortAddress(title) : title}
        </Link>
      </h2>
      {canChange && (
        <div className="entry-actions">
          {entry.kind !== "list" && (
            <SaveButton isInRow subject={entry.kind === "story" ? { story: entry.story } : { url: entry.url }} />
          )}
          <IconButton
            icon={isRead ? "unread" : "check"}
            label={isRead ? "Mark as unread" : "Mark as read"}
            onClick={() => marks.setRead(entry, !isRead)}
          />
        </div>
      )}
      {entry.kind === "story" && <StoryNews entry={entry} marks={marks} />}
      {entry.kind === "page" && <PageNews entry={entry} onVisit={read} />}
      {entry.kind === "list" && <ListNews entry={entry} />}
    </li>
  );
}

function addressFor(entry: Entry): string {
  if (entry.kind === "story") return `/stories/${entry.story}`;
  if (entry.kind === "list") return addressOf("/lists/items", { topic: entry.topics[0], list: entry.list });
  const { url, edits } = entry;
  // A page that is back at an earlier text may show no difference across all of its edits, so only the latest is shown.
  return addressOf("/edits/page", { url, from: edits?.isReturn ? undefined : edits?.from, to: edits?.to });
}
