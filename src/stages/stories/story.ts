/** A document's place in a story. */
export interface StoryPlace {
  document: number;
  story: number;
  /** The first revision that had its wording. Of the documents that share it, its maker's or else the earliest is the original. */
  text: number;
  source: string;
  /** When it was published, or else when it was seen. */
  time: number;
}

export interface Story {
  /** Never reused. After a join, it leads to the story that took its reports. */
  id: number;
  /** Copies included. */
  documents: number;
  /** The documents that are not copies. */
  reports: number;
  /** The sources that have a report of their own. */
  sources: number;
  /** The time of its latest report. */
  updated: number;
  /** When `story.corroborated` fired. */
  corroborated?: number;
}

/** A place in a list that is sorted by time. */
export type Position = [time: number, id: number];
