import { LRUCache } from "lru-cache";
import { UsageError } from "../../core/errors.js";
import { digest } from "../../core/hash.js";
import type { Steps } from "../../core/steps.js";
import type { FullRevision } from "../../corpus/corpus.js";
import { Query } from "../../text/query/query.js";
import type { WeightedTerm } from "../../text/terms/term.js";
import type { ListsView } from "../lists/view.js";
import type { OntologyView } from "../ontology/view.js";
import type { TopicSettings } from "../topic-settings.js";
import { anyOf, type Evidence, NO_EVIDENCE } from "./evidence.js";
import { Examples } from "./examples.js";
import { gistOf, tellingWords } from "./gist.js";
import { coverUnits, judgeCondition } from "./judge-query.js";
import { Learned, type LearnedDeps } from "./learned.js";
import { ListedNames } from "./listed-names.js";
import { Mentions } from "./mentions.js";
import {
  type Grounds,
  IRRELEVANT,
  NEAR,
  oddsOf,
  type Probe,
  type Relevance,
  scoreOf,
  type Unmarked,
} from "./relevance.js";
import { remembered } from "./remembered.js";
import { subjectOdds, type Vocabulary } from "./subject.js";
import { taughtLabelsOf } from "./taught-labels.js";
import { type QueryUnit, type TopicQuery, topicQueryOf } from "./topic-query.js";

const ALWAYS = Number.NEGATIVE_INFINITY;
const NEVER = Number.POSITIVE_INFINITY;
const CAPITAL = /\p{Lu}/u;
/** The best odds of a text that has a name only as a common word. Marks can still win it over. */
const AS_COMMON_WORD = -1;

/** What the query and the lists find in a document. */
interface Found extends Evidence {
  basis: "query" | "list";
  isRuledOut: boolean;
}

