import type { InferRequestType } from "hono/client";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import type { BriefStory } from "../../../../briefs/brief.js";
import { collectionBrief } from "../../../queries/collections/collections.js";
import { ask } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { addressOf } from "../../ui/address.js";
import { When } from "../../ui/time.js";
import { ExportButtons } from "../brief/export-buttons.js";
import { StoryCards } from "../brief/story-cards.js";
import { TypedText } from "../brief/typed-text.js";
import { type Collection, type Item, itemRoute, route, useEdited } from "./collection.js";

type ItemEdit = InferRequestType<typeof itemRoute.$patch>["json"];

/** A collection in the brief's editor. Unlike a brief's draft, each change goes to the store. */
export function Sheet({ loaded }: { loaded: Collection }): ReactNode {
  const [collection, change] = useEdited(loaded);
  const { items, note = "" } = collection;
  const canChange = useCanChange();
  const brief = collectionBrief(collection, items);
  const param = { collection: String(collection.id) };
  const itemOf = ({ story }: BriefStory): Item => items.find(({ id }) => String(id) === story) as Item;
  const without = (story: BriefStory): Item[] => items.filter((item) => item !== itemOf(story));
  const replaced = (story: BriefStory, fields: Partial<Item>): Item[] =>
    items.map((item) => (item === itemOf(story) ? { ...item, ...fields } : item));
  const edit = ({ story: item }: BriefStory, shown: Item[], json: ItemEdit): void =>
    change({ items: shown }, () => ask(itemRoute.$patch({ param: { ...param, item }, json })));
  const edits: Omit<ComponentProps<typeof StoryCards>, "stories"> = {
    onMove: (story, to) => edit(story, without(story).toSpliced(to, 0, itemOf(story)), { position: to + 1 }),
    onNote: (story, text) => edit(story, replaced(story, { note: text }), { note: text }),
    onDrop: (story) =>
      change({ items: without(story) }, () => ask(itemRoute.$delete({ param: { ...param, item: story.story } }))),
    onEdit: (story) => {
      const { title, summary } = story;
      const cut = itemOf(story).summary.find(({ text }, at) => text !== summary[at]?.text)?.text;
      edit(story, replaced(story, { title, summary }), cut === undefined ? { title } : { cut });
    },
  };
  return (
    <div className="collection stack">
      <ExportButtons brief={brief} />
      <div className="card">
        {canChange ? (
          <TypedText
            className="introduction"
            label="Introduction"
            placeholder="Add an introduction"
            value={note}
            onDone={(text) => change({ note: text }, () => ask(route.$patch({ param, json: { note: text } })))}
          />
        ) : (
          <p className="introduction" dir="auto">
            {note}
          </p>
        )}
        <h2 className="unseen">Saved items</h2>
        {items.length === 0 && <p className="muted">Nothing is saved in this collection.</p>}
        <StoryCards
          stories={brief.stories}
          {...(canChange ? edits : {})}
          extra={(story) => <ItemFacts collection={collection.id} item={itemOf(story)} />}
        />
      </div>
    </div>
  );
}

function ItemFacts({ collection, item: { id, kind, saved, live } }: { collection: number; item: Item }): ReactNode {
  return (
    <>
      <When what="saved" at={saved} />
      <Link href={`/collections/${collection}/${id}`}>Saved text</Link>
      {live ? (
        <Link href={live.story ? `/stories/${live.story}` : addressOf("/document", { url: live.url })}>
          {live.hasChanged ? `The ${kind} has changed since` : `Open the ${kind}`}
        </Link>
      ) : (
        <span>only this copy is left</span>
      )}
    </>
  );
}
