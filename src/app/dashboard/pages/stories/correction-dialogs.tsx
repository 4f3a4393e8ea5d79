import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { type ReactNode, useDeferredValue, useState } from "react";
import { type Answer, api, ask, type ItemOf } from "../../api/client.js";
import { type Paged, usePaged } from "../../api/paged.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { Form, FormError, Input } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";
import { Pages } from "../../ui/states.js";
import { dayText } from "../../ui/time.js";

export type Story = Answer<(typeof api.stories)[":story"]["$get"]>;
export type Report = ItemOf<(typeof api.stories)[":story"]["reports"]["$get"]>;
type Request = InferRequestType<(typeof api)["story-changes"]["$post"]>["json"];

interface Props {
  story: Story;
  reports: Paged<Report>;
  onClose(): void;
}

const NEW_AFFAIR = "new";

export function useChange(showsError = false): UseMutationResult<{ description?: string }, Error, Request> {
  const undo = useUndo();
  return useMutation({
    mutationFn: (json: Request) => ask(api["story-changes"].$post({ json })),
    onSuccess: ({ change, description }) =>
      description === undefined
        ? notify("The monitor is busy, and will do this soon.")
        : notify(description, "good", () => undo.mutate(change)),
    meta: { showsError },
  });
}

export function useUndo(): UseMutationResult<{ description?: string }, Error, number> {
  return useMutation({
    mutationFn: (change: number) => ask(api["story-changes"][":change"].$delete({ param: { change: String(change) } })),
    onSuccess: ({ description }) => notify(`Undone: ${description}`),
  });
}

export function SplitDialog({ reports, onClose }: Props): ReactNode {
  return (
    <ChangeDialog
      title="Split off reports"
      verb="Split"
      request={(urls) => ({ action: "split", urls })}
      onClose={onClose}
    >
      <Picks legend="These become a story of their own, with their copies" query={reports}>
        {({ url, title, source, date }) => (
          <PickRow key={url} type="checkbox" value={url} name={title} about={`${source}, ${dayText(date)}`} />
        )}
      </Picks>
    </ChangeDialog>
  );
}

export function JoinDialog({ story: { story, title }, reports, onClose }: Props): ReactNode {
  const own = reports.data?.flatMap((report) => [report, ...report.copies].map(({ url }) => url));
  return (
    <ChangeDialog
      title="Join another story"
      verb="Join"
      request={([into = ""]) => ({ action: "join", story, into })}
      onClose={onClose}
    >
      <ReportSearch legend="A report of the other story" like={title} except={own} />
    </ChangeDialog>
  );
}

export function AddStoryDialog({
  affair,
  name,
  onClose,
}: {
  affair: string;
  name: string;
  onClose(): void;
}): ReactNode {
  return (
    <ChangeDialog
      title="Add a story"
      verb="Add"
      request={([story = ""]) => ({ action: "put", story, affair })}
      onClose={onClose}
    >
      <ReportSearch legend="A report of the story" like={name} />
    </ChangeDialog>
  );
}

function ReportSearch({ legend, like, except }: { legend: string; like: string; except?: string[] }): ReactNode {
  // Plain words, since a headline's quotation marks and dashes would be read as a query's.
  const [words, setWords] = useState(
    like
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim(),
  );
  const q = useDeferredValue(words);
  const hits = usePaged(
    ["reports-found", q],
    (cursor) => ask(api.search.$get({ query: { q, cursor, counts: "false" } })),
    "snapshot",
  );
  return (
    <>
      <Input type="search" label="Search" value={words} onChange={({ target }) => setWords(target.value)} />
      <Picks legend={legend} query={{ ...hits, data: hits.data?.filter(({ url }) => !except?.includes(url)) }}>
        {({ url, title, source, date }) => (
          <PickRow key={url} type="radio" value={url} name={title || url} about={`${source}, ${dayText(date)}`} />
        )}
      </Picks>
    </>
  );
}

export function AffairDialog({ story, onClose }: Props): ReactNode {
  const request = ([affair]: string[]): Request => ({
    action: "put",
    story: story.story,
    affair: affair === NEW_AFFAIR ? undefined : affair,
  });
  return (
    <ChangeDialog title="Put in an affair" verb="Put in" request={request} onClose={onClose}>
      <AffairSearch legend="Or one that is there" except={story.affair?.affair}>
        <PickRow type="radio" value={NEW_AFFAIR} name="A new affair" about="It begins with this story" />
      </AffairSearch>
    </ChangeDialog>
  );
}

export function JoinAffairDialog({ affair: into, onClose }: { affair: string; onClose(): void }): ReactNode {
  const request = ([affair = ""]: string[]): Request => ({ action: "join-affairs", affair, into });
  return (
    <ChangeDialog title="Join another affair" verb="Join" request={request} onClose={onClose}>
      <AffairSearch legend="The affair whose stories come into this one" except={into} />
    </ChangeDialog>
  );
}

function AffairSearch({
  legend,
  except,
  children,
}: {
  legend: string;
  except?: string;
  children?: ReactNode;
}): ReactNode {
  const [words, setWords] = useState("");
  const name = useDeferredValue(words);
  const affairs = usePaged(
    ["affairs-named", name],
    (cursor) => ask(api.affairs.$get({ query: { name, cursor } })),
    "snapshot",
  );
  return (
    <>
      <Input type="search" label="Words of its name" value={words} onChange={({ target }) => setWords(target.value)} />
      {children}
      <Picks legend={legend} query={{ ...affairs, data: affairs.data?.filter(({ affair }) => affair !== except) }}>
        {({ affair, name, stories, updated }) => (
          <PickRow
            key={affair}
            type="radio"
            value={affair}
            name={name}
            about={`${count(stories, "story", "stories")}, to ${dayText(updated)}`}
          />
        )}
      </Picks>
    </>
  );
}

interface ChangeDialogProps {
  title: string;
  verb: string;
  request(picked: string[]): Request;
  onClose(): void;
  children: ReactNode;
}

function ChangeDialog({ title, verb, request, onClose, children }: ChangeDialogProps): ReactNode {
  const change = useChange(true);
  const [fault, setFault] = useState<Error | null>(null);
  const submit = (picked: string[]): void => {
    setFault(picked.length === 0 ? new Error("nothing is chosen yet") : null);
    if (picked.length > 0) change.mutate(request(picked), { onSuccess: onClose });
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={(entries) => submit(entries.list("picked"))}>
        {children}
        <FormError error={fault ?? change.error} />
        <div className="form-foot">
          <Button type="submit" look="primary" isBusy={change.isPending}>
            {verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

function Picks<Item>({
  legend,
  query,
  children,
}: {
  legend: string;
  query: Paged<Item>;
  children(item: Item): ReactNode;
}): ReactNode {
  return (
    <fieldset className="picks">
      <legend>{legend}</legend>
      <Pages query={query} empty={<p className="muted">None was found.</p>}>
        {(items) => items.map(children)}
      </Pages>
    </fieldset>
  );
}

function PickRow({
  type,
  value,
  name,
  about,
}: {
  type: "checkbox" | "radio";
  value: string;
  name: string;
  about: string;
}): ReactNode {
  return (
    <label className="tick">
      <input type={type} name="picked" value={value} />
      <span dir="auto">
        {name} <small>{about}</small>
      </span>
    </label>
  );
}
