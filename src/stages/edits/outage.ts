// Tells a page from what stands in its place, by evidence that holds in any language. Its words only break a tie.
import { isWaitingRoom, saysMatterIsOver, speaksOf } from "../../text/notices/purport.js";
import { isPriceLine } from "../../text/price.js";
import type { PageReading } from "../../text/values/value.js";
import { shapeOf } from "./compare/words.js";

/** A page with less than this share of its words left has lost nearly all. */
const KEPT_SHARE = 0.25;
/** Maintenance and error pages are short: in characters, as a share of a long page, and in values of JSON. */
const LONGEST_NOTICE = { ofLikeSize: 400, always: 1500, ever: 5000, share: 0.1, values: 20 };
/** A page that says this share of a name speaks of it, and one with this share of its words from another is part of that. */
const NAME_SHARE = 0.6;
const OWN_SHARE = 0.6;
/** A page with no more text is a notice itself, such as "Coming soon", and is there to be replaced. */
const LONGEST_PLACEHOLDER = 150;
/** What stands in for one part of a page that has failed to load is a sentence or two. */
const LONGEST_EXCUSE = 300;
/** With fewer words in its menus, a page has no frame to lose. */
const SMALLEST_FRAME = 3;
/** Trouble is the news that such a page is watched for. */
const STATUS_PAGE =
  /stat(?:us|ut)\b|estado|état|uptime|incident|outage|störung|storing|статус|ステータス|稼働|障害|状[态態]/i;
/** With a word for trouble in more of its lines, a page lists faults, and may say that there are none. */
const ERROR_LINES_SHARE = 0.2;
/** APIs in every language name their fields in English. */
const FAILURE = new RegExp(
  String.raw`^(?:(?:errors?|exception|fault|err|fail)(?:_?[a-z]{0,12})?: (?!false|0$|\[\]|\{\})|(?:ok|success): false|` +
    "(?:timed?_?out|throttled|maintenance): true|status: (?:error|fail|time))",
  "i",
);
/** "Loading…" trails off in any language. */
const TRAILS_OFF = /^.{1,40}(?:…|\.{3})$/;

/** What is left of a page that has lost nearly all that it had. */
export type Loss =
  /** It still is that page, by its headline, its words or its list. */
  | "emptied"
  /** It says what has become of the page's own matter. A site may well say that at any address that it does not know. */
  | "ended"
  /** It has the page's title, which may be the whole site's; or it follows a placeholder, or says that the matter is over. */
  | "superseded"
  /** It has nothing of the page, and no sign of a failure. Only the site's other answers can tell what it is. */
  | "unexplained"
  | "failed";

export interface Remains {
  /** The share of the older version's words that the newer has. */
  kept: number;
  hasShrunk: boolean;
  hasName: boolean;
  loss?: Loss;
}

