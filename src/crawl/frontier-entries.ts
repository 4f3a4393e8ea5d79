import { detached } from "../core/text.js";
import type { Database } from "../store/database.js";
import type { Range, Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import { type PackedEvidence, packEvidence, unpackEvidence } from "./priority/evidence.js";
import type { FrontierEntry, Origin } from "./target.js";

export type EntryKey = [address: string, crawl: string];

type Row = [
  /** Empty where the key says it. */
  url: string,
  status: FrontierEntry["status"],
  lane: string,
  priority: number,
  order: number,
  depth: number,
  misses: number,
  attempts: number,
  origin: Origin | [from: string, anchor: string, topic: string],
  evidence?: PackedEvidence,
  backlog?: FrontierEntry["backlog"],
  backlogUntil?: number,
  retryAt?: number,
  result?: FrontierEntry["result"],
];

/** The entries of all frontiers. Most are links, which are stored as bare arrays: field names would double their cost. */
export class FrontierEntries {
  readonly #rows: Table<EntryKey, Row>;

  constructor(database: Database) {
    this.#rows = database.table("frontier");
  }

  get(key: EntryKey): FrontierEntry | undefined {
    const row = this.#rows.get(key);
    return row && unpack(key, row);
  }

  put(tx: Transaction, key: EntryKey, entry: FrontierEntry): void {
    this.#rows.put(tx, key, pack(key, entry));
  }

  remove(tx: Transaction, key: EntryKey): void {
    this.#rows.remove(tx, key);
  }

  *within(range: Range): Generator<{ key: EntryKey; entry: FrontierEntry }> {
    for (const { key, value } of this.#rows.entries(range)) yield { key, entry: unpack(key, value) };
  }
}

function pack([address]: EntryKey, entry: FrontierEntry): Row {
  const { url, status, lane, priority, order, depth, misses, attempts, origin, evidence } = entry;
  return [
    url === address ? "" : url,
    status,
    lane,
    priority,
    order,
    depth,
    misses,
    attempts,
    origin.kind === "link" ? [origin.from, origin.anchor, origin.topic] : origin,
    evidence && packEvidence(evidence),
    entry.backlog,
    entry.backlogUntil,
    entry.retryAt,
    entry.result,
  ];
}

function unpack([address]: EntryKey, row: Row): FrontierEntry {
  const [url, status, lane, priority, order, depth, misses, attempts, origin, evidence, ...seldom] = row;
  const [backlog, backlogUntil, retryAt, result] = seldom;
  return {
    // An entry may be kept, and its address may be a view of all the addresses on a page.
    url: url || detached(address),
    status,
    lane,
    priority,
    order,
    depth,
    misses,
    attempts,
    origin: Array.isArray(origin) ? { kind: "link", from: origin[0], anchor: origin[1], topic: origin[2] } : origin,
    evidence: evidence && unpackEvidence(evidence),
    backlog,
    backlogUntil,
    retryAt,
    result,
  };
}
