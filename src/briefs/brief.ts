/** A document to send on. It is plain data, and all of its text is plain text: each format has to escape it. */
export interface Brief {
  title: string;
  /** What it covers, on one line. */
  subtitle?: string;
  /** The user's own introduction. */
  note?: string;
  /** What the reader must know first: that nothing was found, or that sources were failing. */
  warnings: string[];
  /** The weightiest first. */
  stories: BriefStory[];
  /** How many stories there were to choose from. Those that are not told are counted as left out. */
  total?: number;
  /** What follows the stories: edits, new names, rising subjects. None is empty. */
  sections: BriefSection[];
  /** Each other kind of thing that is not shown, with its count, such as "3 muted stories". */
  leftOut: string[];
}

export interface BriefStory {
  story: string;
  /** The headline that says most of what the reports share. */
  title: string;
  /** Of the title and the summary. */
  language: string;
  /** The days of its first and last report, as 2026-03-31. */
  from: string;
  to: string;
  /** The day of the story's first report, if that is before `from`. */
  began?: string;
  /** How many independent sources the reports have. */
  sources: number;
  /** Empty if no report has a whole sentence. */
  summary: CitedSentence[];
  /** All of them, earliest first, copies included. */
  reports: BriefReport[];
  /** The user's own remark. */
  note?: string;
}

/** A sentence as it stands in the report at `url`. */
export interface CitedSentence {
  text: string;
  url: string;
}

export interface BriefReport {
  url: string;
  title: string;
  source: string;
  /** When it was published, or else when it was seen. */
  date: string;
  /** It repeats the wording of another of the reports. */
  isCopy?: boolean;
}

export interface BriefSection {
  heading: string;
  items: BriefItem[];
}

export interface BriefItem {
  title: string;
  url?: string;
  text: string;
  /** A few lines of an edit. */
  lines?: EditedLine[];
  /** The user's own remark. */
  note?: string;
}

export interface EditedLine {
  /** What it belongs to, such as its heading. */
  under?: string;
  parts: { kind: "same" | "removed" | "added"; text: string }[];
}
