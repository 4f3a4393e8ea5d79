export interface RuleTerm {
  key: string;
  written: string;
  /** It counts only where an item stresses it, and not in a passing mention. */
  stressed: boolean;
}

/** One alpha term is enough to classify an item, and so are `betaNeeded` of the beta terms. */
export interface Rules {
  alpha: RuleTerm[];
  beta: RuleTerm[];
  betaNeeded: number;
}

export interface Label extends Rules {
  /** As people write it. It identifies the label, and only the user changes it. */
  name: string;
  /** The names that it had before, oldest first. They still find it, and are still its tags. */
  formerly?: string[];
  /** The term that it was learned from. A label that tags teach has none. */
  key?: string;
  /** When it was added. */
  since: number;
  /** The names of the labels directly above it. */
  broader: string[];
  /** It was found to be no everyday word, and retires if it becomes one. Older and imported labels are not held to that. */
  vetted?: boolean;
  /** The user wants it kept. */
  pinned?: boolean;
  /** Set if the user made it, or brought it back: the alpha terms that it always has. */
  given?: RuleTerm[];
  /** The labels that the user merged into it. */
  merged?: Named[];
  /** The age of the fading clock when it came from an exported model. */
  importedAt?: number;
}

export type Named = Pick<Label, "name" | "key" | "formerly">;

/** What no request but its birth sets. */
export type Properties = Omit<Label, "name" | "broader" | keyof Rules>;

/** An export writes a rule for each way to choose the beta terms needed, so there must be few. */
export const MAX_BETA_TERMS = 12;

export const NO_RULES: Readonly<Rules> = { alpha: [], beta: [], betaNeeded: 0 };

export function isTaught(label: Named): boolean {
  return label.key === undefined;
}

export function namedOf({ name, key, formerly }: Named): Named {
  return formerly ? { name, key, formerly } : { name, key };
}

export function namesOf({ name, formerly = [] }: Named): string[] {
  return [name, ...formerly];
}

/** The tags that give a document this label: its names, and those of the labels merged into it. */
export function tagsOf(label: Label): string[] {
  return [label, ...(label.merged ?? [])].flatMap(namesOf);
}

/** What an event says of its labels. A filter that was written before a renaming or a merge goes by `formerLabels`. */
export function labelFields(
  labels: string[],
  model: { get(name: string): Label | undefined },
): { labels: string[]; formerLabels?: string[] } {
  const formerLabels = labels.flatMap((name) => model.get(name) ?? []).flatMap((label) => tagsOf(label).slice(1));
  return formerLabels.length > 0 ? { labels, formerLabels } : { labels };
}

/** Names that differ only in case or spacing mean the same to someone who types one. */
export function foldName(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Whether someone who types this means the label, by its name or an earlier one. */
export function isCalled(label: Named, typed: string): boolean {
  return namesOf(label).some((name) => foldName(name) === foldName(typed));
}

/** By code point, so that the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** The alpha term that a learned label starts from. A tag has none. */
export function ownTermOf({ name, key }: Named): RuleTerm[] {
  return key === undefined ? [] : [{ key, written: name, stressed: true }];
}
