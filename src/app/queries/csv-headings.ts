// The header rows of tables that have no record to learn them from.

export const HIT_HEADINGS = "url,title,score,date (UTC),day,source,topics,labels,snippet,terms".split(",");

export const DOCUMENT_HEADINGS = [
  ..."url,aliases,title,text,language,mediaType,date (UTC),published (UTC),tags".split(","),
  ..."retiredLabels,labels,topics,mentions,story,copyOf,isSummary".split(","),
];

export const SAVED_ITEM_HEADINGS =
  "position,kind,title,note,summary,from,to,source,url,sources,otherUrls,saved (UTC)".split(",");

export function coverageHeadings(by: string): string[] {
  return ["from", "to", by, "count", "share", "documents", "hasData", "isPartial", "retention"];
}
