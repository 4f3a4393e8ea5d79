import { isDeepStrictEqual } from "node:util";
import type { Corpus } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { Focus } from "../../text/extract/focus.js";
import { hasStructure, readValues, type SourcedPage } from "../../text/values/read-values.js";
import type { PageReading, PageValue } from "../../text/values/value.js";
import { clockTest, type LastLook } from "./compare/clocks.js";
import { type Comparison, compare } from "./compare/compare.js";

/** A page as it was seen once, stored or not. */
export type Snapshot = SourcedPage & Pick<Revision, "title" | "time" | "focus" | "standIn" | "unmatched">;

export function snapshotOf({ journal, documents }: Corpus, revision: number | undefined): Snapshot | undefined {
  const stored = revision === undefined ? undefined : journal.get(revision);
  return (
    stored && {
      ...stored,
      text: documents.textOf(stored.revision),
      packedSource: documents.packedSourceOf(stored.revision),
    }
  );
}

/** All of a page, whatever parts of it the user has chosen. */
export function wholeOf(page: Snapshot): PageReading {
  const reading = readValues(page);
  return { ...reading, title: reading.headTitle || reading.title || (reading.fields ? "" : page.title) };
}

/** What is compared and shown: the title, unless the user picked parts of the page, and its values. */
export function watchedValues(page: Snapshot, focus = page.focus, hasGivenTitle = isTitleGiven(page)): PageValue[] {
  const { title: own, values, fields } = readValues(page, focus);
  const title = hasGivenTitle ? page.title : own;
  const isLeftOut = focus?.select.length || fields || title === "" || values[0]?.text.startsWith(title);
  return isLeftOut ? values : [{ text: title, under: [], heads: title }, ...values];
}

/** Compares like with like: both versions are read anew, by today's rules and with the options of the newer. */
export function compareVersions(older: Snapshot, newer: Snapshot, last?: LastLook): Comparison {
  const [focus, hasGivenTitle] = [sharedFocus(older, newer), isTitleGiven(newer)];
  const [after, isClock] = [watchedValues(newer, focus, hasGivenTitle), clockTest(older.time, newer.time, last)];
  const before = watchedValues({ ...older, url: newer.url }, focus, hasGivenTitle);
  if (before.length > 0 || isDeepStrictEqual(older.focus, focus)) return compare(before, after, isClock);
  // New selectors for a new layout find nothing in the old one. What the old ones found and these do not is no edit.
  const comparison = compare(watchedValues(older, older.focus, hasGivenTitle), after, isClock);
  return { ...comparison, changes: comparison.changes.filter((change) => change.after) };
}

/** A row or feed entry may give a title that its source does not have. */
function isTitleGiven(page: Snapshot): boolean {
  return readValues(page, page.focus).title !== page.title;
}

/** Plain text is stored without what was ignored, so that is left out of both versions. */
function sharedFocus(older: Snapshot, newer: Snapshot): Focus | undefined {
  if (hasStructure(older) || !older.focus) return newer.focus;
  return {
    ...older.focus,
    ...newer.focus,
    ignore: [...new Set([...older.focus.ignore, ...(newer.focus?.ignore ?? [])])],
  };
}
