import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, ask } from "../../api/client.js";
import { editableTopics, useConfig } from "../../api/config.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded, ShowMore } from "../../ui/states.js";
import { EvidenceList, WithEvidence } from "./evidence.js";
import { typed } from "./item.js";
import { ItemRow } from "./item-row.js";
import { ListDialog } from "./list-dialog.js";
import { SeedForm } from "./seed-form.js";

const [ITEMS_A_PAGE, MOST_ITEMS] = [50, 1000];

export function ExpandPage(): ReactNode {
  const { parameters } = useView();
  const seeds = parameters.seeds?.split("\n") ?? [];
  const [isKeeping, setKeeping] = useState(false);
  const [shown, setShown] = useState(ITEMS_A_PAGE);
  const config = useConfig().data;
  const expansion = useQuery({
    queryKey: ["expand", seeds],
    queryFn: async ({ signal }) =>
      (await ask(api.expand.$post({ json: { seeds, limit: MOST_ITEMS } }, { init: { signal } }))).items,
    enabled: seeds.length > 0,
    // It is seconds of work, which a glance at another window should not repeat.
    refetchOnWindowFocus: false,
  });
  return (
    <Page
      title="The rest of the list"
      parent={{ name: "Lists", href: "/lists" }}
      summary={summaryOf(expansion.data?.length)}
      actions={
        seeds.length > 0 && (
          <>
            {editableTopics(config).length > 0 && (
              <Button icon="pin" onClick={() => setKeeping(true)}>
                Keep it growing
              </Button>
            )}
            {expansion.data && <CsvLink url={api.expand.csv.$url({ query: { seed: seeds, limit: MOST_ITEMS } })} />}
          </>
        )
      }
    >
      <div className="stack">
        <SeedForm key={parameters.seeds} seeds={seeds} />
        {seeds.length > 0 && (
          <Loaded query={expansion}>
            {(items) => {
              const chosen = items.find(({ item }) => typed(item) === parameters.item) ?? items[0];
              if (!chosen) return <Empty icon="lists" title="The stored pages list nothing else beside these" />;
              return (
                <WithEvidence
                  item={chosen.item}
                  evidence={<EvidenceList item={chosen.item} aliases={chosen.aliases} pages={chosen.evidence} />}
                >
                  <ul className="rows card" aria-label="Items">
                    {items.slice(0, shown).map((ranked) => (
                      <ItemRow key={typed(ranked.item)} ranked={ranked} isChosen={ranked === chosen} />
                    ))}
                  </ul>
                  {items.length > shown && (
                    <>
                      <p className="muted items-shown">
                        The first {shown} of {count(items.length, "item")}
                      </p>
                      <ShowMore onClick={() => setShown(shown + ITEMS_A_PAGE)} />
                    </>
                  )}
                </WithEvidence>
              );
            }}
          </Loaded>
        )}
      </div>
      {config && isKeeping && <ListDialog config={config} seeds={seeds} onClose={() => setKeeping(false)} />}
    </Page>
  );
}

function summaryOf(items: number | undefined): string {
  if (items === undefined) return "From the stored pages";
  return `${items === MOST_ITEMS ? "The best " : ""}${count(items, "item")} from the stored pages`;
}
