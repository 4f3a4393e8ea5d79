import { excerptOf } from "../../core/text.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Topic } from "../relevance/view.js";
import { type Citation, cite, placedRevision } from "./citation.js";
import { firstAmong } from "./first.js";
import type { Story } from "./story.js";
import type { StoriesDeps } from "./view.js";

const SOURCES_NAMED = 5;
const REPORTS_JUDGED = 20;

/** Notes, once, that a story has enough sources and matches a topic, if there are any topics. */
export function corroborate(tx: Transaction, deps: StoriesDeps, story: Story, latest: Revision): void {
  const { corpus, stories, settings } = deps;
  if (story.corroborated !== undefined || story.sources < settings.stories.sources || latest.backlog) return;
  if (stories.originalOf(latest.document) !== undefined || corpus.inbox.isMuted(story.id)) return;
  // The earlier reports are judged while the story has just enough sources. After that, only a newcomer can change the answer.
  if (story.sources > settings.stories.sources && !isWanted(deps, topicsOf(deps, [latest]))) return;
  const reports = stories.timelines.firstOfEachSource(story).flatMap((member) => {
    const [revision, citation] = [placedRevision(deps, member), cite(deps, member)];
    return revision && citation ? { revision: corpus.read(revision), citation } : [];
  });
  const [first] = reports;
  if (!first) return;
  const revisions = reports.map(({ revision }) => revision);
  const citations = reports.map(({ citation }) => citation);
  const early = stories.timelines
    .reportsOf(story.id, REPORTS_JUDGED)
    .flatMap((member) => placedRevision(deps, member) ?? []);
  const topics = topicsOf(deps, [...early, latest]);
  if (!isWanted(deps, topics)) return;
  const { url, title } = first.citation;
  const earliest = firstAmong(citations);

  stories.markCorroborated(tx, story.id, latest.time);
  stories.corroborations.put(tx, latest, {
    reason: reasonFor(citations, earliest),
    url,
    title,
    excerpt: excerptOf(first.revision.text),
    story: String(story.id),
    topics,
    ...deps.ontology.eventLabelsOf(revisions),
    sources: story.sources,
    first: first.citation,
    tied: earliest.slice(1),
    reports: citations,
  });
}

/** The topics stage comes later, so it has not judged the latest reports yet. */
function topicsOf({ corpus, topicIndex }: StoriesDeps, revisions: Revision[]): string[] {
  const matched = new Set<Topic>();
  for (const report of revisions.map((revision) => corpus.read(revision))) {
    for (const topic of topicIndex.concerning(report))
      if (!matched.has(topic) && topic.relevanceOf(report).isMatch) matched.add(topic);
  }
  return topicIndex.inOrder(matched).map(({ name }) => name);
}

function isWanted({ topics }: StoriesDeps, matched: string[]): boolean {
  return matched.length > 0 || topics().length === 0;
}

function reasonFor(reports: Citation[], earliest: Citation[]): string {
  const later = reports.filter((report) => !earliest.includes(report));
  const first = earliest.length > 1 ? `${namesOf(earliest)} (tied for first)` : `first ${namesOf(earliest)}`;
  return `${reports.length} independent sources report it: ${first}${later.length > 0 ? `, then ${namesOf(later)}` : ""}.`;
}

function namesOf(reports: Citation[]): string {
  const named = reports.slice(0, SOURCES_NAMED).map(({ source }) => source);
  return named.join(", ") + (reports.length > named.length ? ` and ${reports.length - named.length} more` : "");
}
