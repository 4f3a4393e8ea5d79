import { LRUCache } from "lru-cache";
import { linkId } from "../../text/link-key.js";
import type { StudiedPage } from "./studied-page.js";
import { type SavedSums, Sums } from "./sums.js";

/** As in the authors' own runs. An item further from the topic is in no layer. */
export const LAYERS = 3;
const MAX_MEMBERS = 5000;
const TERMS_OF_A_LAYER = 2000;
const LABELS_OF_A_LAYER = 500;

/** The crawled web, as far as the graph needs it. */
export interface WebGraph {
  /** The documents that link to one. */
  parentsOf(document: number): number[];
  itemOf(document: number): StudiedPage | undefined;
}

interface LayerPage {
  document: number;
  layer: number;
}

export interface SavedContextGraph {
  /** A store of format 1 has addresses where later ones have their ids. */
  members: [address: number | string, document: number, layer: number][];
  layers: { terms: SavedSums; labels: SavedSums }[];
}

interface Prediction {
  /** `LAYERS` if the item is like none. */
  layer: number;
  likeness: number;
}

/**
 * SemXDM's context graph. Layer 0 holds the items above theta, and layer j those whose shortest known path to one of
 * them is j links long. A layer's vectors count its items that have each term and each label.
 */
export class ContextGraph {
  readonly #layers: { terms: Sums; labels: Sums }[];
  readonly #byDocument = new Map<number, LayerPage>();
  /** A member that drops out of here leaves its counts behind. */
  readonly #byAddress = new LRUCache<number, LayerPage>({
    max: MAX_MEMBERS,
    dispose: ({ document }) => this.#byDocument.delete(document),
  });

  constructor(
    private readonly web: WebGraph,
    saved?: SavedContextGraph,
  ) {
    this.#layers = Array.from({ length: LAYERS }, (_, layer) => ({
      terms: new Sums(TERMS_OF_A_LAYER, saved?.layers[layer]?.terms),
      labels: new Sums(LABELS_OF_A_LAYER, saved?.layers[layer]?.labels),
    }));
    for (const [address, document, layer] of saved?.members ?? [])
      this.#remember(typeof address === "string" ? linkId(address) : address, { document, layer });
  }

  layerOf(document: number): number {
    return this.#byDocument.get(document)?.layer ?? LAYERS;
  }

  /** Places a fetched item, and moves up the items whose path it shortens. */
  add(item: StudiedPage, isRelevant: boolean, outlinks: Float64Array): void {
    const nearest = (layer: number, id: number): number => Math.min(layer, this.#byAddress.peek(id)?.layer ?? LAYERS);
    const layer = isRelevant ? 0 : outlinks.reduce(nearest, LAYERS) + 1;
    this.#promote(item.document, layer, item);
  }

  /** The layer that an item is most like: by its terms, or by the mean of terms and labels if that is higher. */
  predict(item: StudiedPage): Prediction {
    let best: Prediction = { layer: LAYERS, likeness: 0 };
    for (const [layer, vectors] of this.#layers.entries()) {
      const byTerms = vectors.terms.likeness(item.vector);
      const likeness = Math.max(byTerms, (byTerms + vectors.labels.likeness(item.labels)) / 2);
      if (likeness > best.likeness) best = { layer, likeness };
    }
    return best;
  }

  save(): SavedContextGraph {
    const members = this.#byAddress.rentries() as Iterable<[number, LayerPage]>;
    return {
      members: Array.from(members, ([address, { document, layer }]) => [address, document, layer]),
      layers: this.#layers.map(({ terms, labels }) => ({ terms: terms.save(), labels: labels.save() })),
    };
  }

  #promote(document: number, layer: number, inHand?: StudiedPage): void {
    const before = this.layerOf(document);
    const item = layer < before ? (inHand ?? this.web.itemOf(document)) : undefined;
    if (!item) return;
    this.#count(item, before, -1);
    this.#count(item, layer, 1);
    this.#remember(item.address, { document, layer });
    if (layer + 1 < LAYERS) for (const parent of this.web.parentsOf(document)) this.#promote(parent, layer + 1);
  }

  #count({ vector, labels }: StudiedPage, layer: number, amount: number): void {
    const vectors = this.#layers[layer];
    if (!vectors) return;
    for (const id of vector.ids) vectors.terms.add(id, amount);
    for (const id of labels.ids) vectors.labels.add(id, amount);
  }

  #remember(address: number, member: LayerPage): void {
    this.#byAddress.set(address, member);
    this.#byDocument.set(member.document, member);
  }
}
