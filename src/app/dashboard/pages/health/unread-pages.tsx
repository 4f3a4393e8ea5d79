import { type ReactNode, useState } from "react";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, sentence, shortAddress } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Rows } from "../../ui/states.js";
import { Time } from "../../ui/time.js";

/** A source's pages that are lost or being tried again. They are asked for only once the list is opened. */
export function UnreadPages({ id, total }: { id: string; total: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{count(total, "unread page")}</summary>
      {isOpen && <UnreadList id={id} />}
      <CsvLink of="the unread pages" url={api.sources[":id"].unread.$url({ param: { id }, query: {} })} />
    </details>
  );
}

function UnreadList({ id }: { id: string }): ReactNode {
  const pages = usePaged(["unread", id], (cursor) =>
    ask(api.sources[":id"].unread.$get({ param: { id }, query: { cursor, limit: 10 } })),
  );
  return (
    <Rows className="folded" query={pages}>
      {({ url, title, cause, nextTry, hasSummary }) => (
        <li key={url}>
          <OutsideLink url={url}>{title || shortAddress(url)}</OutsideLink>{" "}
          <span className="muted">
            {sentence(cause)} {hasSummary && "Its summary is stored. "}
            {nextTry ? (
              <>
                Next try <Time at={nextTry} />.
              </>
            ) : (
              "Lost."
            )}
          </span>
        </li>
      )}
    </Rows>
  );
}
