import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Form } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { StanceBadge } from "../../ui/links.js";
import { Badge, Callout } from "../../ui/page.js";
import { Empty, Rows } from "../../ui/states.js";
import { dayText } from "../../ui/time.js";

export function AffairList(): ReactNode {
  const view = useView();
  const { name } = view.parameters;
  const affairs = usePaged(["affairs", name], (cursor) => ask(api.affairs.$get({ query: { cursor, name } })));
  const toGather = affairs.first?.toGather ?? 0;
  const empty = (
    <Empty icon="stories" title={name ? "No affair has these words in its name" : "No story continues another yet"}>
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
