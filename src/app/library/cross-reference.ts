import { concat, concatMap, defer, EMPTY, type Observable, of } from "rxjs";
import { InputError } from "../../core/errors.js";
import { requireAddress } from "../../core/settings/address.js";
import { withoutCredentials } from "../../core/url.js";
import { isDocument, isProblem, type Outcome, type ProblemOutcome } from "../../corpus/outcome.js";
import { crossrefWork } from "../../crawl/crossref-work.js";
import type { WorkRequest } from "../../crawl/work.js";
import type { Settings } from "../config/settings.js";
import { CrossReference, type CrossrefHit } from "../queries/crossref.js";
import type { Reads } from "../queries/views.js";

const DEFAULT_CROSSREF_PAGES = 100;
const FAILURES_KEPT = 20;

export interface CrossrefOptions {
  /** How many results are ranked. By default 10. */
  limit?: number;
  /** How many pages are fetched at most, the item aside. By default 100. */
  maxPages?: number;
  /** @internal The user forbade leaving the named sites, which a watch in another process must honour too. */
  staysOnSite?: boolean;
}

export interface CrossrefProgress {
  /** The best reports so far, stored or just fetched, best first. */
  results: CrossrefHit[];
  /** Fetched so far, the item aside. */
  pages: number;
  /** The first few pages that could not be fetched, if any. */
  failures?: ProblemOutcome[];
  /** What has just become of a page, a source or a search. */
  outcome?: Outcome;
  /** Set if that page reports the same thing. */
  find?: CrossrefHit;
}

/** Ranks other reports of an item: the stored ones at once, and anew for each page that the crawl brings. */
export function crossReference(
  typed: string,
  { limit, maxPages = DEFAULT_CROSSREF_PAGES }: CrossrefOptions,
  { views, settings }: { views: Reads<"stories">; settings: Settings },
  run: (workRequest: WorkRequest) => Observable<Outcome>,
): Observable<CrossrefProgress> {
  return defer(() => {
    const address = typed.startsWith("file:") || views.corpus.documents.find(typed) ? typed : requireAddress(typed);
    const url = withoutCredentials(address);
    let reference: CrossReference | undefined;
    let refusal: ProblemOutcome | undefined;
    let failures: ProblemOutcome[] | undefined;
    let [results, pages]: [CrossrefHit[], number] = [[], 0];

    const open = (): CrossrefProgress => {
      reference = new CrossReference(views, settings, url);
      results = reference.best(limit);
      return { results, pages };
    };
    const advance = (outcome: Outcome): Observable<CrossrefProgress> => {
      if (!reference && isProblem(outcome) && outcome.where === url) refusal = outcome;
      if (!reference) return refusal ? EMPTY : of(open());
      if (outcome.kind === "failed") failures = [...(failures ?? []), outcome].slice(0, FAILURES_KEPT);
      if (!isDocument(outcome)) return of({ results, pages, failures, outcome });
      const hit = reference.judge(outcome.document);
      results = reference.best(limit);
      return of({ results, pages: ++pages, failures, outcome, find: hit?.isSameEvent ? hit : undefined });
    };
    const isFind = (document: number): boolean => reference?.judge(document)?.isSameEvent ?? false;
    const isStored = (): boolean => url.startsWith("file:") || views.corpus.documents.find(url) !== undefined;

    return concat(
      isStored() ? of(open()) : EMPTY,
      run(crossrefWork({ url: address, maxPages, isFind })).pipe(concatMap(advance)),
      // Only now is the monitor free for whatever the caller tries next.
      defer(() => {
        if (refusal) throw new InputError(refusal.reason, refusal.message);
        // Something else stored the item while this one waited for its host, and the crawl brought nothing.
        return !reference && isStored() ? of(open()) : EMPTY;
      }),
    );
  });
}
