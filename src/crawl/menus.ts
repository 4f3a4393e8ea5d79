import { IdTable } from "../core/id-table.js";
import type { PackedLinks } from "../text/packed-links.js";

const SIGHTINGS = 8;
const ADDRESSES = 30_000;
const COUNT = 0;

/** Knows the links that stand outside the main text of page after page. They are most links, and say nothing of a page. */
export class Menus {
  #sightings = new IdTable(1);
  /** What was seen before the table above was begun. Two plain tables cost far less for each link than an LRU cache. */
  #earlier = new IdTable(1);

  /** The places of a page's links, less those that enough menus have shown already. */
  without({ ids, inMainText }: PackedLinks): number[] {
    if (this.#sightings.size > ADDRESSES) [this.#earlier, this.#sightings] = [this.#sightings, new IdTable(1)];
    const places: number[] = [];
    ids.forEach((id, at) => {
      if (inMainText[at] || this.#count(id, 1) <= SIGHTINGS) places.push(at);
    });
    return places;
  }

  /** Takes back what `without` counted, for a page that will be shown again. */
  uncount({ ids, inMainText }: PackedLinks): void {
    for (const [at, id] of ids.entries()) if (!inMainText[at]) this.#count(id, -1);
  }

  #count(id: number, change: number): number {
    const row = this.#sightings.open(id);
    const sightings = (this.#sightings.get(row, COUNT) || this.#countedEarlier(id)) + change;
    this.#sightings.set(row, COUNT, sightings);
    return sightings;
  }

  #countedEarlier(id: number): number {
    const row = this.#earlier.find(id);
    return row < 0 ? 0 : this.#earlier.get(row, COUNT);
  }
}
