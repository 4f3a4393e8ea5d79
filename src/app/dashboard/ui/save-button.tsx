import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Subject } from "../../queries/collections/snapshot.js";
import { api, ask, type ItemOf } from "../api/client.js";
import { announce } from "../api/collections.js";
import { useCanChange } from "../api/session.js";
import { Button, IconButton } from "./button.js";
import { Dialog } from "./dialog.js";
import { Form, FormFoot, Input, Lines, Select } from "./form.js";
import { Loaded } from "./states.js";

type Collection = ItemOf<typeof api.collections.$get>;

/** Saves a document, a story or an affair's stories to a collection. In a row, it is an icon alone. */
export function SaveButton({ subject, isInRow }: { subject: Subject; isInRow?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanChange()) return null;
  const opener = {
    icon: "collections",
    "aria-haspopup": "dialog",
    "data-saves": true,
    onClick: () => setOpen(true),
  } as const;
  return (
    <>
      {isInRow ? <IconButton label="Save to a collection" {...opener} /> : <Button {...opener}>Save</Button>}
      {isOpen && <SaveDialog subject={subject} onClose={() => setOpen(false)} />}
    </>
  );
}

function SaveDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const collections = useQuery({
    queryKey: ["collections", subject],
    queryFn: () => ask(api.collections.$get({ query: subject })),
    // The collection that was used last is the one on offer, so an earlier answer must not be shown first.
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  if (collections.isPending) return null;
  return (
    <Dialog
      title={`Save this ${"url" in subject ? "document" : "story" in subject ? "story" : "affair’s stories"}`}
      onClose={onClose}
    >
      <Loaded query={collections}>{({ items }) => <SaveForm {...{ subject, onClose }} collections={items} />}</Loaded>
    </Dialog>
  );
}

function SaveForm(props: { subject: Subject; collections: Collection[]; onClose(): void }): ReactNode {
  const { subject, collections, onClose } = props;
  const [chosen, choose] = useState(collections[0]?.name ?? "");
  const holders = collections.filter(({ holdsIt }) => holdsIt);
  const save = useMutation({
    mutationFn: (json: { collection: string; note: string }) =>
      ask(api.collections.items.$post({ json: { ...json, ...subject } })),
    meta: { showsError: true },
    onSuccess: (change) => {
      announce(change);
      onClose();
    },
  });
  return (
    <Form
      onSubmit={(entries) => save.mutate({ collection: chosen || entries.text("name"), note: entries.text("note") })}
    >
      {holders.length > 0 && (
        <p className="chips">
          {"affair" in subject ? "Some are already in" : "Already in"}
          {holders.map(({ id, name }) => (
            <Link key={id} className="chip" href={`/collections/${id}`} dir="auto">
              {name}
            </Link>
          ))}
        </p>
      )}
      {collections.length > 0 && (
        <Select
          label="Collection"
          value={chosen}
          options={[...collections.map(({ name }): [string, string] => [name, name]), ["", "A new collection…"]]}
          onChange={({ target }) => choose(target.value)}
        />
      )}
      {!chosen && <Input label="Name of the new collection" name="name" required maxLength={100} dir="auto" />}
      <Lines
        label="Note"
        name="note"
        hint={
          "affair" in subject
            ? "It introduces the collection, which you can edit and export as a brief."
            : "Why it matters. The text is saved too, and outlasts retention."
        }
        spellCheck
        autoCapitalize="sentences"
        dir="auto"
      />
      <FormFoot request={save}>Save</FormFoot>
    </Form>
  );
}
