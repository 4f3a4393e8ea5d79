import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { number } from "../../ui/format.js";
import { AffairLink, SourceCount, StanceBadge } from "../../ui/links.js";
import { Page } from "../../ui/page.js";
import { SaveButton } from "../../ui/save-button.js";
import { Empty, Rows } from "../../ui/states.js";
import { Time } from "../../ui/time.js";
import { AffairList, useAffairQuery } from "./affair-list.js";
import { CrossrefForm } from "./crossref-form.js";
import { FollowingList } from "./following.js";

const SOURCES_NAMED = 3;

export function StoriesPage(): ReactNode {
  const { show } = useView().parameters;
  const affairQuery = useAffairQuery();
  const table =
    show === "affairs"
      ? api.affairs.$url({ query: affairQuery })
      : show === "following"
        ? api.following.$url()
        : api.stories.$url({ query: { minSources: show === "all" ? 1 : 2 } });
  const choices = (
    <>
      <Choices usual="Corroborated" others={{ all: "All", affairs: "Affairs", following: "Following" }} />
      <CsvLink url={table} />
    </>
  );
  return (
    <Page
      title="Stories"
      summary={show === "affairs" ? "Stories that continue each other" : "Who else reports it"}
      actions={choices}
    >
      {show === "affairs" ? (
        <AffairList />
      ) : show === "following" ? (
        <FollowingList />
      ) : (
        <StoryList isAll={show === "all"} />
      )}
    </Page>
  );
}

function StoryList({ isAll }: { isAll: boolean }): ReactNode {
  const minSources = isAll ? 1 : 2;
  const stories = usePaged(["stories", minSources], (cursor) =>
    ask(api.stories.$get({ query: { cursor, minSources } })),
  );
  const empty = (
    <Empty icon="stories" title={isAll ? "No stories yet" : "No story has a second source yet"}>
      <p>Reports of the same event are gathered here as they are read.</p>
    </Empty>
  );
  return (
    <div className="stack">
      <CrossrefForm />
      <div>
        <Rows className="rows card" query={stories} empty={empty}>
          {({ story, title, sources, sourceNames, updated, affair, stance }) => (
            <li key={story} className="savable">
              <h2 className="headline">
                <Link href={`/stories/${story}`} dir="auto">
                  {title}
                </Link>
              </h2>
              <div className="facts">
                <StanceBadge stance={stance?.is} />
                <SourceCount sources={sources} />
                <Time at={updated} />
                <span>
                  {sourceNames.slice(0, SOURCES_NAMED).join(", ")}
                  {sources > SOURCES_NAMED && ` and ${number(sources - SOURCES_NAMED)} more`}
                </span>
                {affair && <AffairLink {...affair} />}
              </div>
              <SaveButton isInRow subject={{ story }} />
            </li>
          )}
        </Rows>
      </div>
    </div>
  );
}
