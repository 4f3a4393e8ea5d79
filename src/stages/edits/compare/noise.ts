// What changes in a line without anybody having edited it. Every repetition is bounded, so all patterns run in linear time.
import { relativeTimePattern } from "./time-words.js";

const either = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;
const phrase = (source: string): RegExp => new RegExp(`(?<![\\p{L}\\d])(?:${source})(?![\\p{L}\\d])`, "giu");

const AMOUNT = `(?:\\d{1,4}|${either("an? one several eine[mr]? une? una? uma? un' een")}|a few)`;
const ENGLISH_UNIT = either(
  "s secs? seconds? m mins? minutes? h hrs? hours? d days? w wks? weeks? mos? months? y yrs? years?",
);
const OTHER_STEM = either(
  "se[ck] segund min stund std tag woch monat jahr heure jour semaine mois an " +
    "hora d[ií]a semana m[eê]s año or[ae] giorn settiman uur dag we+k maand jaa?r",
);
const OTHER_UNIT = `${OTHER_STEM}\\p{L}{0,4}`;
const SPAN = `${AMOUNT} ?${ENGLISH_UNIT}`;
const RELATIVE_TIME = phrase(
  [
    `(?:(?:about|over|almost|less than) )?(?:${SPAN},? (?:and )?){0,2}(?:${SPAN}|moments) ago`,
    `${either("vor hace há")} ${AMOUNT} ${OTHER_UNIT}`,
    `il y a ${AMOUNT} ${OTHER_UNIT}`,
    `${AMOUNT} ${OTHER_UNIT} ${either("fa geleden atrás")}`,
    "(?:\\d{1,4} )?\\p{Script=Cyrillic}{3,8} назад",
    "just now",
    // Alone, these words are ordinary prose.
    `(?<=^|[·•|(] ?|${either("updated posted published edited modified")}:? )` +
      "(?:today|yesterday|last (?:week|month|year))(?=$| ?[·•|).]| at \\d| by )",
  ].join("|"),
);
const EAST_ASIAN_RELATIVE_TIME =
  /\d{1,4} ?(?:秒|分钟?|分鐘|小时|小時|時間|天|日|周|週間?|[个個かヶ]月|年|초|분|시간|일|주|개월|년) ?[前전]/gu;

const TIME_TAKEN = phrase("(?<=(?:generated|rendered|served|loaded) in )[\\d.,]{1,12} ?(?:ms|s|secs?|seconds)");
/** How long an API took to answer. */
const TIME_TAKEN_FIELD =
  /(?<=^(?:took|qtime|(?:generation|execution|processing|query)_?time)(?:_?ms)?: )[\d.e-]{1,24}(?: ?m?s)?$/gi;
const COPYRIGHT_YEAR = /(?<=(?:©|\(c\)|copyright) ?)(?:\d{4} ?- ?)?\d{4}/gi;
const TOKEN = phrase(
  "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}|" +
    "(?<=(?:(?:request|session|trace|ray|correlation)[ _-]?id|nonce|csrf[ _-]?token):? )[\\w-]{6,64}",
);

const COUNT = "\\d[\\d,.]{0,14}[km]?";
const AUDIENCE = either(
  "views? likes? comments? replies reply reactions? followers? upvotes? retweets? visitors? " +
    "aufrufe kommentare? vues commentaires? " +
    "visualizaciones comentarios? visualizzazioni commenti visualizações comentários? weergaven reacties wyświetle\\p{L}{1,3} " +
    "просмотр\\p{L}{0,2} комментари\\p{L}{1,2}",
);
/** "Up to 10,000 views a month" is the limit of a plan, and no counter. */
const ALLOWANCE =
  /up to|\bper\b|\/ ?(?:mo|day|y)|\b(?:an?|each|every) (?:day|month|year)|monthly|includ|limit|\p{Sc}/iu;
const COUNTER = phrase(
  `${COUNT} ${AUDIENCE}|${AUDIENCE}(?::| \\() ?${COUNT}|(?<=viewed )${COUNT} times?|` +
    `${COUNT} (?:people|users|members|guests) (?:are )?(?:online|viewing)`,
);
/** In a longer line, a count of visitors or comments is what the author reports. */
const LONGEST_COUNTER_LINE = 100;
const LONGEST_COUNTER_SENTENCE = 4;

/** Longer lines are not searched for the relative times of every language, which is slow. */
const LONGEST_BYLINE = 120;

const MASK = "\ufffc";
const ALWAYS = [RELATIVE_TIME, EAST_ASIAN_RELATIVE_TIME, TIME_TAKEN, TIME_TAKEN_FIELD, COPYRIGHT_YEAR, TOKEN];

/** A line as it is compared: two lines that differ only in noise give the same. */
export function withoutNoise(line: string): string {
  const plain = plainTypography(line);
  const patterns = plain.length <= LONGEST_BYLINE ? [...ALWAYS, relativeTimePattern()] : ALWAYS;
  const masked = patterns.reduce((text, pattern) => text.replace(pattern, MASK), plain);
  return mayHoldCounters(plain) ? masked.replace(COUNTER, MASK) : masked;
}

export function holdsNoise(line: string): boolean {
  return withoutNoise(line).includes(MASK);
}

function mayHoldCounters(line: string): boolean {
  if (line.length > LONGEST_COUNTER_LINE || ALLOWANCE.test(line)) return false;
  const isSentence = line.endsWith(".") && line.split(" ").length > LONGEST_COUNTER_SENTENCE;
  return !isSentence || /viewed|viewing|online/i.test(line);
}

function plainTypography(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑–—]/g, "-")
    .replaceAll("…", "...")
    .replace(/\s+/g, " ")
    .trim();
}
