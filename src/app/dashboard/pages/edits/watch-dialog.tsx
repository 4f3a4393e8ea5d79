import type { ReactNode } from "react";
import { ApiError } from "../../api/client.js";
import { type Config, editableTopics, writeTopic } from "../../api/config.js";
import { plainWords } from "../../ui/field-fault.js";
import { type Entries, filledIn, Input, Select } from "../../ui/form.js";
import { shortAddress } from "../../ui/format.js";
import { EditDialog, useOpened } from "../settings/edit-dialog.js";
import { isAt, type PageEntry, type PageOptions } from "../settings/page-entry.js";
import { PageFields } from "./page-fields.js";

interface Named {
  topic: string;
  page: PageOptions;
}

/** Where the config file names a page, if it does. Of several places, the first with options is the one that counts. */
export function namedPage(config: Config, url: string): Named | undefined {
  const places = editableTopics(config).flatMap((topic) => {
    const page = pageIn(config, topic, url);
    return page ? [{ topic, page }] : [];
  });
  return places.find(({ page }) => hasOptions(page)) ?? places[0];
}

interface WatchDialogProps {
  config: Config;
  url?: string;
  onClose(): void;
}

export function WatchDialog({ config, url = "", onClose }: WatchDialogProps): ReactNode {
  const named = useOpened(namedPage(config, url));
  const given = named?.page;
  const topic = named?.topic ?? "";
  return (
    <EditDialog
      title={named ? "How this page is watched" : "Watch a page"}
      opened={given}
      find={(latest) => named && pageIn(latest, topic, url)}
      read={pageFrom}
      save={(page, latest, entries) =>
        named ? change(latest, topic, url, page) : add(latest, entries.text("topic"), page)
      }
      removal={{
        question: `Stop watching ${shortAddress(url)}?`,
        consequence: `It is taken out of the topic “${topic}”, with its options. Its versions stay in the store.`,
        remove: (latest) => writePage(latest, topic, url, undefined),
      }}
      onClose={onClose}
    >
      <Input
        label="Address"
        name="url"
        placeholder="https://maker.example/pricing"
        defaultValue={given?.url ?? url}
        required
      />
      <div className="field-pair">
        {!named && <Select label="Topic" name="topic" options={editableTopics(config).map((one) => [one, one])} />}
        <Input
          label="Check every"
          hint="Such as 15m or 1d. Left empty, it adapts."
          name="every"
          defaultValue={given?.every}
        />
      </div>
      <PageFields given={given} />
    </EditDialog>
  );
}

/** A page that the topic has already keeps its options, and gains those that were typed. */
function add(config: Config, topic: string, page: PageOptions): Promise<Config> {
  const other = namedPage(config, page.url);
  if (other && other.topic !== topic && hasOptions(other.page) && hasOptions(page)) {
    throw taken(`this page has options already, under the topic “${other.topic}”. Choose that topic to add to them`);
  }
  const former = pageIn(config, topic, page.url);
  const both = (key: "select" | "exclude" | "ignore" | "when"): string[] => [
    ...new Set([...(former?.[key] ?? []), ...(page[key] ?? [])]),
  ];
  const lists = filledIn({
    select: both("select"),
    exclude: both("exclude"),
    ignore: both("ignore"),
    when: both("when"),
  });
  return writePage(config, topic, page.url, { ...former, ...page, ...lists, url: former?.url ?? page.url });
}

function change(config: Config, topic: string, url: string, page: PageOptions): Promise<Config> {
  if (!isAt(page, url) && pageIn(config, topic, page.url)) throw taken("this topic watches that page already");
  return writePage(config, topic, url, page);
}

/** Puts `page` in the place of the one at `url`, or at the end. Without `page`, that one is removed. */
function writePage(config: Config, name: string, url: string, page: PageOptions | undefined): Promise<Config> {
  const topic = config.topics[name];
  if (!topic) throw new ApiError(404, `the topic “${name}” was removed meanwhile`, "not-found", "topic");
  const { pages = [] } = topic;
  const found = pages.findIndex((one) => isAt(one, url));
  const index = found < 0 ? pages.length : found;
  const written: PageEntry[] = page ? [hasOptions(page) ? page : page.url] : [];
  return writeTopic(name, { ...topic, pages: pages.toSpliced(index, 1, ...written) }, config.version).catch((error) => {
    // An entry without options is its address.
    const isAddress = error instanceof ApiError && error.field === `pages.${index}`;
    throw isAddress ? new ApiError(error.status, plainWords(error), error.code, "url") : error;
  });
}

function pageIn(config: Config, topic: string, url: string): PageOptions | undefined {
  const page = config.topics[topic]?.pages?.find((one) => isAt(one, url));
  return typeof page === "string" ? { url: page } : page;
}

function pageFrom(entries: Entries): PageOptions {
  return filledIn({
    url: entries.text("url"),
    select: entries.list("select"),
    exclude: entries.list("exclude"),
    ignore: entries.list("ignore"),
    when: entries.list("when"),
    render: entries.text("render") !== "",
    every: entries.text("every"),
  });
}

function hasOptions({ url: _, ...options }: PageOptions): boolean {
  return Object.keys(filledIn(options)).length > 0;
}

function taken(message: string): ApiError {
  return new ApiError(409, message, "taken", "url");
}
