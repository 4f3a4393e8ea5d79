import "./collections.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { ask } from "../../api/client.js";
import { announce } from "../../api/collections.js";
import { useCanChange } from "../../api/session.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { Dialog } from "../../ui/dialog.js";
import { Form, FormFoot, Input } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { When, ZONE } from "../../ui/time.js";
import { route, useCollection } from "./collection.js";
import { Sheet } from "./sheet.js";
import { UndoButton } from "./undo-button.js";

type Param = { collection: string };

export function CollectionPage({ params: param }: { params: Param }): ReactNode {
  const collection = useCollection(param.collection);
  const data = collection.error ? undefined : collection.data;
  const canChange = useCanChange();
  const [isRenaming, setRenaming] = useState(false);
  const discard = useMutation({
    mutationFn: () => ask(route.$delete({ param })),
    onSuccess: (change) => {
      navigate("/collections", { replace: true });
      announce(change);
    },
  });
  return (
    <Page
      title={data?.name ?? "Collection"}
      parent={{ name: "Collections", href: "/collections" }}
      summary={
        data && (
          <>
            <span>{count(data.items.length, "item")}</span>
            <When what="changed" at={data.updated} />
          </>
        )
      }
      actions={
        data && (
          <>
            <UndoButton undoable={data.undoable} />
            {canChange && (
              <>
                <Button onClick={() => setRenaming(true)}>Rename</Button>
                <Button look="danger" isBusy={discard.isPending} onClick={() => discard.mutate()}>
                  Delete
                </Button>
              </>
            )}
            <CsvLink url={route.export.$url({ param, query: { format: "csv", timeZone: ZONE.name } })} />
          </>
        )
      }
    >
      <Loaded query={collection}>{(loaded) => <Sheet key={loaded.id} loaded={loaded} />}</Loaded>
      {data && isRenaming && <RenameDialog param={param} name={data.name} onClose={() => setRenaming(false)} />}
    </Page>
  );
}

function RenameDialog({ param, name, onClose }: { param: Param; name: string; onClose(): void }): ReactNode {
  const rename = useMutation({
    mutationFn: (typed: string) => ask(route.$patch({ param, json: { name: typed } })),
    meta: { showsError: true },
    onSuccess: (change) => {
      announce(change);
      onClose();
    },
  });
  return (
    <Dialog title="Rename the collection" onClose={onClose}>
      <Form onSubmit={(entries) => rename.mutate(entries.text("name"))}>
        <Input label="Name" name="name" defaultValue={name} required maxLength={100} dir="auto" />
        <FormFoot request={rename}>Rename</FormFoot>
      </Form>
    </Dialog>
  );
}
