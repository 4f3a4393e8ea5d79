/** One line of a page, with what it belongs to. */
export interface PageValue {
  text: string;
  /** The headings, card, row or JSON items around it, outermost first. */
  under: string[];
  /** The name under which other values stand, if this one is a heading or names its card. */
  heads?: string;
  /** In JSON, its path without the names of items, such as `.offers[].price`. */
  field?: string;
  /** Where its links lead, without what differs at each visit. */
  links?: string[];
  /** It is an item of a list, so it does not belong to the line above it. */
  isListed?: boolean;
  /** It is on a card whose name is a link, so it may be about another page. */
  isOnLinkedCard?: boolean;
  /** The user has selected it. */
  isChosen?: boolean;
  /** It shows the one price that the page states for machines. */
  showsOffer?: boolean;
  /** Set where this mark before three digits is known not to group thousands. */
  decimalMark?: "." | ",";
}

/** A version of a page as it is compared. */
export interface PageReading {
  /** As its source gives it. */
  title: string;
  /** What its `title` element says, which may be the same all over its site. */
  headTitle?: string;
  /** Its first main heading. */
  headline?: string;
  /** The lines that its mark-up calls an error. */
  errors?: string[];
  /** Its mark-up says that its main part is still loading. */
  isBusy?: boolean;
  /** The first words of the links around it, such as its site's menu and footer. */
  menus?: string;
  values: PageValue[];
  /** Set for JSON: the paths of all its values, lists and objects. */
  fields?: Set<string>;
}

/** Text without structure: each line stands for itself. */
export function plainValues(text: string): PageValue[] {
  return text.split("\n").flatMap((line) => (line.trim() ? { text: line.trim(), under: [] } : []));
}
