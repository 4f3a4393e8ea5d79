import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { announce, type CollectionChange } from "../../api/collections.js";
import { ZONE } from "../../ui/time.js";

export const route = api.collections[":collection"];
export const itemRoute = route.items[":item"];

export type Collection = Answer<typeof route.$get>;
export type Item = Collection["items"][number];

export function useCollection(collection: string): UseQueryResult<Collection> {
  return useLive(["collection", collection], () =>
    ask(route.$get({ param: { collection }, query: { timeZone: ZONE.name } })),
  );
}

type Send = () => Promise<CollectionChange>;

/** The collection with the changes that are still on their way, so that an export straight after one has it. */
export function useEdited(loaded: Collection): [Collection, change: (edits: Partial<Collection>, send: Send) => void] {
  const stored = useCollection(String(loaded.id)).data ?? loaded;
  const [pending, setPending] = useState<Collection>();
  const sending = useMutation({
    mutationFn: ({ send }: { edited: Collection; send: Send }) => send(),
    // Changes of one scope are sent in their order.
    scope: { id: `collection ${loaded.id}` },
    onSuccess: announce,
    onSettled: (_change, _error, { edited }) => setPending((latest) => (latest === edited ? undefined : latest)),
  });
  const change = (edits: Partial<Collection>, send: Send): void => {
    const edited = { ...(pending ?? stored), ...edits };
    setPending(edited);
    sending.mutate({ edited, send });
  };
  return [pending ?? stored, change];
}
