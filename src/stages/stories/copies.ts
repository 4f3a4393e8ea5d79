import { DAY } from "../../core/time.js";
import { siteOf } from "../../core/url.js";
import type { FullRevision } from "../../corpus/corpus.js";
import { creditsIn, makerAmong } from "../../text/credits.js";
import { isPhrase, type WeightedTerm } from "../../text/terms/term.js";
import { dot } from "../vector.js";
import type { Profile } from "./profile.js";
import type { StoryPlace } from "./story.js";
import type { StoryTables } from "./view.js";
import { sharedWording } from "./wording.js";

/** A copy shares nearly all clues, so it is among the first candidates. Wording is compared only from this cosine up. */
const SUSPECTS = { most: 3, cosine: 0.5 };
/** Wire copy is trimmed and edited within days. After that, such likeness is a form that was filled in anew. */
const COPY = { share: 0.6, within: 3 * DAY, laterShare: 0.9 };
/** A longer text that comes twice is an article under a new headline. */
const LONGEST_BOILERPLATE = 200;

/** The earliest copies tell whose text it is. */
const CREDITS_READ = 8;

/** The document whose wording this one has, word for word or nearly. */
export function findRepeated(
  { corpus: { documents, journal }, stories }: StoryTables,
  revision: FullRevision,
  profile: Profile,
  candidates: StoryPlace[],
): StoryPlace | undefined {
  const twin = revision.copyOf === undefined ? undefined : stories.timelines.memberOf(revision.copyOf);
  if (twin) return twin;
  return candidates.slice(0, SUSPECTS.most).find(({ document }) => {
    const other = stories.profileOf(document);
    if (!other || !isSuspect(profile, other)) return false;
    const text = documents.textOf(other.revision) || (journal.get(other.revision)?.title ?? "");
    const isLater = profile.isDated && other.isDated && Math.abs(profile.time - other.time) > COPY.within;
    return sharedWording(revision.text || revision.title, text) >= (isLater ? COPY.laterShare : COPY.share);
  });
}

/** Of the documents that share a newcomer's text, the one from the site that made it, if the sites or the credits tell. */
export function findMaker(
  { corpus: { documents }, stories }: StoryTables,
  newcomer: StoryPlace,
): StoryPlace | undefined {
  const holders = [...stories.timelines.withText(newcomer.text, CREDITS_READ), newcomer].sort(
    (a, b) => a.time - b.time,
  );
  const revisions = holders.flatMap(({ document }) => stories.profileOf(document)?.revision ?? []);
  return makerAmong(
    holders,
    revisions.flatMap((revision) => creditsIn(documents.textOf(revision))),
  );
}

/** An opening paragraph has a lower cosine with its own article, the less of it that it is. */
function isSuspect(a: Profile, b: Profile): boolean {
  const part = Math.min(a.words, b.words) / Math.max(a.words, b.words);
  return dot(a.vector, b.vector) >= SUSPECTS.cosine * Math.min(1, 2 * part) ** 0.25;
}

/**
 * A short text that one site repeats under unrelated headlines is a paywall's notice or a feed's footer, not a copy.
 * Gives the terms that are the document's own if so, and nothing if it is a copy.
 */
export function withoutBoilerplate(
  { corpus: { index }, stories }: StoryTables,
  { url, words, terms }: FullRevision,
  repeated: StoryPlace,
): WeightedTerm[] | undefined {
  const other = words <= LONGEST_BOILERPLATE && repeated.source === siteOf(url) && stories.profileOf(repeated.document);
  if (!other) return undefined;
  const known = new Set(index.termsOf(other.revision).map(({ key }) => key));
  const headline = terms.filter(({ key, inTitle }) => inTitle && !isPhrase(key));
  const novelty = headline.reduce((sum, { key, weight }) => sum + (known.has(key) ? -weight : weight), 0);
  return novelty > 0 ? terms.filter(({ key, inTitle }) => inTitle || !known.has(key)) : undefined;
}
