import type { ReactNode } from "react";
import { api, ask } from "../../api/client.js";
import { addressOf, useView } from "../../ui/address.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { number } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { TopicFilter } from "../../ui/topic-filter.js";
import { ReviewList, type ReviewRows } from "./review-list.js";
import { StillJudging, type Tally, TallyLinks, useTallies } from "./tallies.js";

const SHELVES = {
  mention: {
    note: "These name the topic but do not seem to be about it, so they gave no alert.",
    empty: "No passing mentions",
  },
  near: {
    note: "These came closest to matching. Marking a few of them, either way, teaches the topic most.",
    empty: "No near misses to mark",
  },
  held: {
    note: "These would have matched, but are like what you marked as not relevant.",
    empty: "Marks have held nothing back",
  },
  marks: { note: "Press a mark again to take it back.", empty: "No marks yet" },
};
type Shelf = keyof typeof SHELVES;

/** What a topic has passed over, and the marks that have taught it. */
export function ReviewPage(): ReactNode {
  const { topic, show = "" } = useView().parameters;
  const shelf = Object.hasOwn(SHELVES, show) ? (show as Shelf) : "mention";
  const tallies = useTallies(topic);
  const only = tallies.data?.length === 1 ? tallies.data[0]?.topic : undefined;
  return (
    <Page
      title={topic ? `Review “${topic}”` : "Review"}
      parent={{ name: "Inbox", href: addressOf("/", { topic }) }}
      summary="What gave no alert, and the marks that teach a topic"
      actions={
        <>
          <TopicFilter />
          <CsvLink url={only ? shelfUrl(only, shelf) : api["topic-tallies"].$url()} />
        </>
      }
    >
      <Loaded query={tallies}>
        {([first, ...others]) => {
          if (!first)
            return <Empty icon="inbox" title={topic ? `There is no topic “${topic}”` : "There are no topics"} />;
          return others.length > 0 ? <Topics tallies={[first, ...others]} /> : <Topic tally={first} shelf={shelf} />;
        }}
      </Loaded>
    </Page>
  );
}

function shelfUrl(topic: string, shelf: Shelf): URL {
  return shelf === "marks" ? api.marks.$url({ query: { topic } }) : api.misses.$url({ query: { topic, kind: shelf } });
}

function Topics({ tallies }: { tallies: Tally[] }): ReactNode {
  return (
    <>
      <StillJudging tallies={tallies} />
      <ul className="rows card" aria-label="Topics">
        {tallies.map((tally) => (
          <li key={tally.topic}>
            <h2 className="headline" dir="auto">
              {tally.topic}
            </h2>
            <div className="facts">
              <TallyLinks tallies={[tally]} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function Topic({ tally, shelf }: { tally: Tally; shelf: Shelf }): ReactNode {
  const { topic, mentions, held, marks } = tally;
  const read = (cursor: string | undefined): Promise<ReviewRows> =>
    shelf === "marks"
      ? ask(api.marks.$get({ query: { topic, cursor } }))
      : ask(api.misses.$get({ query: { topic, kind: shelf, cursor } }));
  const key = JSON.stringify([topic, shelf]);
  return (
    <>
      <StillJudging tallies={[tally]} />
      <Choices
        usual={`Passing mentions ${number(mentions)}`}
        others={{ near: "Near misses", held: `Held back ${number(held)}`, marks: `Marks ${number(marks)}` }}
      />
      <p className="muted review-note">{SHELVES[shelf].note}</p>
      <ReviewList key={key} name={key} read={read} empty={<Empty icon="check" title={SHELVES[shelf].empty} />} />
    </>
  );
}
