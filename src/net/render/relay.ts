import type { Request, Route } from "playwright-core";
import { hostOf, withoutFragment } from "../../core/url.js";
import { decodeText } from "../../text/extract/decode.js";
import { fetchInTurn } from "../fetch-in-turn.js";
import type { Fetcher } from "../fetcher.js";
import type { Fetched } from "../outcome.js";
import { failed, refused, type Setback } from "../setbacks.js";

/** What can bring text. Pictures, fonts, frames and beacons are not requested, and style sheets seldom. */
const WANTED = new Set(["script", "xhr", "fetch", "stylesheet"]);
const MAX_REQUESTS = 200;

/** Answers a browser's requests through the fetcher, so that each passes the same checks as any other. */
export class Relay {
  /** Requests under way, and all that were made. */
  pending = 0;
  requests = 0;
  /** Why the page cannot be trusted to be complete, if it cannot. */
  setback: Setback | undefined;

  constructor(
    private readonly fetcher: Fetcher,
    private readonly page: Fetched,
    private readonly inScope: (url: string) => boolean,
    private readonly signal: AbortSignal,
  ) {}

  async answer(route: Route): Promise<void> {
    const request = route.request();
    const url = request.url();
    if (request.isNavigationRequest()) {
      // 204 leaves the browser where it is, when a script sends it elsewhere.
      if (withoutFragment(url) !== this.page.url) return route.fulfill({ status: 204 });
      return route.fulfill({
        contentType: "text/html; charset=utf-8",
        body: decodeText(this.page.body, this.page.type),
      });
    }
    // Scripts wait for their style sheets and give up if one fails, but no text depends on what is in it.
    if (request.resourceType() === "stylesheet" && !(await hasChecksum(request)))
      return route.fulfill({ contentType: "text/css", body: "" });
    if (request.method() !== "GET" || !WANTED.has(request.resourceType()) || !this.inScope(url)) return route.abort();
    if (++this.requests > MAX_REQUESTS) {
      this.setback ??= refused("render-too-many-requests", `its scripts make more than ${MAX_REQUESTS} requests`);
      return route.abort();
    }
    this.pending++;
    try {
      const outcome = await fetchInTurn(
        this.fetcher,
        { url, inScope: this.inScope, partOf: this.page.url },
        this.signal,
      );
      if (outcome.kind === "fetched")
        return await route.fulfill({ contentType: outcome.type, body: Buffer.from(outcome.body) });
      if (outcome.kind === "failed" && hostOf(url) === hostOf(this.page.url)) {
        this.setback ??= failed("render-incomplete", `it needs ${url}, but ${outcome.message}`);
      }
      await route.abort();
    } finally {
      this.pending--;
    }
  }
}

/** The browser refuses any but the real file for a link with `integrity`. */
function hasChecksum(request: Request): Promise<boolean> {
  const isIt = `(link) => link.integrity && link.href === ${JSON.stringify(request.url())}`;
  return request
    .frame()
    .evaluate<boolean>(`[...document.querySelectorAll("link")].some(${isIt})`)
    .catch(() => false);
}
