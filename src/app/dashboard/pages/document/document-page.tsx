import "./document.css";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Verdict } from "../../../../stages/relevance/feedback.js";
import { useLive } from "../../api/cache.js";
import { type Answer, api, ask } from "../../api/client.js";
import { addressOf, useView } from "../../ui/address.js";
import { hostOf, shortAddress } from "../../ui/format.js";
import { Grounds } from "../../ui/grounds.js";
import { DocumentLink, LabelLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Callout, Card, Page } from "../../ui/page.js";
import { SaveButton } from "../../ui/save-button.js";
import { Loaded } from "../../ui/states.js";
import { momentText } from "../../ui/time.js";

type Stored = Answer<typeof api.document.$get>;

export function DocumentPage(): ReactNode {
  const { url = "" } = useView().parameters;
  const stored = useLive(["document", url], () => ask(api.document.$get({ query: { url } })));
  const { data } = stored;
  return (
    <Page
      title={data ? data.title || shortAddress(url) : "Document"}
      actions={data && <SaveButton subject={{ url: data.url }} />}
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

function About({ document: { url, story, copyOf, labels, matches, misses } }: { document: Stored }): ReactNode {
  return (
    <div className="stack">
      <Judgements title="Why it matched" judgements={matches} />
      <Judgements title="Passed over" judgements={misses} />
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

function Judgements({ title, judgements }: { title: string; judgements: Stored["matches"] }): ReactNode {
  const judge = useMutation({
    mutationFn: (mark: { url: string; topic: string; verdict?: Verdict }) => ask(api.feedback.$post({ json: mark })),
  });
  return (
    judgements.length > 0 && (
      <Card title={title}>
        <div className="stack">
          {judgements.map(({ url, topic, verdict, passage, reason }) => (
            <Grounds
              key={topic}
              {...{ topic, verdict, passage }}
              onVerdict={(changed) => judge.mutate({ url, topic, verdict: changed })}
            >
              {reason}
            </Grounds>
          ))}
        </div>
      </Card>
    )
  );
}
