import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Choices } from "../../ui/choices.js";
import { Form } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { StanceBadge } from "../../ui/links.js";
import { Badge, Callout } from "../../ui/page.js";
import { Empty, Rows } from "../../ui/states.js";
import { dayText } from "../../ui/time.js";
import { TopicFilter } from "../../ui/topic-filter.js";

export function useAffairQuery(): { name?: string; topic?: string; first: "latest" | "largest" } {
  const { name, topic, first } = useView().parameters;
  return { name, topic, first: first === "largest" ? first : "latest" };
}

export function AffairList(): ReactNode {
  const view = useView();
  const query = useAffairQuery();
  const { name, topic } = query;
  const affairs = usePaged(["affairs", query], (cursor) => ask(api.affairs.$get({ query: { ...query, cursor } })));
  const toGather = affairs.first?.toGather ?? 0;
  const empty = (
    <Empty icon="stories" title={name || topic ? "No affair was found" : "No story continues another yet"}>
      <p>Stories that continue each other over days or months are gathered here.</p>
    </Empty>
  );
  return (
    <div className="stack">
      <Form
        key={name}
        className="ask"
        role="search"
        onSubmit={(entries) => view.change({ name: entries.text("name") })}
      >
        <input
          type="search"
          name="name"
          aria-label="Words of an affair's name"
          placeholder="Words of an affair's name"
          defaultValue={name}
        />
        <Button type="submit">Find</Button>
      </Form>
      <div className="actions">
        <Choices label="Order" parameter="first" usual="Latest first" others={{ largest: "Largest first" }} />
        <TopicFilter />
      </div>
      {toGather > 0 && (
        <Callout tone="plain">Still to be sorted into affairs: {count(toGather, "stored page")}.</Callout>
      )}
      <div>
        <Rows className="rows card" aria-label="Affairs" query={affairs} empty={empty}>
          {({ affair, name, stories, began, updated, latest, stance }) => (
            <li key={affair}>
              <h2 className="headline">
                <Link href={`/stories/affairs/${affair}`} dir="auto">
                  {name}
                </Link>
              </h2>
              <div className="facts">
                <StanceBadge stance={stance} />
                <Badge tone="accent">{count(stories, "story", "stories")}</Badge>
                <span>
                  {dayText(began)} to {dayText(updated)}
                </span>
              </div>
              {latest && (
                <p className="excerpt">
                  Latest: <bdi>{latest.title}</bdi>
                </p>
              )}
            </li>
          )}
        </Rows>
      </div>
    </div>
  );
}
