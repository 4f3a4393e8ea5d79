import { sentence } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { refreshLive } from "./cache.js";
import { type Answer, api, ask } from "./client.js";

export type CollectionChange = Answer<typeof api.collections.items.$post>;

/** Says what was done, with the offer to take it back. */
export function announce({ description, change }: CollectionChange): void {
  notify(description, "good", change === undefined ? undefined : (): void => void undoChange(change));
}

export async function undoChange(change: number): Promise<void> {
  try {
    announce(await ask(api.collections.changes[":change"].$delete({ param: { change: String(change) } })));
  } catch (error) {
    notify(sentence((error as Error).message), "bad");
  }
  await refreshLive();
}
