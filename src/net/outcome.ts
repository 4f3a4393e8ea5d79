import type { Analysis, AnalysisTask } from "../text/analyse.js";

/** What makes a request conditional. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  /** Of the type and body, for servers that send the same again whatever they are asked. Only where a request wants it. */
  digest?: string;
  /** The address that gave them, where a redirect led to it. */
  from?: string;
}

export interface FetchRequest {
  url: string;
  validators?: Validators;
  /** The validators get a digest, and a body that has theirs is "not modified". */
  wantsDigest?: boolean;
  /** What is to be made of the page. A remote worker does that where it fetches, and sends no body. */
  task?: Omit<AnalysisTask, "content">;
  /** Asked of each redirect's target; false refuses it as out of scope. */
  inScope?: (url: string) => boolean;
  /** Takes the place of `fetch.maxBodySize`. */
  maxSize?: number;
  /** A browser will run the page, so it is not taken for one that only forwards. */
  isRendered?: boolean;
  /** A call to a service that the user runs and has configured. It is no crawling, so its robots.txt is not asked. */
  isApi?: boolean;
  /** The page whose script asks for this. It may be of any type, and is trusted only as far as that page's origin. */
  partOf?: string;
}

export interface Fetched {
  kind: "fetched";
  /** Where the redirects ended. */
  url: string;
  /** The addresses that redirected, the requested one first. */
  redirects: string[];
  /** Where the last forwarding page on the way pointed. */
  forwardedTo?: string;
  /** The Content-Type header, or empty. */
  type: string;
  body: Uint8Array;
  /** Set if the request's task is done already. The body is then empty. */
  analysis?: Analysis;
  validators: Validators;
  /** How long Cache-Control says that it stays as it is. */
  freshFor?: number;
  /** The X-Robots-Tag header asks that the links not be followed. */
  nofollow: boolean;
  /** The Server-Timing header, in which SearXNG names the engines that answered. */
  serverTiming?: string;
}

export interface NotModified {
  kind: "not-modified";
  /** Set if the same body came again, perhaps under new ones. */
  validators?: Validators;
}

/** The request was not made, because its host must wait. Ask again when the gate opens; this is no failure. */
export interface Deferred {
  kind: "deferred";
  until: number;
}

/** It may work later: back off and try again. */
export interface Failed {
  kind: "failed";
  /** A stable code from a small set, fit for a counter. */
  reason: string;
  message: string;
  status?: number;
  /** From Retry-After. */
  retryAt?: number;
  /** Nothing came back from the host, so the fault may lie with our own network. */
  isUnanswered?: boolean;
}

/** Asking again would give the same: a rule of ours or of the site forbids it, or the page is not there. */
export interface Refused {
  kind: "refused";
  reason: string;
  message: string;
  status?: number;
}

/** Classed by what the caller should do next. */
export type FetchOutcome = Fetched | NotModified | Deferred | Failed | Refused;
