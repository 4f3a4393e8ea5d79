import type { ReactNode } from "react";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Highlighted } from "../../ui/highlighted.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Card } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { momentText } from "../../ui/time.js";

const route = api.stories[":story"].comparison;
type Quotation = Answer<typeof route.$get>["alone"][number] & { start?: number; end?: number };

/** A part with nothing in it gets no card: that no difference was found does not say that there is none. */
export function Comparison({ story, reports: all }: { story: string; reports: number }): ReactNode {
  const comparison = useLive(["comparison", story], () => ask(route.$get({ param: { story } })));
  const csv = (table: string, of: string): ReactNode => (
    <CsvLink url={route.$url({ param: { story } })} table={table} of={of} />
  );
  return (
    <Loaded query={comparison}>
      {({ sources, reports, figures, agreed, alone }) => (
        <>
          {figures.length > 0 && (
            <Card title="Where the figures differ" actions={csv("figures", "the figures")}>
              <ul className="rows">
                {figures.map(({ label, kind, sentences }) => (
                  <li key={`${label} ${sentences[0]?.amount}`}>
                    <h3 className="headline" dir="auto">
                      {[...new Set(sentences.map(({ text, start, end }) => text.slice(start, end)))].join(
                        kind === "rose" ? ", then " : " or ",
                      )}{" "}
                      {label}
                    </h3>
                    <Quotations sentences={sentences} />
                  </li>
                ))}
              </ul>
            </Card>
          )}
          {agreed.length > 0 && (
            <Card title="What the sources agree on" actions={csv("agreed", "what is agreed")}>
              <ul className="rows">
                {agreed.map(({ sentences }) => (
                  <li key={sentences[0]?.text}>
                    <Quotations sentences={sentences.slice(0, 1)} />
                    <details>
                      <summary>
                        {sentences.length} of {sources} sources say so
                      </summary>
                      <div className="folded">
                        <Quotations sentences={sentences.slice(1)} />
                      </div>
                    </details>
                  </li>
                ))}
              </ul>
            </Card>
          )}
          {alone.length > 0 && (
            <Card title="What only one source says" actions={csv("alone", "what one source says")}>
              <Quotations sentences={alone} />
            </Card>
          )}
          {sources > 1 && figures.length === 0 && (
            <p className="muted">No figure was found on which these sources differ.</p>
          )}
          {sources > 1 && reports < all && (
            <p className="muted">
              This compares {reports} of its {count(all, "report")}.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

function Quotations({ sentences }: { sentences: Quotation[] }): ReactNode {
  return (
    <ul className="quotations">
      {sentences.map(({ text, url, source, date, start, end }) => (
        <li key={url}>
          <blockquote dir="auto">
            <Highlighted text={text} highlights={start === undefined || end === undefined ? [] : [{ start, end }]} />
          </blockquote>
          <div className="facts">
            <OutsideLink className="source-link" url={url}>
              {source}
            </OutsideLink>
            <time dateTime={date}>{momentText(date)}</time>
          </div>
        </li>
      ))}
    </ul>
  );
}
