import { CookieJar } from "tough-cookie";
import { conditionalHeaders } from "./headers.js";
import type { Fetched, FetchRequest, Refused, Validators } from "./outcome.js";
import type { Page } from "./page.js";
import type { Redirect } from "./redirects.js";
import { refused } from "./setbacks.js";

/** One fetch on its way through redirects and forwarding pages. The cookies that they set last no longer than it. */
export class RedirectChain {
  /** The addresses that have sent us on, and the cookies that each was asked with. */
  readonly #trail: { url: string; cookie: string }[] = [];
  #jar: CookieJar | undefined;
  #forwardedTo: string | undefined;

  constructor(
    /** The address to ask next. */
    public url: URL,
    private readonly request: FetchRequest,
    private readonly maxRedirects: number,
  ) {}

  get isAtStart(): boolean {
    return this.#trail.length === 0;
  }

  /** Validators go only to the address that gave them: another file would answer "not modified" by its own date. */
  get #validators(): Validators | undefined {
    const { validators } = this.request;
    return (validators?.from ?? this.#trail[0]?.url ?? this.url.href) === this.url.href ? validators : undefined;
  }

  get headers(): Record<string, string> {
    const cookie = this.#cookie;
    return { ...conditionalHeaders(this.#validators), ...(cookie && { cookie }) };
  }

  get knownDigest(): string | undefined {
    return this.request.wantsDigest ? (this.#validators?.digest ?? "") : undefined;
  }

  get #cookie(): string {
    return this.#jar?.getCookieStringSync(this.url.href) ?? "";
  }

  /** Moves on to a redirect's target, or says why not. */
  follow({ target, cookies = [], isForwarding }: Redirect): Refused | undefined {
    this.#trail.push({ url: this.url.href, cookie: this.#cookie });
    for (const cookie of cookies) {
      this.#jar ??= new CookieJar();
      this.#jar.setCookieSync(cookie, this.url.href, { ignoreError: true });
    }
    this.url = new URL(target);
    if (isForwarding) this.#forwardedTo = target;

    // Coming back with a new cookie is no loop.
    if (this.#trail.some(({ url, cookie }) => url === target && cookie === this.#cookie))
      return refused("redirect-loop", `the redirects lead back to ${target}`);
    if (this.#trail.length > this.maxRedirects)
      return refused("too-many-redirects", `more than ${this.maxRedirects} redirects`);
    if (this.request.inScope?.(target) === false)
      return refused("out-of-scope", `it redirects to ${target}, which is out of scope`);
    return undefined;
  }

  /** The page at which the chain has ended, with the way there. */
  arrive({ forwarding: _, ...page }: Page): Fetched {
    const { href } = this.url;
    const trail = this.#trail.map(({ url }) => url);
    // A detour that came back, such as to a page that sets a cookie, is not an address of this page.
    const redirects = trail.includes(href) ? trail.slice(0, trail.indexOf(href)) : trail;
    if (redirects.length === 0) return { ...page, url: href, redirects };
    const validators = { ...page.validators, from: href };
    return { ...page, url: href, redirects, validators, forwardedTo: this.#forwardedTo };
  }
}
