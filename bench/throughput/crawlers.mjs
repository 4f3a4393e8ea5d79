import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { start, startNode } from "../support/processes.mjs";

const here = (path) => new URL(path, import.meta.url);
const inNode = (path) => (course, nodeFlags) => startNode(here(path), [JSON.stringify(course)], nodeFlags);

/** Each starts as a process of its own. `lacks` says what to install, if anything is missing. */
export const CRAWLERS = {
  crosscurrent: { start: inNode("crosscurrent.mjs") },
  tuned: { start: (course) => inNode("crosscurrent.mjs")({ ...course, tunesV8: true }) },
  crawlee: {
    lacks: () => !existsSync(here("../peers/node_modules")) && "npm ci --prefix bench/peers",
    start: inNode("../peers/crawlee.mjs"),
  },
  scrapy: {
    lacks: async () => (await start("scrapy", ["version"]).ended).code !== 0 && "apt-get install python3-scrapy",
    start(course) {
      const limits = ["CONCURRENT_REQUESTS", "CONCURRENT_REQUESTS_PER_DOMAIN"];
      const settings = limits.flatMap((name) => ["-s", `${name}=${course.concurrency}`]);
      const spider = fileURLToPath(here("../peers/spider.py"));
      return start("scrapy", ["runspider", spider, "-a", `course=${JSON.stringify(course)}`, ...settings]);
    },
  },
  undici: { start: inNode("undici.mjs") },
};
