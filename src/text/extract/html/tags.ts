import { Vocabulary } from "./vocabulary.js";

/** What is known of all elements of one name. */
export interface Tag {
  name: string;
  /** Numbers the tags of a page from 0. */
  id: number;
  isVoid: boolean;
  isBlock: boolean;
  isLandmark: boolean;
  /** Its text is not for reading. */
  isSilent: boolean;
  /** The elements whose end tag may be left out before this one starts. */
  ends?: string[];
  /** Set where the content is text, even if it looks like tags: the pattern of its end. */
  rawTextEnd?: RegExp;
  /** Set where the content is in another language than the element itself. */
  holds?: "foreign" | "html";
}

const names = (list: string): string[] => list.split(" ");

const VOID = names("area base basefont br col embed frame hr img input keygen link meta param source track wbr");
const HEADINGS = names("h1 h2 h3 h4 h5 h6");
const AFTER_PARAGRAPH = names(
  "address article aside blockquote details div dl fieldset figcaption figure footer form header hr main nav ol p pre section table ul",
);
const BLOCK = [
  ...AFTER_PARAGRAPH,
  ...HEADINGS,
  ...names("body caption center dd dialog dt hgroup legend li menu noscript summary tr"),
];
const LANDMARKS = names("body main article section aside header time");
const SILENT = names(
  "script style title template svg select datalist textarea iframe noembed audio video rt rp annotation",
);
const RAW_TEXT = names("script style title textarea xmp iframe noembed");
const FOREIGN = names("svg math");
const HTML_WITHIN_FOREIGN = names("foreignobject desc title mi mo mn ms mtext annotation-xml");
const CONTROLS = names("button datalist input select textarea");
/** Listed only so that they are found quickly. */
const COMMON = names("html head span b i em strong small sup sub code time label picture thead path g use");

const IMPLIED_ENDS: [starting: string[], ended: string[]][] = [
  [AFTER_PARAGRAPH, ["p"]],
  [HEADINGS, [...HEADINGS, "p"]],
  [["a"], ["a"]],
  [["li"], ["li"]],
  [names("dd dt"), names("dd dt")],
  [names("rt rp"), names("rt rp")],
  [["body"], ["head"]],
  [names("tbody tfoot"), names("thead tbody")],
  [["tr"], names("tr th td")],
  [["th"], names("th td")],
  [["td"], names("thead th td")],
  [["option"], ["option"]],
  [["optgroup"], names("option optgroup")],
  [
    [...CONTROLS, "output"],
    [...CONTROLS, "option", "optgroup"],
  ],
];

function describe(name: string, id: number): Tag {
  return {
    name,
    id,
    isVoid: VOID.includes(name),
    isBlock: BLOCK.includes(name),
    isLandmark: LANDMARKS.includes(name),
    isSilent: SILENT.includes(name),
    ends: IMPLIED_ENDS.find(([starting]) => starting.includes(name))?.[1],
    rawTextEnd: RAW_TEXT.includes(name) ? new RegExp(`</${name}[\\s/>]`, "gi") : undefined,
    holds: FOREIGN.includes(name) ? "foreign" : HTML_WITHIN_FOREIGN.includes(name) ? "html" : undefined,
  };
}

const LISTED = [VOID, BLOCK, SILENT, RAW_TEXT, FOREIGN, HTML_WITHIN_FOREIGN, COMMON, IMPLIED_ENDS.flat(2)];
const KNOWN = [...new Set(LISTED.flat())].map(describe);
const VOCABULARY = new Vocabulary(KNOWN.map((tag) => [tag.name, tag]));

/** The tags of one page: those that HTML gives a meaning, and any others that it uses. */
export class Tags {
  readonly #others = new Map<string, Tag>();

  at(html: string, start: number, end: number): Tag {
    const known = VOCABULARY.find(html, start, end);
    if (known) return known;
    const name = html.slice(start, end).toLowerCase();
    const tag = this.#others.get(name) ?? describe(name, KNOWN.length + this.#others.size);
    this.#others.set(name, tag);
    return tag;
  }
}
