const ABSENT = undefined as string | undefined;

/** The attributes that extraction reads. All elements have all the keys, since objects of one shape are read fastest. */
const BLANK = {
  class: ABSENT,
  id: ABSENT,
  href: ABSENT,
  rel: ABSENT,
  role: ABSENT,
  style: ABSENT,
  hidden: ABSENT,
  src: ABSENT,
  alt: ABSENT,
  title: ABSENT,
  "aria-label": ABSENT,
  type: ABSENT,
  name: ABSENT,
  property: ABSENT,
  content: ABSENT,
  "http-equiv": ABSENT,
  itemprop: ABSENT,
  itemtype: ABSENT,
  datetime: ABSENT,
  pubdate: ABSENT,
  lang: ABSENT,
  "xml:lang": ABSENT,
  disabled: ABSENT,
  "aria-disabled": ABSENT,
  value: ABSENT,
};

export type Attributes = typeof BLANK;

export function blankAttributes(): Attributes {
  return { ...BLANK };
}

/** Shared by all elements that have none. */
export const NO_ATTRIBUTES = blankAttributes();

/** An element, reduced to what choosing the main text needs. */
export interface Box {
  /** Its place in `Page.boxes`, where a box comes before all those inside it. */
  index: number;
  /** The index of the last box inside it. */
  last: number;
  tag: string;
  attributes: Attributes;
  parent: Box | undefined;
}

/** A paragraph, heading, list item or table row. */
export interface Block {
  text: string;
  /** The innermost element around all of the text. */
  box: Box;
  /** The innermost element that lays the text out as a block. */
  tag: string;
  /** How many of the characters are in links. */
  linked: number;
}

export interface Anchor {
  attributes: Attributes;
  /** The block that holds its first words, which are `block.text.slice(start, end)`. None if it has no words. */
  block?: Block;
  start: number;
  end: number;
  /** The description of an image inside it. */
  alt?: string;
}

/** All that one pass over an HTML document collects. */
export interface Page {
  /** Stands for the document, around all elements. */
  root: Box;
  boxes: Box[];
  /** The index of each box's parent. Sums over the tree run several times faster on these than on the boxes. */
  parents: number[];
  /** The few boxes that say what they are, by a tag such as `main` or `time`, by a role or by microdata. */
  landmarks: Box[];
  blocks: Block[];
  anchors: Anchor[];
  title: string;
  language?: string;
  base?: string;
  /** The first content given for each name of a meta element, by its name in lower case. */
  meta: Map<string, string>;
  /** The attributes of each link element. */
  relations: Attributes[];
  /** The JSON-LD scripts. */
  linkedData: string[];
}

export function isHeading({ tag }: Block): boolean {
  return tag.length === 2 && tag >= "h1" && tag <= "h6";
}

export function hasRelation(attributes: Attributes, relation: string): boolean {
  const relations = attributes.rel?.toLowerCase() ?? "";
  return relations.includes(relation) && relations.split(/[\s,]+/).includes(relation);
}
