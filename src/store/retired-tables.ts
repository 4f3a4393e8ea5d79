import type { Database } from "./database.js";

/** Format 1 has these, and nothing reads them now. */
const RETIRED_TABLES = ["inlinks", "lifted-pages"];

/** Only for the holder of the writer's lock: until then, the release before may still be writing to them. */
export function dropRetiredTables(database: Database): void {
  for (const name of RETIRED_TABLES) database.dropTable(name);
}
