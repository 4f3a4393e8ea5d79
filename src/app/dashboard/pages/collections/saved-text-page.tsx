import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ask } from "../../api/client.js";
import { CsvLink } from "../../ui/csv-link.js";
import { shortAddress } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Page } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { momentText, When } from "../../ui/time.js";
import { itemRoute, useCollection } from "./collection.js";

/** An item's reports as they were when it was saved. */
export function SavedTextPage({ params: param }: { params: { collection: string; item: string } }): ReactNode {
  const collection = useCollection(param.collection).data;
  const item = collection?.items.find(({ id }) => String(id) === param.item);
  const reports = useQuery({ queryKey: ["saved text", param], queryFn: () => ask(itemRoute.reports.$get({ param })) });
  return (
    <Page
      title={item?.title ?? "Saved text"}
      parent={{ name: collection?.name ?? "Collection", href: `/collections/${param.collection}` }}
      summary={<When what="As it was when saved," at={item?.saved} />}
      actions={item && <CsvLink url={itemRoute.reports.$url({ param })} />}
    >
      <Loaded query={reports}>
        {({ items }) => (
          <ul className="collection rows card" aria-label="Reports">
            {items.map(({ url, title, source, date, text, isCopy }, at) => (
              <li key={url}>
                <h2 className="headline" dir="auto">
                  {title || shortAddress(url)}
                </h2>
                <div className="facts">
                  <OutsideLink url={url}>{source}</OutsideLink>
                  <span>{momentText(date)}</span>
                  {text === undefined && <span>{isCopy ? "a copy of another report" : "its text was not kept"}</span>}
                </div>
                {text && (
                  <details open={at === 0}>
                    <summary>Text</summary>
                    <p className="saved-text" dir="auto">
                      {text.replace(/\n+/g, "\n\n")}
                    </p>
                  </details>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Page>
  );
}
