import { withoutCredentials } from "../../core/url.js";
import { addressKey } from "../../corpus/document-store.js";
import type { RawDocument } from "../../text/document.js";
import type { Focus } from "../../text/extract/focus.js";
import type { StageDeps } from "../stage.js";

export interface NamedPage {
  url: string;
  /** As the config has it, with any credentials. */
  address: string;
  topics: string[];
  focus?: Focus;
  every?: number;
  /** The conditions of all its topics. */
  when: string[];
}

/** The topics' `pages`. Where several topics name one page, the first that gives options decides them. */
export class NamedPages {
  readonly #pages = new Map<string, NamedPage>();

  constructor({ topics }: StageDeps["settings"]) {
    for (const [topic, { pages }] of Object.entries(topics)) {
      for (const entry of pages) {
        const address = typeof entry === "string" ? entry : entry.url;
        const url = withoutCredentials(address);
        const page = this.get(url) ?? { url, address, topics: [], when: [] };
        this.#pages.set(addressKey(url), page);
        if (!page.topics.includes(topic)) page.topics.push(topic);
        if (typeof entry === "string") continue;
        const { select, exclude, ignore, render, every, when } = entry;
        page.every ??= every;
        page.when.push(...when);
        if (render || select.length + exclude.length + ignore.length > 0)
          page.focus ??= { select, exclude, ignore, render };
      }
    }
  }

  all(): NamedPage[] {
    return [...this.#pages.values()];
  }

  get(url: string): NamedPage | undefined {
    return this.#pages.size === 0 ? undefined : this.#pages.get(addressKey(url));
  }

  /** An ingested document, to be read with its page's selectors and patterns. */
  focused(raw: RawDocument): RawDocument {
    const focus = this.get(raw.url)?.focus;
    return focus ? { ...raw, focus } : raw;
  }
}
