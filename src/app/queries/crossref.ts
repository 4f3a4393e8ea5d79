import { InputError } from "../../core/errors.js";
import { siteOf } from "../../core/url.js";
import type { FullRevision } from "../../corpus/corpus.js";
import { type Citation, cite, placedRevision } from "../../stages/stories/citation.js";
import { likeness } from "../../stages/stories/likeness.js";
import { type Profile, profileOf } from "../../stages/stories/profile.js";
import { type RankedReport, rankReports, scoreOf } from "../../stages/stories/rank-reports.js";
import { type SharedTerms, sharedTerms } from "../../stages/stories/shared-terms.js";
import type { Settings } from "../config/settings.js";
import type { Reads } from "./views.js";

export const DEFAULT_CROSSREF_LIMIT = 10;
const COPIES_LISTED = 1000;
/** A whole ranking has room for this many beside the reports of the story. Further down is chance likeness. */
const BEYOND_THE_STORY = 500;
export const CROSSREF_KINDS = ["same-event", "related"] as const;

export interface CrossrefHit extends Citation, SharedTerms {
  /** The address that was asked about. */
  query: string;
  /** From 0 to 1, by words, names, phrases and time. */
  score: number;
  story: string;
  /** It is in the query's story, or is as like the query as `stories.threshold` asks. If not, it is merely related. */
  isSameEvent: boolean;
  /** It has the query's own text, so it confirms nothing. */
  isCopy: boolean;
  /** The query is a copy of it. */
  isOriginal: boolean;
  /** It comes from the query's own source, so it confirms nothing either. */
  isSameSource: boolean;
  /** Other addresses with this result's text. */
  copies: string[];
}

/** The paper's cross-reference query: who else reports what one stored document does. */
export class CrossReference {
  readonly #item: FullRevision;
  readonly #profile: Profile;

  /** Throws an `InputError` if there is nothing at `url` to compare. */
  constructor(
    private readonly views: Reads<"stories">,
    private readonly settings: Settings,
    private readonly url: string,
  ) {
    const stored = views.corpus.documents.find(url);
    if (!stored) {
      const remedy = url.startsWith("file:") ? "ingest it first" : "cross-reference it online to fetch it";
      throw new InputError("not-stored", `it is not in the store; ${remedy}`);
    }
    this.#item = views.corpus.current(stored);
    if (this.#item.terms.length === 0) throw new InputError("no-text", "it has no text to compare");
    const placed = views.stories.profileOf(stored.id);
    this.#profile = placed?.revision === stored.revision ? placed : profileOf(this.#item);
  }

  /** The one that the address led to. */
  get document(): { url: string; title: string } {
    return { url: this.#item.url, title: this.#item.title };
  }

  /** Best first, without the document itself. */
  best(limit = DEFAULT_CROSSREF_LIMIT): CrossrefHit[] {
    const ranked = rankReports(this.views.stories, this.#item.document, this.#profile, limit);
    return ranked.flatMap((report) => this.#hit(report) ?? []);
  }

  /** A stretch of the whole ranking, or of one kind of result in it, and how many there are in all. */
  page({ only, offset, limit }: { only?: (typeof CROSSREF_KINDS)[number]; offset: number; limit: number }): {
    hits: CrossrefHit[];
    total: number;
  } {
    const { stories } = this.views;
    const own = stories.timelines.memberOf(this.#item.document);
    const reports = (own && stories.get(own.story)?.reports) ?? 0;
    const ranked = rankReports(stories, this.#item.document, this.#profile, reports + BEYOND_THE_STORY).filter(
      (report) => only === undefined || this.#isSameEvent(report) === (only === "same-event"),
    );
    return {
      hits: ranked.slice(offset, offset + limit).flatMap((report) => this.#hit(report) ?? []),
      total: ranked.length,
    };
  }

  /** One other document as a result, however little it shares. */
  judge(document: number): CrossrefHit | undefined {
    const { stories } = this.views;
    const [member, profile] = [stories.timelines.memberOf(document), stories.profileOf(document)];
    if (!member || !profile || document === this.#item.document) return undefined;
    return this.#hit({ member, likeness: likeness(this.#profile, profile) });
  }

  #isSameEvent(report: RankedReport): boolean {
    const own = this.views.stories.timelines.memberOf(this.#item.document);
    return report.member.story === own?.story || report.likeness > this.settings.stories.threshold;
  }

  #hit(report: RankedReport): CrossrefHit | undefined {
    const { member } = report;
    const { stories } = this.views;
    const { index, documents } = this.views.corpus;
    const [citation, revision] = [cite(this.views, member), placedRevision(this.views, member)];
    if (!citation || !revision) return undefined;
    const own = stories.timelines.memberOf(this.#item.document);
    const copies = stories.timelines
      .withText(member.text, COPIES_LISTED + 1)
      .filter(({ document }) => document !== member.document && document !== own?.document);
    return {
      query: this.url,
      ...citation,
      score: scoreOf(report, own),
      ...sharedTerms(this.#item.terms, index.termsOf(revision.revision)),
      story: String(member.story),
      isSameEvent: this.#isSameEvent(report),
      isCopy: member.text === own?.text,
      isOriginal: member.text === own?.text && stories.originalOf(member.document) === undefined,
      isSameSource: member.source === siteOf(this.#item.url),
      copies: copies.flatMap(({ document }) => documents.get(document)?.url ?? []),
    };
  }
}
