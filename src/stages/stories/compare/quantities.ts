import { LRUCache } from "lru-cache";
import { wordKeys } from "../../../text/terms/analyse-text.js";
import type { Token } from "../../../text/terms/tokenize.js";
import { writtenNumbers } from "../../../text/values/figures.js";
import type { Statement } from "./statements.js";

const SPELLED =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
  nineteen twenty`.split(/\s+/);
const SPELLED_NUMBER = new RegExp(String.raw`(?<![\w-])(?:${SPELLED.join("|")})(?![\w-])`, "gi");
const SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  k: 1e3,
  million: 1e6,
  m: 1e6,
  billion: 1e9,
  bn: 1e9,
  b: 1e9,
  trillion: 1e12,
  t: 1e12,
};
const SCALE = /^(?:[ -](hundred|thousand|[mb]illion|trillion)|(k|m|bn?|t))\b/i;

const HEDGE =
  "(?:at least|more than|over|about|around|nearly|almost|some|roughly|approximately|up to|as many as|an estimated|close to)";
const HEDGED = new RegExp(String.raw`\b${HEDGE} \p{Sc}?$`, "iu");
const PART = {
  before: String.raw`between|including|among them|another|additional|of the|of(?! \p{Sc})|from|first|last|by|No\.|aged?|than`,
  after: String.raw`of|out of|in \d|more|new|other(?!s)|additional|per ?cent|percentage|times|dozen|[ap]\.?m`,
};
/** A part of a range, of a name such as "COVID-19" or of a larger count, an addition to one, or a former amount. */
const NOT_WHOLE = {
  before: new RegExp(String.raw`(?:[-–/#]|\d (?:to|or|and) |\b(?:${PART.before}) )(?:${HEDGE} )?\p{Sc}?$`, "iu"),
  after: new RegExp(
    String.raw`^(?:[-–/:]|\p{L}| ?%| (?:${PART.after})\b| (?:to|or|and) \p{Sc}?\d|[,.)]? *$(?<![.]))`,
    "u",
  ),
};

/** Who a toll counts when it counts everybody. */
const EVERYBODY = "(?:people|persons?|others|victims?)";
const WERE =
  "(?:(?:were|was|are|is|have|has|had|been|now|also|reportedly|reported|confirmed|found|still|remain|shot and) ){0,3}";
const TOLLS = Object.entries({
  dead: {
    after: "dead|killed|died|die|deaths|fatalities",
    before:
      "kill(?:s|ed|ing)?|(?:death toll|number of (?:dead|deaths))(?: [^\\d,.]{1,50})? (?:to|at|reach(?:es|ed)?|hits?)",
  },
  injured: { after: "injured|wounded|hurt", before: "injur(?:es?|ed|ing)|wound(?:s|ed|ing)" },
  missing: { after: "missing|unaccounted for", before: "$^" },
  arrested: { after: "arrested|detained|arrests", before: "arrest(?:s|ed|ing)|detain(?:s|ed|ing)" },
}).map(([name, { after, before }]) => ({
  name,
  after: new RegExp(String.raw`^ (?:${EVERYBODY} )?${WERE}(?:${after})\b`, "i"),
  before: new RegExp(String.raw`\b(?:${before}) (?:${HEDGE} )?$`, "i"),
}));
/** After "killing 12", anything else says which kind were killed. */
const ENDS_A_TOLL = new RegExp(
  String.raw`^(?: ${EVERYBODY}\b|[,.;]| (?:and|in|at|on|as|before|after|near|when|during)\b|$)`,
  "i",
);
const LONGEST_LABEL = 4;
const TIME_UNITS = ["year", "month", "week", "day", "hour", "minute", "second"];

/** A number in a statement, with what it counts. */
export interface Quantity {
  statement: Statement;
  amount: number;
  /** Where it stands in the statement's text. */
  start: number;
  end: number;
  /** "About" or "more than". "At least" is how every toll is given, so it is not. */
  isRounded: boolean;
  /** A toll's name, a currency's sign, or the key of the word that follows. */
  measure: string;
  /** The measure, for people. */
  label: string;
  isToll: boolean;
  /** The keys of the terms on either side. */
  before?: string;
  after?: string;
}

/** Every number that a statement has, whatever it means. */
export function amountsIn({ text }: Pick<Statement, "text">): { amount: number; start: number; end: number }[] {
  const spelled = Array.from(text.matchAll(SPELLED_NUMBER), ({ 0: word, index }) => ({
    amount: SPELLED.indexOf(word.toLowerCase()) + 1,
    start: index,
    end: index + word.length,
  }));
  return [...writtenNumbers({ text }), ...spelled].map(({ amount, start, end }) => {
    const [written = "", word, letter] = SCALE.exec(text.slice(end)) ?? [];
    // "5m" is as often a length.
    const isScaled = word !== undefined || (letter !== undefined && /\p{Sc}/u.test(text.charAt(start - 1)));
    return isScaled
      ? { amount: amount * (SCALES[(word ?? letter ?? "").toLowerCase()] ?? 1), start, end: end + written.length }
      : { amount, start, end };
  });
}

/** The numbers that count or measure something as a whole. Dates, ages, spans of time and shares are none. */
export function quantitiesIn(statement: Statement): Quantity[] {
  const { text, tokens, report } = statement;
  return amountsIn(statement).flatMap(({ amount, start, end }): Quantity | [] => {
    const [left, right] = [text.slice(Math.max(0, start - 80), start), text.slice(end, end + 80)];
    const toll = TOLLS.find(({ before, after }) => after.test(right) || (before.test(left) && ENDS_A_TOLL.test(right)));
    if (amount <= 0 || /^(?:19|20)\d\d$/.test(text.slice(start, end))) return [];
    if (NOT_WHOLE.before.test(left.replace(/more than /i, "over ")) || (!toll && NOT_WHOLE.after.test(right)))
      return [];
    const previous = tokens.filter((token) => token.end <= start);
    const [next, ...rest] = tokens.filter((token) => token.start >= end);
    const sign = /\p{Sc}$/u.exec(left)?.[0] ?? "";
    const common = {
      statement,
      amount,
      start: start - sign.length,
      end,
      isRounded: HEDGED.test(left) && !/at least $/i.test(left),
    };
    if (toll && !sign) return { ...common, measure: toll.name, label: toll.name, isToll: true };

    const before = previous.findLast(({ isTerm }) => isTerm)?.word.key;
    if (sign)
      return {
        ...common,
        measure: sign,
        label: "amount",
        isToll: false,
        before,
        after: next?.isTerm && next.gap === " " ? next.word.key : undefined,
      };
    const last = previous.at(-1);
    const isPartOfName = last?.isTerm && last.word.letterCase !== "lower" && last.end === start - 1;
    const timeWords = timeKeys.memo(report.language);
    const isTime = [last, next, ...(next?.isTerm ? [] : rest.slice(0, 1))].some(
      (token) => token && timeWords.has(token.word.key),
    );
    if (!next?.isTerm || next.gap !== " " || isPartOfName || isTime || !/\d/.test(text.charAt(start))) return [];
    return {
      ...common,
      measure: next.word.key,
      label: phraseOf([next, ...rest], text),
      isToll: false,
      before,
      after: rest.find(({ isTerm }) => isTerm)?.word.key,
    };
  });
}

/** The words that follow a number without a break: "former Justice Department officials", and not "former". */
function phraseOf(tokens: Token[], text: string): string {
  const words = tokens.slice(0, LONGEST_LABEL);
  const last = words.findIndex(({ word }, at) => {
    const next = words[at + 1];
    return (
      !next?.isTerm || next.gap === "pause" || next.gap === "sentence" || /^\p{Ll}+s$|^people$/u.test(word.written)
    );
  });
  return text.slice(words[0]?.start, words[last]?.end);
}

/** By language, the keys of its months and units of time. */
const timeKeys = new LRUCache<string, Set<string>>({
  max: 8,
  memoMethod: (language): Set<string> => {
    const locale = language === "und" ? "en" : language;
    const months = (["long", "short"] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(locale, { month, day: "numeric" });
      return Array.from({ length: 12 }, (_, at) => format.format(new Date(2001, at, 15)));
    });
    const spans = TIME_UNITS.flatMap((unit) =>
      [1, 2, 5].map((count) => count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" })),
    );
    return new Set(wordKeys([...months, ...spans].join(", ").replace(/\d/g, " "), language));
  },
});
