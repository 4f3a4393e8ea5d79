import { digest } from "../../core/hash.js";
import { fileUnder } from "../../core/multimap.js";
import type { Revision } from "../../corpus/journal.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { termKey } from "../../text/terms/key.js";
import type { Facts } from "./facts.js";
import { compareText, foldName, type Label, type Named, NO_RULES, namesOf, ownTermOf } from "./label.js";
import type { Notices } from "./notices.js";
import { proveDirectly } from "./reasoner.js";

/** A label as it was when it retired. */
export interface Retirement {
  label: Label;
  /** All the labels that were below it. */
  narrower: Label[];
  time: number;
  reason: string;
  /** The last revision of its period. */
  revision: number;
}

/** What tells whether a document is of a retired label's period. */
export type Dated = Pick<Revision, "document"> & { date: number };

/** The last retirement of each term that was a label. A row stays when its label comes back, so that this can be undone. */
export class Archive {
  readonly #rows: Table<string, Retirement>;

  constructor(
    database: Database,
    private readonly notices: Notices,
  ) {
    this.#rows = database.table("ontology.retired");
  }

  add(tx: Transaction, retirement: Retirement): void {
    this.#rows.put(tx, rowKeyOf(retirement.label), retirement);
  }

  get(label: Named): Retirement | undefined {
    return this.#rows.get(rowKeyOf(label));
  }

  /** The latest first. */
  all(): Retirement[] {
    const all = [...this.#rows.values(), ...this.#noticed()];
    return all.sort((a, b) => b.time - a.time || b.revision - a.revision || compareText(a.label.name, b.label.name));
  }

  /** Removes those from before a time. True if there were any. */
  expire(tx: Transaction, before: number): boolean {
    const old = [...this.#rows.entries()].filter(({ value }) => value.time < before);
    for (const { key } of old) this.#rows.remove(tx, key);
    return this.notices.expire(tx, "retired", before) || old.length > 0;
  }

  /** Older stores have only a notice of a retirement. The label's name stands in for its rules. */
  #noticed(): Retirement[] {
    return this.notices.latest("retired").flatMap(({ label: name, time, reason }) => {
      const named = { name, key: termKey(name) };
      const label = { ...named, ...NO_RULES, alpha: ownTermOf(named), since: time, broader: [] };
      return named.key === undefined ? [] : { label, narrower: [], time, reason, revision: 0 };
    });
  }
}

/** The retired labels at one moment, and the documents that they keep. */
export class RetiredLabels {
  /** The latest first. */
  readonly all: Retirement[] = [];
  readonly #byName = new Map<string, Retirement>();
  readonly #byTerm = new Map<string, Retirement[]>();

  /** A retirement is left out if a later one has its name or term, or one of `others`: those that live, or are ruled out. */
  constructor(latestFirst: Retirement[], others: Named[]) {
    const names = new Set(others.flatMap(namesOf).map(foldName));
    const keys = new Set(others.map(({ key }) => key));
    for (const one of latestFirst) {
      const { label, narrower } = one;
      if (names.has(foldName(label.name)) || keys.has(label.key)) continue;
      names.add(foldName(label.name));
      keys.add(label.key);
      this.all.push(one);
      for (const name of namesOf(label).map(foldName)) if (!this.#byName.has(name)) this.#byName.set(name, one);
      for (const { alpha, beta } of [label, ...narrower]) {
        for (const { key } of [...alpha, ...beta]) fileUnder(this.#byTerm, key, one);
      }
    }
  }

  find(name: string): Retirement | undefined {
    return this.#byName.get(foldName(name));
  }

  /** The names of those that keep a document, in order. */
  keeping(document: Dated, facts: Facts): string[] {
    const possible = new Set<Retirement>();
    for (const key of facts.terms.keys()) for (const one of this.#byTerm.get(key) ?? []) possible.add(one);
    return [...possible].flatMap((one) => (keeps(one, document, facts) ? one.label.name : [])).sort(compareText);
  }
}

/** A retired label keeps the documents of its period that its last rules fit. */
export function keeps(retirement: Retirement, document: Dated, facts: Facts): boolean {
  const { label, narrower } = retirement;
  return isOfPeriod(retirement, document) && [label, ...narrower].some((one) => proveDirectly(one, facts));
}

/** Whether it was stored or published before the label retired. */
export function isOfPeriod({ time, revision }: Retirement, { document, date }: Dated): boolean {
  return document <= revision || date <= time;
}

export function datedOf({ document, published, time }: Revision): Dated {
  return { document, date: published ?? time };
}

function rowKeyOf({ name, key }: Named): string {
  return digest(key ?? name);
}