export function remainsOf(before: PageReading, after: PageReading, url: string): Remains {
  const [old, current] = [textOf(before), textOf(after)];
  if (current.length > LONGEST_NOTICE.ever) return { kept: 1, hasShrunk: false, hasName: true };
  const [oldWords, words] = [wordsIn(old), wordsIn(current)];
  const kept =
    oldWords.length > 0 ? shareOf(oldWords, words) : shareOf(shapeOf(old).split("\n"), shapeOf(current).split("\n"));
  const hasShrunk = current.length <= old.length / 2 || after.values.length <= before.values.length / 2;
  const { headline, title } = namesKept(before, after, url);
  const remains = { kept, hasShrunk, hasName: headline === "kept" || title };
  if (before.fields) return { ...remains, loss: jsonLoss(before.fields, before, after) };

  const longest = Math.max(LONGEST_NOTICE.always, old.length * LONGEST_NOTICE.share);
  const isLike = hasShrunk
    ? isSlight(before, after) && current.length > old.length / 2
    : remains.hasName || current.length > LONGEST_NOTICE.ofLikeSize || isSlight(before, after);
  // No notice states a price. The next day's offer does, under another name and in other words.
  const isRewritten = isLike || (!after.fields && hasPrice(after) && !remains.hasName && after.values.length > 1);
  const isNearlyGone = kept < KEPT_SHARE && current.length <= longest && !isRewritten;
  if (!isNearlyGone && !hasShrunk) return remains;
  if (!after.fields && saysMatterIsOver([after.headline, ...newLinesOf(before, after)].join("\n")))
    return isNearlyGone ? { ...remains, loss: "ended" } : remains;
  if (showsFailure(before, after, url, isNearlyGone)) return { ...remains, loss: "failed" };
  if (!isNearlyGone) return remains;
  if (after.fields) return { ...remains, loss: "failed" };
  if (headline === "kept") return { ...remains, loss: "emptied" };
  const isPlaceholder = old.length <= LONGEST_PLACEHOLDER && isSlight(before, after) && !hasPrice(before);
  if (isPlaceholder) return { ...remains, loss: "superseded" };
  // Banners stay around an error too, but then it has a headline of its own.
  if (headline === "other") return { ...remains, loss: replacementOf(before, after) };
  if (words.length > 0 && shareOf(words, oldWords) >= OWN_SHARE) return { ...remains, loss: "emptied" };
  const isTitled = title || before.title + after.title === "";
  return { ...remains, loss: isTitled ? "superseded" : replacementOf(before, after) };
}

/** What has taken a page's place. A site's own notices come within its menus, and those of a server in front of it do not. */
function replacementOf(before: PageReading, after: PageReading): Loss {
  const shown = [after.title, after.headline, ...newLinesOf(before, after)].join("\n");
  if (speaksOf("error", shown) || speaksOf("trouble", shown) || isWaitingRoom(shown)) return "failed";
  if (speaksOf("end", shown)) return "superseded";
  const frame = wordsIn(before.menus ?? "");
  const hasLostFrame = frame.length >= SMALLEST_FRAME && shareOf(frame, wordsIn(after.menus ?? "")) < 1 / 2;
  return hasLostFrame || speaksOf("apology", shown) ? "failed" : "unexplained";
}

export function newLinesOf(before: PageReading, after: PageReading): string[] {
  const old = textOf(before);
  return after.values.flatMap(({ text }) => (old.includes(text) ? [] : text));
}

/** Whether the newer version still names the page, and not just its site, whose name is on its error pages too. */
function namesKept(
  before: PageReading,
  after: PageReading,
  url: string,
): { headline: "kept" | "other" | "none"; title: boolean } {
  const site = URL.parse(url)?.hostname.split(/[.-]/) ?? [];
  const isNamed = (name: string): boolean => {
    const words = wordsIn(name).filter((word) => !site.includes(word));
    // One word, such as "Status", may be in a notice's text by chance.
    const places = [after.title, after.headline, words.length > 1 ? textOf(after) : ""];
    return words.length > 0 && shareOf(words, wordsIn(places.join(" "))) >= NAME_SHARE;
  };
  const title = (before.title !== "" && before.title === after.title) || isNamed(before.title);
  const { headline } = before;
  if (headline === undefined || site.includes(headline.toLowerCase())) return { headline: "none", title };
  if (headline === after.headline || isNamed(headline)) return { headline: "kept", title };
  return { headline: after.headline === undefined ? "none" : "other", title };
}

