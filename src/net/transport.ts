import { CrosscurrentError } from "../core/errors.js";
import type { Body } from "./body.js";
import type { FetchRequest, NotModified } from "./outcome.js";
import type { Page } from "./page.js";
import type { Redirect } from "./redirects.js";
import type { Setback } from "./setbacks.js";

/** The ways to read a successful response, and what each gives. */
interface Readings {
  /** All of it or nothing. */
  page: Page | NotModified;
  /** The same, of any media type. */
  part: Page | NotModified;
  /** As much as fits. */
  beginning: Body;
}

export type Reading = keyof Readings;

/** One request that robots.txt and its host's gate have let through. It is plain data, and so is its reply. */
export interface Exchange<As extends Reading = Reading> extends Pick<FetchRequest, "task"> {
  url: string;
  headers: Record<string, string>;
  mayBePrivate: boolean;
  readAs: As;
  maxSize: number;
  /** Set if the body is to get a digest: the one that it had before, or empty. */
  knownDigest?: string;
}

export interface Reply<As extends Reading = Reading> {
  answer: Readings[As] | Redirect | Setback;
  /** Unset if the host did not answer. */
  status?: number;
  /** From Retry-After. A span, because the clocks of two machines need not agree. */
  retryIn?: number;
}

/** Makes requests, here or on another machine. It follows no redirect and repeats nothing: that takes a host's gate. */
export interface Transport {
  /** Rejects only on abort, or with an ExchangeLostError. */
  send<As extends Reading>(exchange: Exchange<As>, signal: AbortSignal): Promise<Reply<As>>;
}

/** The request was handed on, and no reply will come. It may never have been made, or be under way still. */
export class ExchangeLostError extends CrosscurrentError {
  constructor() {
    super("exchange-lost", "the worker that had the request is gone");
  }
}
