import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Config, editableTopics, type Topic } from "../../api/config.js";
import { addressOf, useView } from "../../ui/address.js";
import { number, shortAddress } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge, Card } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { FeedRow } from "./feed-row.js";
import { urlOf } from "./page-entry.js";
import { TopicDialog } from "./topic-dialog.js";

const ADDRESSES_SHOWN = 6;

export function Topics({ config }: { config: Config }): ReactNode {
  const view = useView();
  const { add, edit } = view.parameters;
  const editable = editableTopics(config);
  const topics = Object.entries(config.topics);
  const close = (): void => view.replace({ add: undefined, edit: undefined });
  return (
    <>
      {topics.length === 0 && (
        <Empty icon="settings" title="No topics yet">
          <p>A topic is a few words, and the sites or feeds where the search for them begins.</p>
        </Empty>
      )}
      {topics.map(([name, topic]) => (
        <Card
          key={name}
          title={name}
          actions={
            editable.includes(name) ? (
              <Link className="button" href={view.with({ edit: name })}>
                Edit
              </Link>
            ) : (
              config.path && <Badge>From the command line</Badge>
            )
          }
        >
          <TopicSummary name={name} topic={topic} />
        </Card>
      ))}
      {config.path && (edit ?? add) && <TopicDialog key={edit} config={config} name={edit} onClose={close} />}
    </>
  );
}

function TopicSummary({ name, topic }: { name: string; topic: Topic }): ReactNode {
  const lists = Object.keys(topic.lists ?? {});
  return (
    <dl className="summary">
      {topic.query && (
        <>
          <dt>About</dt>
          <dd dir="auto">{topic.query}</dd>
        </>
      )}
      <Addresses title="Examples" urls={topic.examples} link={(url) => <OutsideLink url={url} />} />
      <Addresses title="Sources" urls={topic.sources} link={(url) => <OutsideLink url={url} />} />
      <Addresses
        title="Pages"
        urls={topic.pages?.map(urlOf)}
        link={(url) => <Link href={addressOf("/edits/page", { url })}>{shortAddress(url)}</Link>}
      />
      {lists.length > 0 && (
        <>
          <dt>Lists</dt>
          <dd className="chips">
            {lists.map((list) => (
              <Link key={list} className="chip" href={addressOf("/lists/items", { topic: name, list })}>
                {list}
              </Link>
            ))}
          </dd>
        </>
      )}
      <dt>News</dt>
      <dd>
        <Link href={addressOf("/brief", { topic: name })}>Make a brief</Link>
      </dd>
      <FeedRow section="topics" name={name} />
    </dl>
  );
}

interface AddressesProps {
  title: string;
  urls?: string[];
  link(url: string): ReactNode;
}

function Addresses({ title, urls = [], link }: AddressesProps): ReactNode {
  if (urls.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      <dd>
        <ul>
          {urls.slice(0, ADDRESSES_SHOWN).map((url) => (
            <li key={url}>{link(url)}</li>
          ))}
          {urls.length > ADDRESSES_SHOWN && <li className="muted">and {number(urls.length - ADDRESSES_SHOWN)} more</li>}
        </ul>
      </dd>
    </>
  );
}
