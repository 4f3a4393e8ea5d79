import { LRUCache } from "lru-cache";
import { DAY } from "../../core/time.js";
import type { Token } from "../../text/terms/tokenize.js";

/** How a sentence speaks. */
export interface Voice {
  /** It asks, exclaims, speaks as "I" or to "you", or quotes without naming a speaker. */
  isPersonal: boolean;
  /** It opens with somebody's words. */
  isQuotation: boolean;
  /** It names a day of the week, as the sentence that breaks the news does. */
  namesDay: boolean;
  /** It tells what is still to come, which a later report may have overtaken. */
  foretells: boolean;
}

const PERSONAL: Record<string, RegExp> = {
  en: /^(?:I|[Mm][ey]|[Ww]e|us|[Oo]urs?|[Yy]our?|Let)(?:['’]\p{L}+)?$/u,
  de: /^(?:[Ii]ch|[Ww]ir|uns|[Uu]nsere?|[Dd]u)$/,
  fr: /^(?:[Jj]e|[Nn]ous|[Vv]ous|[Nn]otre|[Vv]otre)$/,
  es: /^(?:[Yy]o|[Nn]osotros|[Nn]uestr[oa]s?|[Uu]sted)$/,
};
const FORETELLING = /\b(?:(?:is|are) (?:set|expected|scheduled|poised|slated|due) to|will)\b/;

const weekdays = new LRUCache<string, RegExp>({
  max: 16,
  memoMethod: (language): RegExp => {
    const names = new Intl.DateTimeFormat([language, "en"], { weekday: "long", timeZone: "UTC" });
    return new RegExp(Array.from({ length: 7 }, (_, day) => names.format(day * DAY)).join("|"), "iu");
  },
});

/** `own` are its words outside quotations. */
export function voiceOf(text: string, own: Token[], language: string): Voice {
  return {
    isPersonal:
      own.length === 0 ||
      /[?!？！؟]$/.test(text) ||
      own.some(({ start, end }) => PERSONAL[language]?.test(text.slice(start, end))),
    isQuotation: /^["“„«「]/.test(text),
    namesDay: weekdays.memo(language).test(text),
    foretells: language === "en" && FORETELLING.test(text),
  };
}
