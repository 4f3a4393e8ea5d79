// What a page costs the coordinator, a worker and Redis, and so how many workers one coordinator feeds. See README.md.
import { resolve } from "node:path";
import { readFlags, report } from "./support/report.mjs";
import { measureCoordinator } from "./throughput/coordinator.mjs";

const flags = readFlags({ pages: 3000, hosts: 20, seed: 1, from: [] });
const from = flags.from.length > 0 ? flags.from.map((path) => resolve(path)) : undefined;
report(flags, await measureCoordinator({ ...flags, from }));
process.exit(0);
