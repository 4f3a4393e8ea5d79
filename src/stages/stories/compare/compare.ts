import { isoTime } from "../../../core/time.js";
import { differencesAmong } from "./figures.js";
import { type ReportText, readReport, type Statement } from "./statements.js";
import { agreementsAmong, ownPointsAmong } from "./wording.js";

/** A sentence or headline, as its report has it. */
export interface Quotation {
  text: string;
  url: string;
  source: string;
  date: string;
}

export interface DifferingFigure {
  /** What is counted, such as "dead". */
  label: string;
  /** "rose" if each later report has a higher figure, so that no source need be wrong. */
  kind: "differs" | "rose";
  /** In order of time. `start` and `end` are the figure's place in `text`. */
  sentences: (Quotation & { amount: number; start: number; end: number })[];
}

export interface Comparison {
  /** How many independent sources, and how many of their reports, were compared. */
  sources: number;
  reports: number;
  /** Each point with one sentence for each source that makes it. */
  agreed: { sentences: Quotation[] }[];
  /** What only one of the sources says. */
  alone: Quotation[];
  figures: DifferingFigure[];
}

/** Sets reports of one event side by side. It goes by wording, so it takes those in the language of most sources. */
export function compareReports(all: ReportText[]): Comparison {
  const sourcesIn = (language: string): number =>
    new Set(all.filter((one) => one.language === language).map(({ source }) => source)).size;
  const [language = "und"] = all.map((report) => report.language).sort((a, b) => sourcesIn(b) - sourcesIn(a));
  const texts = all.filter((report) => report.language === language);
  const sources = sourcesIn(language);
  const reports = sources > 1 ? texts.map(readReport) : [];
  return {
    sources,
    reports: texts.length,
    agreed: agreementsAmong(reports).map((point) => ({ sentences: point.map(quote) })),
    alone: ownPointsAmong(reports).map(quote),
    figures: differencesAmong(reports).map(({ label, hasRisen, quantities }) => ({
      label,
      kind: hasRisen ? "rose" : "differs",
      sentences: quantities.map(({ statement, amount, start, end }) => ({ ...quote(statement), amount, start, end })),
    })),
  };
}

function quote({ text, report: { url, source, time } }: Statement): Quotation {
  return { text, url, source, date: isoTime(time) };
}
