import type { FullRevision } from "../../corpus/corpus.js";
import { type Occurrences, Passage } from "../../text/query/passage.js";
import type { Pattern } from "../../text/query/pattern.js";
import { analyseText } from "../../text/terms/analyse-text.js";
import { type Evidence, NO_EVIDENCE } from "./evidence.js";

/** BM25's constants: how soon further mentions stop adding, and how much a long text discounts them. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;
const USUAL_WORDS = 500;
const MENTIONS_FOR_TITLE = 2;

/** For prominence, a headline is worth this many further mentions, and the very first word this many. */
const BONUS = { title: 4, opening: 2 };
/** A first mention after this many words gets half of the opening's bonus. */
const HALF_OPENING = 20;
/** Even the shortest text has room for an aside, so it counts as if it were this many words longer. */
const PADDING = 150;

/** Looks up how strongly one document speaks of a word or phrase. */
export class Mentions extends Passage {
  static #latest: Mentions | undefined;
  #entry: { passage: Passage; words: number } | undefined;

  /** Topics ask about the same document in turn. Only the latest is kept, since its words take far more room than its text. */
  static in(document: FullRevision): Mentions {
    if (Mentions.#latest?.document !== document) Mentions.#latest = new Mentions(document);
    return Mentions.#latest;
  }

  private constructor(private readonly document: FullRevision) {
    super(document);
  }

  of(pattern: Pattern): Evidence {
    const found = this.find(pattern);
    if (!found) return NO_EVIDENCE;
    const evidence = this.weigh(found);
    return { ...evidence, prominence: Math.max(evidence.prominence, this.#prominenceInEntry(pattern)) };
  }

  /** What its feed said of it is a text of its own, and not an aside at the end of a page that may be a wall. */
  #prominenceInEntry(pattern: Pattern): number {
    const { url, said, language } = this.document;
    if (!said) return 0;
    if (!this.#entry) {
      const { terms, words } = analyseText({ title: "", text: said }, language);
      this.#entry = { words, passage: new Passage({ url, title: "", text: said, language, terms }) };
    }
    const found = this.#entry.passage.find(pattern);
    return found ? this.weigh(found, this.#entry.words).prominence : 0;
  }

  weigh(
    { written, count, inTitle, position, isName }: Omit<Occurrences, "keys">,
    words = this.document.words,
  ): Evidence {
    const weighted = count + (inTitle ? MENTIONS_FOR_TITLE : 0);
    const strength = weighted / (weighted + SATURATION * (1 - LENGTH_SHARE + (LENGTH_SHARE * words) / USUAL_WORDS));
    const placed = count + (inTitle ? BONUS.title : 0) + BONUS.opening / (1 + position / HALF_OPENING);
    const prominence = placed / Math.sqrt((words + PADDING) / (USUAL_WORDS + PADDING));
    return { isSatisfied: true, prominence, strength, count, inTitle, isName, terms: [written] };
  }
}
