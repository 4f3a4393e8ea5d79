import "./stories.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { isBareDate } from "../../../../core/days.js";
import { useLive } from "../../api/cache.js";
import { api, ask, type ItemOf } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { addressOf } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, duration } from "../../ui/format.js";
import { Icon } from "../../ui/icon.js";
import { AffairLink, DocumentLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge, Card, Page } from "../../ui/page.js";
import { SaveButton } from "../../ui/save-button.js";
import { Loaded, Pages } from "../../ui/states.js";
import { momentText, Time } from "../../ui/time.js";
import { Comparison } from "./comparison.js";
import { Corrections } from "./corrections.js";
import { StanceButtons } from "./following.js";

const route = api.stories[":story"];
type Report = ItemOf<typeof route.reports.$get>;
type Dated = Pick<Report, "date" | "isDated">;

export function StoryPage({ params: param }: { params: { story: string } }): ReactNode {
  const story = useLive(["story", param.story], () => ask(route.$get({ param })));
  const reports = usePaged(["reports", param.story], (cursor) => ask(route.reports.$get({ param, query: { cursor } })));
  const cameFrom = useHistoryState<{ name: string; href: string } | null>();
  const { data } = story;
  return (
    <Page
      title={data?.title ?? "Story"}
      parent={cameFrom ?? { name: "Stories", href: "/stories" }}
      actions={
        data && (
          <>
            <SaveButton subject={{ story: data.story }} />
            <StanceButtons
              kind="story"
              id={data.story}
              own={data.stance?.through === "story" ? data.stance.is : undefined}
            />
            <Link className="button" href={addressOf("/stories/crossref", { url: data.first.url })}>
              <Icon name="search" />
              Find more reports
            </Link>
          </>
        )
      }
      summary={
        data && (
          <>
            <span>{count(data.sources, "independent source")}</span>
            <span>{count(data.reports, "report")}</span>
            {data.copies > 0 && <span>{count(data.copies, "copy", "copies")}</span>}
            {data.affair && <AffairLink {...data.affair} />}
            {data.stance?.through === "affair" && (
              <span>{data.stance.is === "mute" ? "Muted" : "Followed"} with its affair</span>
            )}
            {data.topics.map((topic) => (
              <Link key={topic} href={addressOf("/", { topic })}>
                {topic}
              </Link>
            ))}
          </>
        )
      }
    >
      <Loaded query={story}>
        {(summary) => (
          <div className="stack">
            {summary.sources > 1 && <Comparison story={summary.story} reports={summary.reports} />}
            <Card
              title="Who reported it when"
              actions={<CsvLink of="the reports" url={route.reports.$url({ param, query: {} })} />}
            >
              <Pages query={reports}>
                {(items) => (
                  <ol className="timeline">
                    {items.map((report) => (
                      <ReportRow key={report.url} report={report} first={summary.first} isAlone={items.length === 1} />
                    ))}
                  </ol>
                )}
              </Pages>
            </Card>
            <Corrections story={summary} reports={reports} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** In seconds. There is none to tell unless both have dates, and either both or neither have a time of day. */
function delayOf(report: Dated, first: Dated): number {
  const [time, since] = [Date.parse(report.date), Date.parse(first.date)];
  return report.isDated && first.isDated && isBareDate(time) === isBareDate(since) ? (time - since) / 1000 : 0;
}

function ReportRow({ report, first, isAlone }: { report: Report; first: Dated; isAlone: boolean }): ReactNode {
  const { url, source, date, isDated, standing, excerpt, copies } = report;
  const delay = delayOf(report, first);
  return (
    <li data-standing={standing}>
      <div className="when">
        <time dateTime={date}>{momentText(date)}</time>
        {delay >= 1 && <span>{duration(delay)} later</span>}
        {!isDated && <span title="The page gives no date of its own">when first seen</span>}
      </div>
      <div className="what savable">
        <div className="chips">
          <OutsideLink className="source-link" url={url}>
            {source}
            <Icon name="external" />
          </OutsideLink>
          {standing === "first" && !isAlone && <Badge tone="accent">Earliest</Badge>}
          {standing === "tied" && <Badge>Tied for earliest</Badge>}
        </div>
        <h3 className="headline">
          <DocumentLink {...report} />
        </h3>
        <p className="excerpt" dir="auto">
          {excerpt}
        </p>
        {copies.length > 0 && (
          <details>
            <summary>{count(copies.length, "copy", "copies")}</summary>
            <ul className="folded">
              {copies.map((copy) => (
                <li key={copy.url} className="facts">
                  <OutsideLink url={copy.url}>{copy.source}</OutsideLink>
                  <Time at={copy.date} />
                  <DocumentLink {...copy} />
                </li>
              ))}
            </ul>
          </details>
        )}
        <SaveButton isInRow subject={{ url }} />
      </div>
    </li>
  );
}
