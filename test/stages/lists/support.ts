import { learnWrappers } from "../../../src/stages/lists/wrappers/learn.js";
import { itemText } from "../../../src/text/lists/item.js";

export const OPTIONS = { paper: false, wrapperType: 1, minContext: 1 };
export const SEEDS = ["Voltara", "Ionhaven"];
export const OTHERS = ["Cellwright", "Ampford", "Lithora"];

const LAYOUTS = [
  (names) => `<ul>${names.map((name) => `<li class="maker">${name}</li>`).join("")}</ul>`,
  (names) => `<table>${names.map((name, row) => `<tr><td>${row + 1}</td><td>${name}</td></tr>`).join("")}</table>`,
  (names) => names.map((name) => `<h3>${name}</h3><p>Makes cells.</p>`).join(""),
];

export function listHtml(names, layout = 0) {
  return LAYOUTS[layout % LAYOUTS.length](names);
}

/** An input row: a page on a site of its own that lists these names. */
export function listRow(site, names) {
  const turned = names.map((_, index) => names[(index + site) % names.length]);
  return { url: `https://site${site}.example/makers`, html: `<title>Makers</title>${listHtml(turned, site)}` };
}

export function listConfig(seeds = SEEDS, topic = {}) {
  return { topics: { batteries: { query: "solid-state battery", lists: { makers: seeds }, ...topic } } };
}

/** All that the wrappers of one page extract, sorted. */
export function extracted(source, seeds, options = {}) {
  const wrappers = learnWrappers({ source }, seeds, { ...OPTIONS, ...options });
  return [...new Set(wrappers.flatMap(({ mentions }) => mentions.map(({ item }) => itemText(item))))].sort();
}

/** A page whose wrappers extract these lists of names. */
export function wrappedPage(url, ...lists) {
  const wrappers = lists.map((names, index) => ({
    pattern: `<w${index}>[...]</w>`,
    firmness: 1,
    mentions: names.map((name, offset) => ({ key: name, item: name, offset })),
  }));
  return { url, wrappers };
}
