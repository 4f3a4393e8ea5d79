import { loadNatural } from "./natural.js";

export type Stemmer = (word: string) => string;

type PorterSteps = Record<"step1a" | "step1b" | "step5a" | "step5b", Stemmer>;

const SNOWBALL_LANGUAGES = new Set("de es fr it nl no pt ru sv uk".split(" "));

/** Words whose stem is another subject: news is not new, nor France a franc. */
const KEPT_WHOLE = new Set(
  `accounting aids arms customs earnings engineering evening france futures goods housing marketing mars news
  securities series species suite united`.split(/\s+/),
);

const IRREGULAR_PLURALS = new Map([
  ["analyses", "analysis"],
  ["buses", "bus"],
  ["children", "child"],
  ["crises", "crisis"],
  ["gases", "gas"],
  ["men", "man"],
  ["menus", "menu"],
  ["mice", "mouse"],
  ["taxis", "taxi"],
  ["women", "woman"],
]);

/** Stemmers take lower-case words without accents. A language that natural cannot stem keeps its words whole. */
export function stemmerOf(language: string): Stemmer {
  if (language === "en") return englishStemmer();
  if (!SNOWBALL_LANGUAGES.has(language)) return (word) => word;
  const stemmer = loadNatural<{ stem: Stemmer }>(`stemmers/porter_stemmer_${language}`);
  return (word) => stemmer.stem(word) || word;
}

/** Porter's steps for inflection only. The others make one term of university and universe, or organ and organization. */
function englishStemmer(): Stemmer {
  const porter = loadNatural<PorterSteps>("stemmers/porter_stemmer");
  return (written) => {
    const word = IRREGULAR_PLURALS.get(written) ?? written;
    if (word.length <= 3 || KEPT_WHOLE.has(word)) return word;
    const singular = /[iu]s$/.test(word) ? word : porter.step1a(word);
    // Each step measures the word before it looks at the ending, which is slow.
    let stem = /(?:ed|ing)$/.test(singular) ? porter.step1b(singular) : singular;
    if (stem.endsWith("e")) stem = porter.step5a(stem);
    if (stem.endsWith("ll")) stem = porter.step5b(stem);
    // "Used" is "use" rather than "US", and "added" is "add".
    if (stem.length < 3) return word[1] === word[2] ? word.slice(0, 3) : `${stem}e`;
    // "Batteries" has become "batteri", and must meet "battery".
    return /ie[sd]?$/.test(word) ? stem.replace(/ie?$/, "y") : stem;
  };
}
