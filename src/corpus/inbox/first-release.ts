import type { Database } from "../../store/database.js";
import type { Transaction } from "../../store/transaction.js";
import type { Draft, Lead } from "./entry.js";

interface Reading {
  story: number;
  time: number;
  isRead: boolean;
  leads: Lead[];
}

/** The first release kept an inbox of stories alone. Its rows are handed over in one commit, and its tables emptied. */
export function upgradeReadings(
  database: Database,
  take: (tx: Transaction, draft: Draft, isRead: boolean) => void,
): void {
  const readings = database.table<number, Reading>("readings");
  if (database.access === "read" || readings.size === 0) return;
  const tables = ["readings", "readings.order", "readings.backlog", "readings.counts"].map((name) =>
    database.table(name),
  );
  database.write((tx) => {
    for (const { value } of readings.scan()) {
      take(tx, { id: value.story, time: value.time, news: { kind: "story", leads: value.leads } }, value.isRead);
    }
    for (const table of tables) for (const { key } of table.scan()) table.remove(tx, key);
  });
}
