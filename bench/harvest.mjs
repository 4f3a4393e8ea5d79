// How well a crawl finds a topic in a labelled collection: by each strategy, and with each part of the loop turned off.
// bench/README.md has the method and the files' formats.
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readCollection, readRows, siteOf } from "./harvest/collection.mjs";
import { crawl } from "./harvest/crawl.mjs";
import { plot } from "./harvest/plot.mjs";
import { TABLES, withPartsOff } from "./harvest/variants.mjs";
import { mean, readFlags, report } from "./support/report.mjs";

const MOST_PAGES_OF_A_WATCH = 40;

const flags = readFlags({
  from: [],
  topics: fileURLToPath(new URL("harvest/topics.jsonl", import.meta.url)),
  set: ["tuning", "held-back"],
  variant: Object.values(TABLES).flatMap((variants) => variants.map(({ name }) => name)),
  log: "",
  plot: "",
});
if (flags.from.length === 0) {
  console.error("Name the collection's files with --from. See bench/README.md.");
  process.exit(2);
}
const pages = readCollection(flags.from);
const site = siteOf(pages);
const topics = readRows(flags.topics).filter(({ set }) => flags.set.includes(set));
const logged = existsSync(flags.log) ? readRows(flags.log) : [];

async function measure({ query, label, far, near, list }, variant, isWatch) {
  const known = logged.find((one) => one.variant === variant.name && one.label === label);
  if (known) return known;
  const isOnTopic = ({ labels }) => labels.some((own) => `${own}/`.startsWith(`${label}/`));
  const size = [...pages.values()].filter(isOnTopic).length;
  const budget = isWatch ? Math.min(size, MOST_PAGES_OF_A_WATCH) : size;
  const topic = { query, lists: variant.hasList ? { list } : {} };
  const run = { topic, strategy: variant.strategy, seed: site.urlOf(isWatch ? near : far), maxPages: budget, isWatch };
  const fetched = await withPartsOff(variant, () => crawl(site, run));

  const onTopic = (some) => some.filter(({ url }) => isOnTopic(site.pageAt(url))).length;
  const rateAfter = (count) => onTopic(fetched.slice(0, count)) / count;
  const matches = fetched.filter(({ isMatch }) => isMatch);
  const result = {
    variant: variant.name,
    label,
    harvest: rateAfter(budget),
    precision: onTopic(matches) / (matches.length || 1),
    recall: onTopic(matches) / size,
    falloutPercent: (100 * (matches.length - onTopic(matches))) / (pages.size - size),
    rates: Array.from({ length: 100 }, (_, percent) => rateAfter(Math.ceil((budget * (percent + 1)) / 100))),
  };
  console.error(`${variant.name}: ${onTopic(fetched)} of ${budget} on ${label}`);
  if (flags.log) appendFileSync(flags.log, `${JSON.stringify(result)}\n`);
  return result;
}

/** Topics differ far more than variants do, so each topic is compared with itself. */
function compare(crawls, base) {
  const differences = crawls.map(({ harvest }, at) => harvest - base[at].harvest);
  const usual = mean(differences);
  const error = Math.sqrt(mean(differences.map((one) => (one - usual) ** 2)) / (differences.length - 1));
  const count = (sign) => differences.filter((one) => Math.sign(one) === sign).length;
  return { difference: `${usual.toFixed(3)} ± ${error.toFixed(3)}`, better: count(1), worse: count(-1) };
}

const [tables, results] = [{}, new Map()];
for (const [table, all] of Object.entries(TABLES)) {
  const variants = all.filter(({ name }) => flags.variant.includes(name));
  const isWatch = table === "watch";
  for (const { name } of variants) results.set(name, []);
  for (const topic of topics.filter(({ list }) => list || !isWatch)) {
    for (const variant of variants) results.get(variant.name).push(await measure(topic, variant, isWatch));
  }
  tables[table] = variants.map(({ name, base = all[0].name }) => {
    const crawls = results.get(name);
    const [harvest, precision, recall, falloutPercent] = ["harvest", "precision", "recall", "falloutPercent"].map(
      (figure) => mean(crawls.map((one) => one[figure])),
    );
    const { difference, better, worse } = base !== name && results.has(base) ? compare(crawls, results.get(base)) : {};
    return {
      [table]: name,
      topics: crawls.length,
      harvest,
      difference,
      better,
      worse,
      precision,
      recall,
      falloutPercent,
    };
  });
}
if (flags.plot) {
  const strategies = TABLES.crawl.filter(({ name, off }) => !off && results.has(name));
  const ratesOf = (crawls) => crawls[0].rates.map((_, at) => mean(crawls.map(({ rates }) => rates[at])));
  writeFileSync(flags.plot, plot(strategies.map(({ name }) => ({ name, rates: ratesOf(results.get(name)) }))));
}
report(flags, tables);
