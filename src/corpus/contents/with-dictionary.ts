import type { AnalysisTask } from "../../text/analyse.js";
import type { DocumentStore } from "../document-store.js";

/** The task with the dictionary of its page's site, if that has one. */
export function withDictionary(task: AnalysisTask | undefined, documents: DocumentStore): AnalysisTask | undefined {
  const dictionary = task?.content && documents.dictionaryFor(task.content.raw.url);
  return dictionary ? { ...task, dictionary } : task;
}
