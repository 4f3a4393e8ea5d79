import { shorten } from "../../core/text.js";
import { tokenize } from "../../text/terms/tokenize.js";
import { type ReportText, termsAmong } from "./candidates.js";
import type { Consensus } from "./consensus.js";

const LONGEST = 140;
/** A headline of fewer terms gains nothing by being short. */
const USUAL_TERMS = 7;

/** A label that a site puts before its headlines. */
const KICKER =
  /^(?:breaking(?: news)?|exclusive|update(?: \d+)?|watch|video|just in|the latest|live(?: updates)?)(?:: | ?[-–—|] ?)/i;
/** Headlines that ask, explain, quote, shout or give a view, rather than say what happened. */
const NOT_A_STATEMENT = [
  /[?!？！؟]/,
  /(?:^|[:.] )(?:why|how|what|who|here|this|these|opinion|analysis|editorial|column|explainer|fact check)\b/i,
  /\b(?:explained|takeaways|things to know|live updates|you|your|we|our)\b/i,
  /^["“‘']|: ["“‘']/,
  /\p{Lu}{5,} \p{Lu}{3,}| \| /u,
];

/** The reports' headline that says most of what they share. A report without one lends its first line. */
export function headlineOf(reports: ReportText[], consensus: Consensus): string {
  const ranked = reports.map(({ title, text, language, url }) => {
    const headline = title.replace(KICKER, "").trim() || text.trimStart().split("\n", 1).join() || url;
    const terms = termsAmong(tokenize(headline.slice(0, 2 * LONGEST), language));
    const faults = NOT_A_STATEMENT.filter((pattern) => pattern.test(headline)).length + (title ? 0 : 2);
    return { headline, worth: (consensus.of(terms) / Math.sqrt(Math.max(terms.size, USUAL_TERMS))) * 0.6 ** faults };
  });
  return shorten(ranked.sort((a, b) => b.worth - a.worth)[0]?.headline ?? "", LONGEST);
}
