import type { ReactNode } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { api, ask } from "../../api/client.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { When } from "../../ui/time.js";
import { UndoButton } from "./undo-button.js";

export function CollectionsPage(): ReactNode {
  const collections = useLive(["collections"], () => ask(api.collections.$get({ query: {} })));
  return (
    <Page
      title="Collections"
      summary="What you have saved, kept for good with its text"
      actions={
        <>
          <UndoButton undoable={collections.data?.undoable} />
          <CsvLink url={api.collections.$url({ query: {} })} />
        </>
      }
    >
      <Loaded query={collections}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon="collections" title="Nothing is saved yet">
              <p>
                Press the bookmark on a story or a document, in the <Link href="/">inbox</Link> or in a{" "}
                <Link href="/search">search</Link>.
              </p>
            </Empty>
          ) : (
            <ul className="rows card" aria-label="Collections">
              {items.map(({ id, name, note, items: size, updated }) => (
                <li key={id}>
                  <h2 className="headline">
                    <Link href={`/collections/${id}`} dir="auto">
                      {name}
                    </Link>
                  </h2>
                  <div className="facts">
                    <span>{count(size, "item")}</span>
                    <When what="changed" at={updated} />
                  </div>
                  {note && (
                    <p className="excerpt" dir="auto">
                      {note}
                    </p>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Page>
  );
}
