import "./stories.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask, type ItemOf } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useCanChange } from "../../api/session.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { Dialog } from "../../ui/dialog.js";
import { Form, FormFoot, Input } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { DocumentLink, SourceCount } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Card, Page } from "../../ui/page.js";
import { SaveButton } from "../../ui/save-button.js";
import { Loaded, Pages } from "../../ui/states.js";
import { dayText } from "../../ui/time.js";
import { AddStoryDialog, JoinAffairDialog } from "./correction-dialogs.js";
import { StanceButtons } from "./following.js";

const route = api.affairs[":affair"];
type Affair = Answer<typeof route.$get>;

export function AffairPage({ params: param }: { params: { affair: string } }): ReactNode {
  const affair = useLive(["affair", param.affair], () => ask(route.$get({ param })));
  const [OpenDialog, setOpen] = useState<typeof RenameDialog>();
  const canChange = useCanChange();
  const { data } = affair;
  return (
    <Page
      title={data?.name ?? "Affair"}
      parent={{ name: "Affairs", href: "/stories?show=affairs" }}
      actions={
        data && (
          <>
            <StanceButtons kind="affair" id={data.affair} own={data.stance} />
            <SaveButton subject={{ affair: data.affair }} />
            {canChange && (
              <>
                <Button onClick={() => setOpen(() => AddStoryDialog)}>Add a story</Button>
                <Button onClick={() => setOpen(() => JoinAffairDialog)}>Join another affair</Button>
                <Button onClick={() => setOpen(() => RenameDialog)}>Rename</Button>
              </>
            )}
          </>
        )
      }
      summary={
        data && (
          <>
            <span>{count(data.stories, "story", "stories")}</span>
            <span>
              {dayText(data.began)} to {dayText(data.updated)}
            </span>
          </>
        )
      }
    >
      <Loaded query={affair}>{(found) => <Timeline {...found} />}</Loaded>
      {data && OpenDialog && <OpenDialog {...data} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}

function Timeline({ affair, name }: Affair): ReactNode {
  const view = useView();
  const minSources = view.parameters.show === "corroborated" ? 2 : 1;
  const first = view.parameters.first === "earliest" ? "earliest" : "latest";
  const stories = usePaged(["timeline", affair, minSources, first], (cursor) =>
    ask(route.stories.$get({ param: { affair }, query: { cursor, minSources, first } })),
  );
  const choices = (
    <>
      <Choices usual="All" others={{ corroborated: "Corroborated" }} />
      <Choices label="Order" parameter="first" usual="Latest first" others={{ earliest: "Earliest first" }} />
      <CsvLink of="the timeline" url={route.stories.$url({ param: { affair }, query: { minSources, first } })} />
    </>
  );
  return (
    <Card title="Timeline" actions={choices}>
      <Pages query={stories} empty={<p className="muted">There is no story to show.</p>}>
        {(items) => (
          <ol className="timeline">
            {items.map((story) => (
              <StoryRow key={story.story} {...story} from={{ name, href: view.with({}) }} />
            ))}
          </ol>
        )}
      </Pages>
    </Card>
  );
}

type RowProps = ItemOf<typeof route.stories.$get> & { from: { name: string; href: string } };

function StoryRow({ story, date, title, url, source, sources, developments, from }: RowProps): ReactNode {
  return (
    <li data-standing={sources > 1 ? "corroborated" : undefined}>
      <div className="when">
        <time dateTime={date}>{dayText(date)}</time>
      </div>
      <div className="what savable">
        <h3 className="headline">
          <Link href={`/stories/${story}`} state={from} dir="auto">
            {title}
          </Link>
        </h3>
        <div className="facts">
          <SourceCount sources={sources} />
          <OutsideLink className="source-link" url={url}>
            {source}
          </OutsideLink>
        </div>
        {developments.length > 0 && (
          <ul className="folded" aria-label="Developments">
            {developments.map((development) => (
              <li key={development.url} className="facts">
                <time dateTime={development.date}>{dayText(development.date)}</time>
                <DocumentLink {...development} />
              </li>
            ))}
          </ul>
        )}
        <SaveButton isInRow subject={{ story }} />
      </div>
    </li>
  );
}

function RenameDialog({ affair, name, onClose }: Affair & { onClose(): void }): ReactNode {
  const rename = useMutation({
    mutationFn: (name: string) => ask(route.name.$put({ param: { affair }, json: { name } })),
    onSuccess: onClose,
    meta: { showsError: true },
  });
  return (
    <Dialog title="Rename the affair" onClose={onClose}>
      <Form onSubmit={(entries) => rename.mutate(entries.text("name"))}>
        <Input label="Name" hint="Left empty, it goes by its headlines." name="name" defaultValue={name} />
        <FormFoot request={rename}>Save</FormFoot>
      </Form>
    </Dialog>
  );
}
