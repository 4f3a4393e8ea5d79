import { fileUnder } from "../../core/multimap.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Condition } from "../../text/query/pattern.js";
import { QueryIndex } from "../../text/query/query-index.js";
import { lexiconOf } from "../../text/terms/lexicon.js";
import type { ListsView } from "../lists/view.js";
import { Mentions } from "./mentions.js";
import { remembered } from "./remembered.js";
import type { Topic } from "./topic.js";

const NOTHING: ReadonlySet<Condition> = new Set();

/** The topics that have some of their words in a document, each with whether those may satisfy its query. */
type Touched = Map<Topic, boolean>;

/** The topics by the words of their queries and the names on their lists, as one language reads them. */
export class WordIndex {
  readonly byKey = new Map<string, Topic[]>();
  readonly keys: ReadonlySet<string>;
  readonly #queries = new QueryIndex<Topic>();
  /** A query such as `lang:de` needs no word or site. */
  readonly #unconditional: Topic[] = [];
  readonly #touched = remembered<Touched>();
  #names: { edition: string; byFirstKey: Map<string, { topic: Topic; keys: string[] }[]> } | undefined;

  constructor(
    private readonly topics: Topic[],
    private readonly language: string,
    private readonly lists: ListsView["lists"],
  ) {
    for (const topic of topics) {
      const { wanted, keys } = topic.queryIn(language);
      for (const key of keys) fileUnder(this.byKey, key, topic);
      if (wanted) this.#queries.add(topic, wanted);
      if (wanted && this.#maySatisfy(wanted, NOTHING)) this.#unconditional.push(topic);
    }
    this.keys = new Set(this.byKey.keys());
  }

  touchedBy(document: FullRevision): Touched {
    return this.#touched(document, [], () => {
      const found = new Map<Topic, Set<Condition>>();
      for (const { owner, sought } of this.#queries.cuesIn(Mentions.in(document)))
        found.set(owner, (found.get(owner) ?? new Set<Condition>()).add(sought));
      const touched: Touched = new Map(this.#unconditional.map((topic) => [topic, true]));
      for (const [topic, parts] of found)
        touched.set(topic, this.#maySatisfy(topic.queryIn(this.language).wanted as Condition, parts));
      return touched;
    });
  }

  /** The topics that list a name whose words the document has. */
  namedIn(document: FullRevision): Topic[] {
    const byFirstKey = this.#namesByFirstKey;
    if (byFirstKey.size === 0) return [];
    const mentions = Mentions.in(document);
    const named: Topic[] = [];
    for (const first of ["", ...document.terms.map(({ key }) => key)])
      for (const { topic, keys } of byFirstKey.get(first) ?? []) if (mentions.hasWords(keys)) named.push(topic);
    return named;
  }

  get #namesByFirstKey(): Map<string, { topic: Topic; keys: string[] }[]> {
    const edition = this.lists.namesEdition;
    if (this.#names?.edition === edition) return this.#names.byFirstKey;
    const byFirstKey = new Map<string, { topic: Topic; keys: string[] }[]>();
    const listing = new Set(this.lists.ids().map(([topic]) => topic));
    for (const topic of this.topics.filter(({ name }) => listing.has(name)))
      for (const keys of topic.names.keysIn(this.language)) fileUnder(byFirstKey, keys[0] ?? "", { topic, keys });
    this.#names = { edition, byFirstKey };
    return byFirstKey;
  }

  /** `found` are the words, phrases and sites that the document may have. */
  #maySatisfy(condition: Condition, found: ReadonlySet<Condition>): boolean {
    const may = (one: Condition): boolean => this.#maySatisfy(one, found);
    switch (condition.kind) {
      case "all":
        return condition.of.every(may);
      case "any":
        return condition.of.some(may);
      case "most":
        return condition.of.filter(may).length >= Math.min(2, condition.of.length);
      case "near":
        return condition.left.some(may) && condition.right.some(may);
      case "not":
        return true;
      case "lang":
        return lexiconOf(this.language).language === condition.language;
      default:
        return found.has(condition);
    }
  }
}
