import { plainSpelling } from "../../core/dates/spelling.js";
import { parseDate } from "../../core/dates.js";
import { DAY } from "../../core/time.js";

/** No line that gives a date is this long: what follows is other text. */
const MAX_LENGTH = 160;

const MONTH = String.raw`[\p{L}\p{M}][\p{L}\p{M}.’'׳]{2,15}`;
const DAY_OF_MONTH = String.raw`\d\d?(?:st|nd|rd|th|er|\.)?`;
/** How a day may be written, to find it among other words. */
const SPELLINGS = [
  String.raw`(?<!\d)\d{4} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?(?!\d)`,
  String.raw`^(?:19|20)\d{6}(?:t\d{6}z?)?(?!\d)`,
  String.raw`(?<!\d)${DAY_OF_MONTH}[ -](?:of |de )?${MONTH}(?: ${MONTH})?[,،]?[ -](?:de )?\d{4}`,
  String.raw`(?<!\d)\d{4}(?:\.| m\.) ${MONTH} \d\d?(?!\d)`,
  String.raw`(?<!\p{L})${MONTH} ${DAY_OF_MONTH}(?:,? |,| \d\d:\d\d:\d\d [a-z]{3,4} )\d{4}`,
  String.raw`(?<!\d)\d\d?[-/.] ?\d\d?[-/.] ?\d{4}`,
  String.raw`(?<![\w./])(?<short>\d\d[./]\d\d[./][0-3]\d)(?![./]?\d)`,
];
const TIME = String.raw`\D{1,8}\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\b\.?)? ?[a-z]* ?(?:[+-]\d\d:?\d{0,2})?`;
const WRITTEN_DATE = new RegExp(`(?<day>${SPELLINGS.join("|")})(?:${TIME})?`, "iu");
/** Far quicker to look for, and few lines have one. */
const HAS_YEAR = /\d{4}|\d[./][0-3]\d/;
const DAY_IN_URL = /^[^?#]*?[/_-](?<day>(?:19|20)\d\d([/-])(?:\d\d?|[a-z]{3})\2\d\d?)(?![a-z\d])/;
/** Eight digits elsewhere in an address are more often the number of a page. */
const COMPACT_DAY_IN_URL = /^[^?#]*?\/(?<day>20[0-3]\d[01]\d[0-3]\d)[/_-]/;
const MONTH_IN_URL = /^[^?#]*?\/(?<month>(?:19|20)\d\d\/[01]\d)\//;
/** Where 03/04/2024 is in April. Templates say "en" and "en-US" anywhere, so those tell nothing. */
const DAY_FIRST =
  /^(?:en[-_](?:gb|ie|au|nz|in)|ar|bg|ca|cs|da|de|el|es(?![-_]us)|fi|fr(?![-_]ca)|he|id|it|nb|nl|no|pl|pt|ro|ru|th|tr|uk|vi)(?![a-z])/;
/** Where 24.03.09 may be in 2024. */
const YEAR_FIRST = /^(?:ja|ko|zh|hu|lt|sv)(?![a-z])/;

/** A date, and the words around it in lower case and without accents. */
export interface WrittenDate {
  time: number;
  before: string;
  after: string;
}

/** The first date in a line, such as "Posted on 9 March 2024 by Ana". `language` is that of its page, if known. */
export function findDate(written: string, language = ""): WrittenDate | undefined {
  const line = plainSpelling(written.trim().slice(0, MAX_LENGTH));
  const found = HAS_YEAR.test(line) ? WRITTEN_DATE.exec(line) : undefined;
  const tag = language.toLowerCase();
  if (!found || (found.groups?.short && YEAR_FIRST.test(tag))) return undefined;
  const conventions = [...tag.split(/[-_]/, 1), ...(DAY_FIRST.test(tag) ? ["day-first"] : [])];
  const time = parseDate(found[0], conventions) ?? parseDate(found.groups?.day, conventions);
  // The first day of 1970 is what publishing systems write for "no date".
  if (time === undefined || Math.abs(time) < DAY) return undefined;
  return { time, before: line.slice(0, found.index), after: line.slice(found.index + found[0].length) };
}

export function dateIn(written: string, language = ""): number | undefined {
  return findDate(written, language)?.time;
}

/** The day in an address like /2024/03/09/title, /2024-03-09-title or /20240309/title. */
export function dateInUrl(url: string): number | undefined {
  return parseDate((DAY_IN_URL.exec(url) ?? COMPACT_DAY_IN_URL.exec(url))?.groups?.day);
}

/** The start of the month in an address like /2024/03/title. */
export function monthInUrl(url: string): number | undefined {
  return parseDate(MONTH_IN_URL.exec(url)?.groups?.month?.replace("/", "-"));
}
