import type { Query } from "../../text/query/query.js";
import type { BriefStory } from "../brief.js";
import { type ReportText, readReport } from "./candidates.js";
import { chooseSentences } from "./choose.js";
import { Consensus } from "./consensus.js";
import { headlineOf } from "./headline.js";

export type Summary = Pick<BriefStory, "title" | "language" | "summary">;

/**
 * A headline, and whole sentences of at most 80 words in all that say what the reports' sources share, in the language
 * of most of them. Give no copies: a wire report would outvote the rest. Of reports that serve equally well, the last is taken.
 */
export function summarise(reports: ReportText[], query?: Query): Summary {
  const language = commonest(reports.map((report) => report.language));
  const read = reports
    .filter((report) => [language, "und"].includes(report.language))
    .map(readReport)
    .reverse();
  const consensus = new Consensus(read);
  const sentences = chooseSentences(
    read.flatMap(({ candidates }) => candidates),
    consensus,
    new Set(query?.termsIn(language).map(({ key }) => key)),
  );
  return {
    title: headlineOf(read, consensus, sentences),
    language,
    summary: sentences.map(({ text, report }) => ({ text, url: report.url })),
  };
}

function commonest(languages: string[]): string {
  const known = languages.filter((language) => language !== "und");
  const count = (language: string): number => known.filter((other) => other === language).length;
  return known.toSorted((a, b) => count(b) - count(a))[0] ?? "und";
}
