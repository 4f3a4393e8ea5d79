// Ingests a file through the library, and prints a line for each row that every stage has seen. The command prints none.
import { readFileSync } from "node:fs";
import { openMonitor } from "../../dist/src/index.js";

const [data, config, rows] = process.argv.slice(2);
const monitor = await openMonitor({ data, config: JSON.parse(readFileSync(config, "utf8")) });
monitor.outcomes$.subscribe(() => console.log("{}"));
await monitor.ingest([rows]);
await monitor.close();
