import { foldName, type Label, type Named, namesOf, tagsOf } from "./label.js";

/** What the user has ruled out as a label of its own, by blocking it or merging it into another. */
export class Wishes {
  readonly #names = new Set<string>();
  readonly #keys = new Set<string>();
  readonly #tags = new Map<string, string>();

  constructor(blocked: Named[], labels: Label[]) {
    this.renew(blocked, labels);
  }

  renew(blocked: Named[], labels: Label[]): void {
    for (const known of [this.#names, this.#keys, this.#tags]) known.clear();
    for (const label of [...blocked, ...labels.flatMap(({ merged }) => merged ?? [])]) {
      for (const name of namesOf(label)) this.#names.add(foldName(name));
      if (label.key !== undefined) this.#keys.add(label.key);
    }
    for (const label of labels) for (const tag of tagsOf(label).slice(1)) this.#tags.set(tag, label.name);
  }

  isSettled(key: string): boolean {
    return this.#keys.has(key);
  }

  forbids(name: string): boolean {
    return this.#names.has(foldName(name));
  }

  /** The name of the label that a tag teaches. */
  labelOfTag(tag: string): string {
    return this.#tags.get(tag) ?? tag;
  }
}

/** A label that the user has pinned, or merged others into, is never retired. */
export function isKept({ pinned, merged }: Label): boolean {
  return pinned === true || (merged?.length ?? 0) > 0;
}