/** Judges documents and links by a topic's query, lists and examples, by what its matches teach, and by the user's marks. */
export class Topic {
  /** Stands for all that decides which documents mention it. */
  readonly queryDigest: string;
  readonly examples: Examples;
  readonly #learned: Learned;
  readonly #found = remembered<Found>();
  readonly #judged = remembered<Relevance>();
  readonly #query: Query;
  readonly #queries = new LRUCache<string, TopicQuery>({
    max: 64,
    memoMethod: (language) => topicQueryOf(this.#query.conditionIn(language)),
  });

  constructor(
    readonly name: string,
    readonly settings: TopicSettings,
    private readonly deps: LearnedDeps & OntologyView & ListsView,
  ) {
    this.#query = new Query(settings.query, deps.corpus.index.settings);
    if (!this.queryIn("und").wanted && settings.examples.length === 0) {
      throw new UsageError("empty-query", `the query "${settings.query}" has no word to look for: add a specific one`);
    }
    this.queryDigest = digest(JSON.stringify([settings.query, settings.match]));
    this.examples = new Examples(name, settings.examples, deps.corpus, deps.feedback);
    const unmarked = (document: FullRevision): Unmarked => this.withoutMarks(document).unmarked;
    this.#learned = new Learned({ name, queryDigest: this.queryDigest, unmarked }, deps);
  }

  /** Whether its clear matches teach it a vocabulary. */
  get learns(): boolean {
    return this.settings.match === "subject" && this.queryIn("und").alternatives.length > 0;
  }

  queryIn(language: string): TopicQuery {
    // Text too short to tell its language is read as English.
    return this.#queries.memo(language === "und" ? "en" : language);
  }

  get names(): ListedNames {
    return ListedNames.of(this.deps.lists.namesOf(this.name));
  }

  /** A document that has none of its words must pass one of these to match it or come near. Its examples are left aside. */
  *probes(): Steps<Probe[]> {
    const byMarks = (yield* this.#learned.takeLessons())?.probes ?? [];
    const { vocabulary } = this.#learned;
    if (!vocabulary) return byMarks;
    const { weights: vector, language, bar, bias } = vocabulary;
    const least = bar - bias + this.#barFor(false, language) - NEAR;
    return least === NEVER ? byMarks : [{ vector, language, least }, ...byMarks];
  }

  /** It takes no account of document frequencies: a store that is full of the topic would make its own words look common. */
  evidenceIn(document: FullRevision): Found {
    const labels = this.settings.match === "mention" ? undefined : taughtLabelsOf(document, this.deps.ontology);
    return this.#found(document, [labels, this.names], () => this.#find(document, labels));
  }

  relevanceOf(document: FullRevision): Relevance {
    const labels = this.settings.labels.length > 0 && this.deps.ontology.labelsOf(document);
    const basis = [this.evidenceIn(document), labels, this.examples.state, this.#learned.state];
    return this.#judged(document, basis, () => this.#withMarks(document));
  }

  /** Judges again by today's marks, from what it made of a document before. `terms` is read only if there are any. */
  reconsider(document: number, unmarked: Unmarked, terms: () => WeightedTerm[]): Pick<Relevance, "score" | "isMatch"> {
    const verdict = this.deps.feedback.verdictOn(document, this.name);
    if (verdict) return { score: Number(verdict === "relevant"), isMatch: verdict === "relevant" };
    const lessons = unmarked.bar === NEVER ? undefined : this.#learned.lessons;
    const odds = lessons?.oddsOf(unmarked, gistOf(terms())) ?? unmarked.odds;
    return { score: scoreOf(odds), isMatch: odds >= unmarked.bar };
  }

  /** Why marks make a match of a document that is none without them. */
  groundsByMarks({ document, terms }: FullRevision): Pick<Grounds, "basis" | "terms"> {
    if (this.deps.feedback.verdictOn(document, this.name)) return { basis: "feedback", terms: [] };
    const { lessons } = this.#learned;
    return { basis: "marks", terms: lessons ? tellingWords(terms, lessons.weights) : [] };
  }

  /** Tells how much of the topic a few words hold, such as a link's: from 0 to 1. One is good for all links of a page. */
  coverageIn(language: string): (keys: string[]) => number {
    const { names } = this;
    const { alternatives, keys: asked } = this.queryIn(language);
    const byExamples = alternatives.length > 0 ? undefined : this.examples.coverage();
    return (keys): number => {
      if (names.areAmong(keys, language)) return 1;
      if (byExamples) return byExamples(keys);
      return keys.some((key) => asked.has(key)) ? Math.max(...alternatives.map((units) => coverUnits(units, keys))) : 0;
    };
  }

  #find(document: FullRevision, taught: QueryUnit[] = []): Found {
    const { wanted, limits, keys } = this.queryIn(document.language);
    const mentions = Mentions.in(document);
    if (!limits.every((limit) => mentions.satisfies(limit)))
      return { ...NO_EVIDENCE, basis: "query", isRuledOut: true };
    const labels = taught.filter((label) => label.keys.every((key) => keys.has(key)));
    const byQuery = wanted ? judgeCondition(wanted, mentions, labels) : NO_EVIDENCE;
    const byName = this.names.evidenceIn(document);
    // A list is named only where it made the difference.
    const basis = byName.isSatisfied && !byQuery.isSatisfied ? "list" : "query";
    // A crawl that learned from the pages of a wrong name would leave the topic, so names add no strength.
    return { ...anyOf([byQuery, byName]), strength: byQuery.strength, basis, isRuledOut: false };
  }

  #withMarks(document: FullRevision): Relevance {
    const own = this.withoutMarks(document);
    const verdict = this.deps.feedback.verdictOn(document.document, this.name);
    const { score, isMatch } = this.reconsider(document.document, own.unmarked, () => document.terms);
    if (isMatch === own.isMatch && !verdict) return isMatch || own.score > 0 ? { ...own, score } : own;
    if (!isMatch) return { ...own, score, isMatch, strength: 0, veto: "feedback" };
    const grounds = own.isMatch ? own : { ...own, ...this.groundsByMarks(document) };
    return { ...grounds, score, isMatch, strength: Math.max(own.strength, score), veto: undefined };
  }

  withoutMarks(document: FullRevision): Relevance {
    const found = this.evidenceIn(document);
    if (found.isRuledOut) return { ...IRRELEVANT, veto: "avoided-word" };
    const bySubject = this.#bySubject(document, found);
    const likeness = this.examples.scoreOf(document);
    const strength = Math.max(found.strength, likeness);
    const isByExamples =
      likeness > 0 && !bySubject.isMatch && likeness >= Math.min(bySubject.score, this.settings.threshold);
    const best = isByExamples ? this.#byExamples(document, likeness, found) : bySubject;
    // The strength stays, so that the crawl goes on while the model has yet to learn the label.
    return this.#admits(document) ? { ...best, strength } : { ...IRRELEVANT, strength, veto: "label" };
  }

  #bySubject({ language, terms }: FullRevision, found: Found): Omit<Relevance, "strength"> {
    const { isSatisfied: isMentioned, count, total: mentions = count, inTitle, basis } = found;
    const learned = this.#learned.vocabulary;
    const vocabulary = learned?.language === language ? learned : undefined;
    const most = this.#hasNameAsCommonWord(found, vocabulary, language) ? AS_COMMON_WORD : NEVER;
    const odds = Math.min(most, subjectOdds(found, vocabulary, terms));
    const bar = this.#barFor(isMentioned, language);
    const judged = { score: scoreOf(odds), isMatch: odds >= bar, unmarked: { odds, isMentioned, bar } };
    if (isMentioned || !vocabulary || !judged.isMatch)
      return { ...judged, basis, terms: found.terms, mentions, inTitle };
    return { ...judged, basis: "vocabulary", terms: tellingWords(terms, vocabulary.weights) };
  }

  /** The user typed a name, and the clear matches bear that out. So a text on turkeys or apples is on something else. */
  #hasNameAsCommonWord({ isSatisfied, terms }: Found, vocabulary: Vocabulary | undefined, language: string): boolean {
    if (!isSatisfied || !vocabulary?.isName || terms.length === 0) return false;
    const typed = this.queryIn(language).alternatives.flat();
    return typed.every(({ written }) => CAPITAL.test(written)) && terms.every((term) => !CAPITAL.test(term));
  }

  #barFor(isMentioned: boolean, language: string): number {
    const { match, threshold } = this.settings;
    if (match === "mention") return isMentioned ? ALWAYS : NEVER;
    if (isMentioned) return oddsOf(threshold);
    // A low threshold asks for weak mentions, and not for guesses.
    return this.queryIn(language).isLoose ? Math.max(0, oddsOf(threshold)) : NEVER;
  }

  #byExamples({ terms }: FullRevision, score: number, found: Found): Omit<Relevance, "strength"> {
    const unmarked = { odds: oddsOf(score), isMentioned: found.isSatisfied, bar: oddsOf(this.settings.threshold) };
    const isMatch = unmarked.odds >= unmarked.bar;
    return { score, isMatch, unmarked, basis: "examples", terms: tellingWords(terms, this.examples.wanted.vector) };
  }

  #admits(document: FullRevision): boolean {
    const wanted = this.settings.labels.map((label) => label.toLowerCase());
    if (wanted.length === 0) return true;
    const { labels, formerLabels = [] } = this.deps.ontology.eventLabelsOf([document]);
    return [...labels, ...formerLabels].some((label) => wanted.includes(label.toLowerCase()));
  }
}
