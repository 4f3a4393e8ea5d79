import "./document.css";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { addressOf, useView } from "../../ui/address.js";
import { hostOf, shortAddress } from "../../ui/format.js";
import { DocumentLink, LabelLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Callout, Card, Page } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { momentText } from "../../ui/time.js";
import { VerdictButtons } from "../../ui/verdict-buttons.js";

type Stored = Answer<typeof api.document.$get>;

export function DocumentPage(): ReactNode {
  const { url = "" } = useView().parameters;
  const stored = useLive(["document", url], () => ask(api.document.$get({ query: { url } })));
  const { data } = stored;
  return (
    <Page
      title={data ? data.title || shortAddress(url) : "Document"}
      summary={
        data && (
          <>
            <OutsideLink url={data.url}>{hostOf(data.url) || data.url}</OutsideLink>
            <span>{data.published ? momentText(data.published) : `seen ${momentText(data.date)}`}</span>
          </>
        )
      }
    >
      <Loaded query={stored}>
        {(document) => (
          <div className="reader with-aside">
            <article className="card stack">
              {document.isSummary && (
                <Callout tone="warn">The page could not be read, so this is its feed’s summary.</Callout>
              )}
              <div className="prose" lang={document.language} dir="auto">
                {document.text.replace(/\n+/g, "\n\n") || "This document has no text."}
              </div>
            </article>
            <About document={document} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function About({ document: { url, story, copyOf, labels, matches } }: { document: Stored }): ReactNode {
  const judge = useMutation({
    mutationFn: (mark: { topic: string; verdict?: Verdict }) => ask(api.feedback.$post({ json: { url, ...mark } })),
  });
  return (
    <div className="stack">
      {matches.length > 0 && (
        <Card title="Why it matched">
          {matches.map(({ topic, reason, verdict }) => (
            <div key={topic} className="reason">
              <p>{reason}</p>
              <VerdictButtons
                topic={topic}
                verdict={verdict}
                onChange={(changed) => judge.mutate({ topic, verdict: changed })}
              />
            </div>
          ))}
        </Card>
      )}
      {labels.length > 0 && (
        <Card title="Subjects">
          <div className="chips">
            {labels.map((label) => (
              <LabelLink key={label} label={label} />
            ))}
          </div>
        </Card>
      )}
      <Card title="Go on to">
        <ul className="onward">
          <li>
            <OutsideLink url={url}>The original page</OutsideLink>
          </li>
          {story && (
            <li>
              <Link href={`/stories/${story}`}>Its story</Link>
            </li>
          )}
          {copyOf && (
            <li>
              <DocumentLink url={copyOf} title="The text that it copies" />
            </li>
          )}
          <li>
            <Link href={addressOf("/stories/crossref", { url })}>Other reports</Link>
          </li>
          <li>
            <Link href={addressOf("/edits/page", { url })}>Its versions</Link>
          </li>
        </ul>
      </Card>
    </div>
  );
}
