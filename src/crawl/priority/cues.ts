import type { ListsView } from "../../stages/lists/view.js";
import type { Topic } from "../../stages/relevance/topic.js";
import { wordKeys } from "../../text/terms/analyse-text.js";

export type CuesIn = (language: string) => ReadonlySet<string>;

/** The keys that can change a topic's coverage: the same set, until its lists or examples change. */
export function cuesOfTopic(topic: Topic, { lists }: Pick<ListsView, "lists">): CuesIn {
  const known = new Map<string, { basis: unknown[]; cues: Set<string> }>();
  return (language) => {
    const { keys, alternatives } = topic.queryIn(language);
    const [names, wanted] = [lists.namesOf(topic.name), alternatives.length > 0 ? undefined : topic.examples.wanted];
    const before = known.get(language);
    if (before && before.basis[0] === names && before.basis[1] === wanted) return before.cues;
    const cues = new Set([
      ...keys,
      ...names.flatMap(({ name }) => wordKeys(name, language)),
      ...(wanted?.words.keys() ?? []),
    ]);
    known.set(language, { basis: [names, wanted], cues });
    return cues;
  };
}
