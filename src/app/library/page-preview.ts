import { CrosscurrentError, InputError, messageOf } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import { siteOf } from "../../core/url.js";
import { withDeadline } from "../../net/abortable.js";
import { fetchInTurn } from "../../net/fetch-in-turn.js";
import { Fetcher } from "../../net/fetcher.js";
import { Renderer } from "../../net/render/renderer.js";
import type { Trial } from "../../stages/edits/conditions/try-options.js";
import type { RawDocument } from "../../text/document.js";
import { decodeText } from "../../text/extract/decode.js";
import type { Focus } from "../../text/extract/focus.js";
import { withImports } from "../../text/preview/inert-css.js";
import type { Choices, PreviewNode, StyleSource } from "../../text/preview/picture.js";
import type { WorkerPool } from "../../workers/worker-pool.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Writer } from "./writer.js";

/** The sheets wait their turns at their hosts, like any request, while somebody is waiting for them. */
const STYLES = { most: 40, size: 3_000_000, time: 30 * SECOND };

export interface PreviewStyles {
  /** In the page's order. They load nothing. */
  sheets: { css: string; media?: string }[];
  /** How many could not be had. */
  missing: number;
}

interface Way {
  fetcher: Fetcher;
  inScope(url: string): boolean;
}

/** A page as it was fetched once, to try options on. Nothing of it is stored. */
export class PagePreview {
  private constructor(
    private readonly writer: Writer,
    private readonly pool: WorkerPool,
    private readonly url: string,
    private readonly raw: RawDocument,
    private readonly isRendered: boolean,
    private readonly styleSources: StyleSource[],
  ) {}

  /** Fetches it under the rules of a page that the config names. */
  static async open(
    writer: Writer,
    url: string,
    render: boolean,
    signal: AbortSignal,
  ): Promise<{ preview: PagePreview; nodes: PreviewNode[] }> {
    const { pool, env } = writer;
    const { settings } = writer.current;
    if (!pool) throw new CrosscurrentError("store-in-use", "only the monitor that holds the store can preview a page");
    const page = await withFetcher(writer, url, async ({ fetcher, inScope }) => {
      const limit = 2 * settings.fetch.timeout;
      const answer = await withDeadline(limit, signal, (late) =>
        fetchInTurn(fetcher, { url, inScope, isRendered: render }, late),
      ).catch((error) => {
        throw signal.aborted ? error : unreadable("its site has asked for a pause, or does not answer");
      });
      if (answer.kind !== "fetched" || !render) return answer;
      return new Renderer({ fetcher, settings: settings.fetch, browser: settings.edits.browser, env }).render(
        answer,
        inScope,
        signal,
      );
    });
    if (page.kind !== "fetched") throw unreadable("message" in page ? page.message : "its server sent nothing");
    const raw = { url: page.url, type: page.type, body: page.body };
    const { nodes, styles } = await pool.run("drawPage", raw).catch((error) => {
      throw unreadable(messageOf(error));
    });
    return { preview: new PagePreview(writer, pool, url, raw, render, styles), nodes };
  }

  /** Roughly what it holds in memory, in bytes. */
  get size(): number {
    return 2 * this.raw.body.length + 1;
  }

  async styles(signal: AbortSignal): Promise<PreviewStyles> {
    const asked = new Set<string>();
    const deadline = Date.now() + STYLES.time;
    let missing = 0;
    const sheets = await withFetcher(this.writer, this.url, ({ fetcher, inScope }) => {
      const load = async ({ css = "", url, media }: StyleSource): Promise<PreviewStyles["sheets"]> => {
        if (url === undefined) return [{ css, media }];
        if (asked.has(url)) return [];
        const request = { url, inScope, partOf: this.raw.url, maxSize: STYLES.size };
        const isWanted = asked.add(url).size <= STYLES.most && inScope(url);
        const left = Math.max(0, deadline - Date.now());
        const answer = isWanted
          ? await withDeadline(left, signal, (late) => fetchInTurn(fetcher, request, late)).catch(() => undefined)
          : undefined;
        if (answer?.kind === "fetched")
          return loadAll(withImports({ css: decodeText(answer.body, answer.type), media }, answer.url));
        missing++;
        return [];
      };
      const loadAll = async (sources: StyleSource[]): Promise<PreviewStyles["sheets"]> =>
        (await Promise.all(sources.map(load))).flat();
      return loadAll(this.styleSources);
    });
    return { sheets, missing };
  }

  choicesAt(node: number): Promise<Choices | undefined> {
    return this.pool.run("choicesAt", this.raw, node);
  }

  read({ when, ...rules }: Omit<Focus, "render"> & { when: string[] }): Promise<Trial> {
    const { documents } = this.writer.current.settings;
    return this.pool.run("tryOptions", this.raw, { ...rules, render: this.isRendered }, when, documents);
  }
}

/** To ask for a preview is to name its address. What the page points to is trusted no more than in a visit. */
async function withFetcher<T>(writer: Writer, url: string, work: (way: Way) => Promise<T>): Promise<T> {
  const { database, env } = writer;
  const { settings } = writer.current;
  const named = [...namedAddresses(settings).pages, url];
  const sites = new Set(named.map(siteOf));
  const fetcher = new Fetcher({ settings: settings.fetch, database, clock: Date.now, env });
  for (const address of named) fetcher.trust(address);
  try {
    return await work({ fetcher, inScope: (target) => settings.fetch.scope === "web" || sites.has(siteOf(target)) });
  } finally {
    await fetcher.close();
  }
}

function unreadable(cause: string): InputError {
  return new InputError("no-preview", `the page cannot be shown: ${cause}`);
}
