// Many feeds on loopback hosts, as a process of its own. Half answer 304, and half send the same body again.
import { once } from "node:events";
import { createServer } from "node:http";
import { Prose, QUERY } from "../web/prose.mjs";
import { Random, times } from "../web/random.mjs";

const OLD_ENTRIES = 10;
/** So far apart that no two entries are written from one story. */
const PAGES_APART = 4;

const { feeds, hosts } = JSON.parse(process.argv[2]);
const random = new Random("feeds");
const servers = await Promise.all(times(hosts, listen));
const origins = servers.map((server) => `http://${server.address().address}:${server.address().port}`);
const articles = [];
/** All feeds begin with the same entries, so that the first round has few pages to read. */
const old = times(OLD_ENTRIES, (host) => write(origins[host % hosts], "Archive")).map(itemOf);
const news = new Map();
const counts = { polls: 0, notModified: 0 };

async function listen(host) {
  const server = createServer(answer);
  await once(server.listen(0, `127.1.${Math.floor(host / 250)}.${1 + (host % 250)}`), "listening");
  return server;
}

function write(origin, subject) {
  const prose = new Prose(1, articles.length * PAGES_APART);
  const title = `${subject}: ${prose.phrase(6)}`;
  const paragraphs = times(8, () => `<p>The ${subject} ${prose.sentence()} ${prose.sentence()}</p>`);
  const html = `<html lang="en"><title>${title}</title><article><h1>${title}</h1>${paragraphs.join("")}</article>`;
  articles.push({
    url: `${origin}/news/${articles.length}`,
    title,
    html,
    summary: times(3, () => prose.sentence()).join(" "),
  });
  return articles.at(-1);
}

function itemOf({ url, title, summary }) {
  return `<item><title>${title}</title><link>${url}</link><description>${summary}</description></item>`;
}

function answer({ url, headers }, response) {
  const [, kind, number] = url.split("/");
  if (kind === "news") return response.setHeader("content-type", "text/html").end(articles[number].html);
  if (kind !== "feed") return response.writeHead(404).end();
  counts.polls++;
  const own = news.get(Number(number)) ?? [];
  for (const article of own) article.listedAt ??= Date.now();
  const etag = `"${own.length}"`;
  if (number % 2 === 0) response.setHeader("etag", etag);
  if (headers["if-none-match"] === etag) {
    counts.notModified++;
    return response.writeHead(304).end();
  }
  const items = [...own.map(itemOf), ...old].join("");
  response.setHeader("content-type", "application/rss+xml");
  response.end(
    `<?xml version="1.0"?><rss version="2.0"><channel><title>Feed ${number}</title>${items}</channel></rss>`,
  );
}

function publish() {
  const feed = random.below(feeds);
  const article = Object.assign(write(origins[feed % hosts], QUERY), { publishedAt: Date.now() });
  news.set(feed, [article, ...(news.get(feed) ?? [])]);
}

process.on("disconnect", () => process.exit());
process.on("message", (request) => {
  if (request === "publish") return publish();
  const published = [...news.values()].flat().map(({ url, publishedAt, listedAt }) => ({ url, publishedAt, listedAt }));
  process.send({ ...counts, published });
});
process.send(times(feeds, (feed) => `${origins[feed % hosts]}/feed/${feed}`));
