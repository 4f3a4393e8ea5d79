import { ContextGraph } from "../../dist/src/crawl/priority/context-graph.js";
import { GrownVector } from "../../dist/src/crawl/priority/grown-vector.js";
import { LinkLearner } from "../../dist/src/crawl/priority/link-learner.js";
import { ListStore } from "../../dist/src/stages/lists/list-store.js";
import { Ontology } from "../../dist/src/stages/ontology/ontology.js";
import { ListedNames } from "../../dist/src/stages/relevance/listed-names.js";

const NONE = [];

/** A part is turned off by giving some of the product's methods one answer: `[class, method, answer]`. */
const LINK_LEARNING = [
  [LinkLearner, "learnFromLead"],
  [LinkLearner, "learnFromPage"],
];
const TOPIC_WORDS = [[GrownVector, "grow"]];

/** Each variant is compared with its `base`, or else with the first of its table. */
export const TABLES = {
  crawl: [
    { name: "adaptive" },
    { name: "adaptive, nothing learned", off: [...LINK_LEARNING, ...TOPIC_WORDS, [ContextGraph, "add"]] },
    { name: "adaptive, no link learning", off: LINK_LEARNING },
    { name: "adaptive, no topic words", off: TOPIC_WORDS },
    { name: "adaptive, no context graph", off: [[ContextGraph, "add"]] },
    { name: "context-graph", strategy: "context-graph" },
    {
      name: "context-graph, no labels",
      strategy: "context-graph",
      base: "context-graph",
      off: [[Ontology, "labelsOf", NONE]],
    },
    { name: "best-first", strategy: "best-first" },
    { name: "breadth-first", strategy: "breadth-first" },
  ],
  watch: [
    { name: "list", hasList: true },
    { name: "no list" },
    { name: "list, seeds only", hasList: true, off: [[ListStore, "members", NONE]] },
    { name: "list, no names in links", hasList: true, off: [[ListedNames, "areAmong", false]] },
  ],
};

export async function withPartsOff({ off = [] }, run) {
  const originals = off.map(([{ name, prototype }, method, answer]) => {
    const original = prototype[method];
    // Otherwise a renamed method would pass for a part that makes no difference.
    if (!original) throw new Error(`${name} has no method ${method} to turn off`);
    prototype[method] = () => answer;
    return [prototype, method, original];
  });
  try {
    return await run();
  } finally {
    for (const [prototype, method, original] of originals) prototype[method] = original;
  }
}
