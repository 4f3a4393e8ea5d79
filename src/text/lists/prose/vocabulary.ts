const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** "And" and "or". One language's is another's preposition, so they are kept apart. */
const CONJUNCTIONS: Record<string, string> = {
  ar: "و أو",
  bg: "и или",
  ca: "i o",
  cs: "a i nebo či",
  da: "og eller samt",
  de: "und oder sowie",
  el: "και ή",
  en: "and or nor",
  es: "y e o u ni",
  fa: "و یا",
  fi: "ja tai sekä",
  fr: "et ou ni",
  hi: "और या तथा एवं",
  hu: "és vagy",
  id: "dan atau serta",
  it: "e ed o oppure",
  ja: "と や および 及び または",
  ko: "및 또는 그리고",
  nl: "en of",
  no: "og eller samt",
  pl: "i oraz lub albo czy",
  pt: "e ou nem",
  ro: "și şi sau",
  ru: "и или",
  sv: "och eller samt",
  tr: "ve veya ile",
  uk: "і й та або чи",
  vi: "và hoặc",
  zh: "和 与 與 及 以及 或",
};

/** Text too short to tell its language is read as English. */
export function isEnglish(language: string): boolean {
  return language === "en" || language === "und";
}

export function conjunctionsOf(language: string): Set<string> {
  return setOf(CONJUNCTIONS[isEnglish(language) ? "en" : language] ?? "and or");
}

/** Articles, alone or fused with a preposition, which may stand before any item of an enumeration. */
export const ARTICLES =
  setOf(`the der die das den dem des le la les au aux du el los las il lo i gli o os as do da dos das
  no na del della de het`);

/** Inside a name: Ursula von der Leyen, Rio de Janeiro. */
export const PARTICLES = setOf("al bin da de del della den der di do dos du el ibn la le van von");

/** What announces examples. */
export const CUES = setOf("like including include includes included as wie comme como come zoals");

/** A full stop after one of these does not end the name: St. Louis. */
export const SHORTENED = setOf("st ste ft mt");

export const SHORT_TITLES =
  setOf(`adm amb capt col dr drs gen gov govs hon lt maj messrs mme mr mrs ms prof rep reps rev
  sec sen sens sgt sr sra`);

/** What stands before a person's name, and is no part of it. */
export const TITLES = setOf(`adviser advisor ambassador ceo chair chairman chairwoman chancellor chief commissioner
  congressman congresswoman councilman councilwoman democrat democrats director governor governors judge judges justice
  justices leader mayor mayors minister ministers pope premier president presidents professor representative
  representatives republican republicans secretary senator senators sir speaker spokesman spokeswoman whip
  frau herr président présidente ministre presidente presidenta ministro ministra senador senadora gobernador
  президент министр`);

/** These have capitals of their own, and often stand before a name: "On Monday Sanders said". */
export const DAYS = setOf("monday tuesday wednesday thursday friday saturday sunday yesterday today");

/** German puts the portfolio and the office into one word. */
export const COMPOUND_TITLE = /(?:minister|präsident|kanzler|chef|sprecher|senator|bürgermeister)(?:in)?$/;

/** What follows a name, as a firm's legal form does, and is no part of it. */
export const LEGAL_FORMS = setOf("ab ag co corp gmbh inc jr llc lp ltd nv plc sa se spa");

/** With one of these, a place is another place: West Virginia is not Virginia. */
export const QUALIFIERS = setOf(`new north south east west northern southern eastern western central latin upper lower
  nueva nuevo nouvelle nova nord sud`);

/** A name's key without titles, legal forms and a possessive ending, for names that were typed or read from mark-up. */
export function bareKey(key: string): string {
  const words = key.replace(/['’]s$/, "").split(/,? /);
  while (words.length > 1 && LEGAL_FORMS.has(words.at(-1) ?? "")) words.pop();
  while (words.length > 1 && (SHORT_TITLES.has(words[0] ?? "") || (words.length > 2 && TITLES.has(words[0] ?? ""))))
    words.shift();
  const bare = words.join(" ");
  return bare === key.replaceAll(",", "") ? key : bare;
}
