import { hasCapital, type Name } from "../../../text/lists/prose/names.js";
import { lowered, type Prose } from "../../../text/lists/prose/prose.js";
import { SHORT_TITLES } from "../../../text/lists/prose/vocabulary.js";
import { HOLE } from "./wrapper.js";

/** Each context of a seed, with all the names that have it. */
export function sharedContexts(prose: Prose, names: Name[], isSeed: (name: Name) => boolean): [string, Name[]][] {
  const sharing = new Map(
    names.filter(isSeed).flatMap((name) => contextsOf(prose, name).map((one): [string, Name[]] => [one, []])),
  );
  for (const name of names) for (const context of contextsOf(prose, name)) sharing.get(context)?.push(name);
  return [...sharing];
}

/** The word before a name and the word after it, as in `Sen. [...]` and `[...] voters`. A stop word alone says too little. */
function contextsOf(prose: Prose, { first, last }: Name): string[] {
  const { tokens } = prose;
  const isNear = (at: number): boolean => at > 0 && at < tokens.length && /^ ?$/.test(prose.before(at));
  const wordAt = (at: number): string => tokens[at]?.word.written ?? "";
  const contexts: string[] = [];
  if (
    tokens[first - 1]?.isTerm &&
    (isNear(first) || (prose.before(first) === ". " && SHORT_TITLES.has(lowered(tokens[first - 1]))))
  ) {
    contexts.push(wordAt(first - 1) + prose.before(first) + HOLE);
  } else if (isNear(first) && isNear(first - 1) && tokens[first - 2]?.isTerm && !hasCapital(tokens[first - 2])) {
    contexts.push(`${wordAt(first - 2)} ${wordAt(first - 1)} ${HOLE}`);
  }
  if (isNear(last + 1) && tokens[last + 1]?.isTerm) contexts.push(`${HOLE} ${wordAt(last + 1)}`);
  return contexts;
}
