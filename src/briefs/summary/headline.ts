import { shorten } from "../../core/text.js";
import { type Candidate, isOlder, type ReadReport, shareOf } from "./candidates.js";
import type { Consensus } from "./consensus.js";

const LONGEST = 140;
/** A headline of fewer terms gains nothing by being short. */
const USUAL_TERMS = 6;
/** What is left of a headline's worth for each of `NOT_A_STATEMENT` that it shows. */
const AFTER_A_FAULT = 0.6;
/** What it keeps if it has nothing in common with the summary's opening. */
const IF_APART = 0.15;
/** The opening's own headline is sure to tell the same news. One from another day may tell of an earlier or a later turn. */
const FIT = { own: 1.5, sameDay: 1, otherDay: 0.5 };
/** Another report's headline is taken only if the summary has this share of its terms. */
const BORNE_OUT = 0.5;

const LABELS = String.raw`breaking(?: news)?|exclusive|update(?: \d+)?|watch|video|reports?|just in|the latest|live(?: updates)?`;
/** A label that a site puts before its headlines. */
const KICKER = new RegExp(`^(?:${LABELS})(?:: |(?<=\\d)-| [-–—|] )`, "i");
/** Headlines that ask, explain, quote, shout or give a view, rather than say what happened. */
const NOT_A_STATEMENT = [
  /[?!？！؟]/,
  /(?:^|[:.] )(?:why|how|what|who|here|this|these|yes|no,|opinion|analysis|editorial|column|explainer|fact check)\b/i,
  /\b(?:explained|takeaways|things to know|live updates|you|your|we|our|must|should)\b/i,
  /^\d+ (?:\S+ )?(?:things|moments|ways|reasons|questions|lessons)\b/i,
  /^["“‘']|: ["“‘']/,
  /\p{Lu}{5,} \p{Lu}{3,}| \| /u,
];

/** As in "Senate to vote on the bill". */
const FORETELLING = /^(?:\p{Lu}\S* ){1,3}(?:[Tt]o|[Ww]ill) /u;

/** The headline that says most of what the reports share, and goes with the summary. If none has one, the summary opens it. */
export function headlineOf(reports: ReadReport[], consensus: Consensus, summary: Candidate[]): string {
  const [opening] = summary;
  const said = new Set(summary.flatMap(({ terms }) => [...terms]));
  const isBorneOut = (report: ReadReport): boolean =>
    !opening?.report.title.trim() || report === opening.report || shareOf(report.points, said) >= BORNE_OUT;
  const ranked = reports
    .filter((report) => report.title.trim() !== "" && isBorneOut(report))
    .map((report) => {
      const { title, points, comment } = report;
      const headline = title.replace(KICKER, "").replace(/(?<=\p{Ll}{4})\.$/u, "") || title;
      const isOvertaken = FORETELLING.test(headline) && opening?.foretells === false;
      const faults = NOT_A_STATEMENT.filter((pattern) => pattern.test(headline)).length + Number(isOvertaken);
      const length = Math.max(points.size, USUAL_TERMS);
      const shared = consensus.of(points) / Math.sqrt(length);
      const agreement = IF_APART + [...points].filter((key) => opening?.terms.has(key)).length / length;
      return {
        headline,
        worth: (shared * agreement * fitOf(report, opening?.report) * AFTER_A_FAULT ** faults) / (1 + comment),
      };
    })
    .sort((a, b) => b.worth - a.worth);
  const firstLine = reports[0]?.text.trimStart().split("\n", 1).join();
  return shorten(ranked[0]?.headline ?? opening?.text ?? (firstLine || "Untitled"), LONGEST);
}

function fitOf(report: ReadReport, opener = report): number {
  if (report === opener) return FIT.own;
  return isOlder(report, opener) || isOlder(opener, report) ? FIT.otherDay : FIT.sameDay;
}
