// How the world's languages say "3 hours ago" and "Monday", as Intl knows it. Built on first use.
import { folded } from "../../../core/dates/spelling.js";
import { DAY } from "../../../core/time.js";

const LOCALES =
  "ar bg ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nb nl pl pt ro ru sk sl sr sv th tr uk vi zh".split(
    " ",
  );
const UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
/** Between them, these take every plural form. */
const AMOUNTS = [1, 2, 3, 5, 11, 21];

let past: RegExp | undefined;
let units: Set<string> | undefined;
let weekdays: Set<string>[] | undefined;

/** Matches a time that is given by how long ago it was. */
export function relativeTimePattern(): RegExp {
  past ??= new RegExp(
    phrasesAgo()
      .sort((a, b) => b.length - a.length)
      .map((phrase) => phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace("#", "\\p{Nd}{1,4}"))
      .join("|"),
    "giu",
  );
  return past;
}

export function isUnitOfTime(word: string): boolean {
  units ??= new Set(
    LOCALES.flatMap((locale) =>
      ["minute", "hour", "day"].flatMap((unit) => {
        const format = new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" });
        return AMOUNTS.flatMap((amount) =>
          format.formatToParts(amount).flatMap(({ type, value }) => (type === "unit" ? folded(value) : [])),
        );
      }),
    ),
  );
  return units.has(folded(word));
}

/** Whether a folded word is a name of that day of the week, in full or short. */
export function namesWeekday(word: string, day: number): boolean {
  weekdays ??= weekdayNames();
  return weekdays[Math.floor(day / DAY) % 7]?.has(word) ?? false;
}

function weekdayNames(): Set<string>[] {
  const formats = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).map((weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: "UTC" })),
  );
  const wordsOn = (day: number): string[] =>
    formats.flatMap((format) => folded(format.format(day * DAY)).match(/[\p{L}\p{M}]+/gu) ?? []);
  return Array.from({ length: 7 }, (_, day) => new Set(wordsOn(day)));
}

function phrasesAgo(): string[] {
  const phrases = LOCALES.flatMap((locale) => {
    const format = new Intl.RelativeTimeFormat(locale);
    return UNITS.flatMap((unit) =>
      AMOUNTS.map((amount) =>
        format
          .format(-amount, unit)
          .replace(/\p{Nd}+/u, "#")
          .replace(/\s/g, " "),
      ),
    );
  });
  return [...new Set(phrases)];
}
