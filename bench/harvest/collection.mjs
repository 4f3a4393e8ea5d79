import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { escapeUTF8 } from "entities";
import { settingsSchema } from "../../dist/src/app/config/settings.js";
import { analyse } from "../../dist/src/text/analyse.js";
import { analysisSettings } from "../../dist/src/workers/settings.js";

const BASE = "https://collection.example/wiki/";

/**
 * Linked pages from JSON Lines, by id. A row has `id`, `title`, `text` (a blank line between paragraphs), `labels`,
 * `links` (ids) and `anchors`: for each link, its `[start, end]` in the text or null.
 */
export function readCollection(paths) {
  return new Map(paths.flatMap(readRows).map((page) => [page.id, page]));
}

export function readRows(path) {
  const lines = (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString().split("\n");
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** The pages as a site that needs no network. Each is analysed once, and handed over as a remote worker would. */
export function siteOf(pages) {
  const analyses = new Map();
  const settings = analysisSettings(settingsSchema.parse({}));
  const pageAt = (url) => pages.get(decodeURIComponent(url.slice(BASE.length)));
  const fetch = async ({ url }) => {
    const page = pageAt(url);
    if (!page) return { kind: "refused", reason: "not-found", message: "it is not in the collection" };
    const type = "text/html; charset=utf-8";
    if (!analyses.has(url)) {
      const raw = { url, type, body: Buffer.from(htmlOf(page, pages)) };
      analyses.set(url, await analyse({ content: { raw }, isCrawled: true }, settings));
    }
    return { kind: "fetched", url, type, redirects: [], validators: {}, analysis: analyses.get(url) };
  };
  return { pageAt, urlOf: (id) => BASE + encodeURIComponent(id), fetcher: { fetch, readyAt: () => 0 } };
}

/** Links without a place in the text are listed below it. */
function htmlOf({ title, text, links, anchors }, pages) {
  const linkTo = (id, words) => `<a href="${encodeURIComponent(id)}">${escapeUTF8(words)}</a>`;
  const placed = links.flatMap((id, at) => (anchors[at] ? [[...anchors[at], id]] : [])).sort(([a], [b]) => a - b);
  const pieces = placed.map(
    ([start, end, id], at) => escapeUTF8(text.slice(placed[at - 1]?.[1], start)) + linkTo(id, text.slice(start, end)),
  );
  const blocks = [...pieces, escapeUTF8(text.slice(placed.at(-1)?.[1]))].join("").split("\n\n");
  const body = blocks.map((block) => (block.startsWith("## ") ? `<h2>${block.slice(3)}</h2>` : `<p>${block}</p>`));
  const list = links.filter((_, at) => !anchors[at]).map((id) => `<li>${linkTo(id, pages.get(id).title)}</li>`);
  const heading = escapeUTF8(title);
  return `<html lang="en"><title>${heading}</title><article><h1>${heading}</h1>${body.join("")}</article><ul>${list.join("")}</ul>`;
}
