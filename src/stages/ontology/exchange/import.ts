import type { Requests } from "../changes.js";
import { requestParents, requestRemoval, requestRules } from "../differences.js";
import type { Label } from "../label.js";
import type { Moment } from "../maintenance.js";
import type { Model } from "../model.js";
import type { Wishes } from "../wishes.js";

/** An imported label takes the place of one with its name or its term. Those that are blocked or merged here stay out. */
export function* requestImport(model: Model, all: Label[], wishes: Wishes, moment: Moment): Requests {
  const labels = all.filter(({ name }) => !wishes.forbids(name));
  for (const { name, key, pinned, merged, formerly } of labels) {
    const rivals = [model.get(name), key === undefined ? undefined : model.learnedFrom(key)];
    for (const rival of new Set(rivals)) {
      if (rival && (rival.name !== name || rival.key !== key))
        yield* requestRemoval(model, rival.name, "An imported label replaces it.");
    }
    for (const one of merged ?? [])
      yield* requestRemoval(model, one.name, `The imported model merges it into "${name}".`);
    const own = model.get(name);
    // What the user decided here stands.
    const allMerged = new Map([...(own?.merged ?? []), ...(merged ?? [])].map((one) => [one.name, one]));
    const properties = {
      pinned: pinned || own?.pinned,
      merged: [...allMerged.values()],
      formerly: own?.formerly ?? formerly,
      importedAt: moment.age,
    };
    if (own) model.amend(name, properties);
    else
      yield {
        type: "AddLabel",
        label: name,
        reason: "It was imported.",
        properties: { key, since: moment.time, ...properties },
      };
  }
  // Old relations go before any new one comes, lest the two make a cycle together.
  for (const label of labels) {
    const current = model.get(label.name);
    if (!current) continue;
    yield* requestRules(model, current, label);
    yield* requestParents(
      current,
      current.broader.filter((name) => label.broader.includes(name)),
    );
  }
  for (const { name, broader } of labels) {
    const current = model.get(name);
    if (current) yield* requestParents(current, broader);
  }
}