/** A list that fails to load leaves the headline standing, as an emptied one does. What is in its place tells them apart. */
function showsFailure(before: PageReading, after: PageReading, url: string, isNearlyGone: boolean): boolean {
  if (before.values.length <= 2 && textOf(before).length <= LONGEST_EXCUSE) return false;
  const lines = newLinesOf(before, after);
  const isExcuse = lines.join("").length <= LONGEST_EXCUSE;
  if (!isNearlyGone && !isExcuse) return false;
  const isAbout = (kind: "error" | "trouble"): boolean =>
    speaksOf(kind, before.title) ||
    before.values.filter(({ text }) => speaksOf(kind, text)).length >
      Math.max(1, before.values.length * ERROR_LINES_SHARE);
  const isStatusPage = STATUS_PAGE.test(`${url} ${before.title}`) && before.title === after.title;
  if (isStatusPage || isAbout("error")) return false;
  const said = lines.join("\n");
  if (speaksOf("error", said)) return true;
  if (speaksOf("end", said)) return false;
  if (lines.some((line) => after.errors?.includes(line)) || isPending(before, after, lines)) return true;
  return isExcuse && speaksOf("trouble", said) && !isAbout("trouble") && !hasPrice(after);
}

/** Whether the page says that its content is yet to come: it is loading, or the visitor must wait for a turn. */
function isPending(before: PageReading, after: PageReading, newLines: string[]): boolean {
  if (after.isBusy && !before.isBusy) return true;
  if (newLines.length === 1 && TRAILS_OFF.test(newLines.join())) return true;
  return isWaitingRoom(newLines.join("\n")) && !isWaitingRoom(textOf(before));
}

/** A page of a line or two has nothing to lose, unless that is its price: any edit rewrites it. */
function isSlight(before: PageReading, after: PageReading): boolean {
  return before.values.length <= 2 && (before.title === after.title || !hasPrice(before) || hasPrice(after));
}

function hasPrice({ values }: PageReading): boolean {
  return values.some(({ text }) => isPriceLine(text));
}

/** JSON is known by its fields, whatever their values. */
function jsonLoss(fields: Set<string>, before: PageReading, after: PageReading): Loss | undefined {
  if (!after.fields) return "failed";
  if (after.values.length > LONGEST_NOTICE.values) return undefined;
  const [old, current] = [namesOf(fields), namesOf(after.fields)];
  const fails = ({ values }: PageReading): boolean => values.some(({ text }) => FAILURE.test(text));
  const [kept, hasFailed] = [shareOf(old, current), fails(after) && !fails(before)];
  if (old.length === 0 || kept > (hasFailed ? 2 / 3 : 1 / 2)) return undefined;
  if (hasFailed) return "failed";
  const hasEmptyList = after.values.some(
    ({ text, field }) => /(?:^|: )(?:\[\]|\{\})$/.test(text) && fields.has(field || "[]"),
  );
  if (hasEmptyList || current.every((name) => old.includes(name))) return "emptied";
  const hasGrown = after.values.length > 2 * before.values.length;
  const loss = replacementOf(before, after);
  if (kept > 1 / 3 || (hasGrown && loss !== "failed")) return undefined;
  // An API's limits and faults are often those of one address, so its other answers prove nothing.
  return loss === "superseded" ? loss : "failed";
}

function namesOf(fields: Set<string>): string[] {
  return [...new Set([...fields].map((field) => shapeOf(field.slice(field.lastIndexOf(".") + 1))))];
}

export function textOf({ values, headline = "" }: PageReading): string {
  return values.map(({ text }) => text).join("\n") || headline;
}

/** Short words are in every text of a language. Scripts without spaces go by pairs of characters. */
function wordsIn(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{2,}|\p{sc=Hangul}{2,}|[\p{L}\p{M}]{4,}/gu) ?? [];
  const pairsOf = (word: string): string[] => Array.from(word.slice(1), (_, index) => word.slice(index, index + 2));
  return words.flatMap((word) =>
    /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word) ? pairsOf(word) : word,
  );
}

function shareOf(words: string[], among: string[]): number {
  const known = new Set(among);
  return words.length === 0 ? 1 : words.filter((word) => known.has(word)).length / words.length;
}

/** Whether two notices are one, but for the address or the reference that they quote. */
export function areAlike(one: string, other: string): boolean {
  const [a, b] = [wordsIn(one), wordsIn(other)];
  return shareOf(a, b) >= OWN_SHARE && shareOf(b, a) >= OWN_SHARE;
}
