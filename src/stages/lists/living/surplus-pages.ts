import type { PageHead } from "../list-store.js";

/** Bounds a list's graph, and so its memory and the time of a ranking. */
const MAX_MENTIONS = 100_000;
/** The newest pages are safe up to this share of the room, so that a newcomer can gather its evidence. */
const SHARE_FOR_NEWEST = 1 / 3;
/** Articles have room of their own, and more of it: each says little, and a flood of them must not oust a directory. */
const ARTICLES_A_PAGE = 3;

/** The pages that a list has no room for: those with the least say in its ranking. */
export function surplusPages(pages: PageHead[], weightOf: (page: PageHead) => number, maxPages: number): PageHead[] {
  const [articles, others] = [pages.filter(({ isProse }) => isProse), pages.filter(({ isProse }) => !isProse)];
  return [...beyond(maxPages, others, weightOf), ...beyond(ARTICLES_A_PAGE * maxPages, articles, weightOf)];
}

function beyond(maxPages: number, pages: PageHead[], weightOf: (page: PageHead) => number): PageHead[] {
  const left = new Set(pages.toSorted((a, b) => b.revision - a.revision));
  let [count, mentions] = [0, 0];
  const keep = (wanted: PageHead[], share: number): void => {
    for (const page of wanted) {
      if (count + 1 > share * maxPages || mentions + page.size > share * MAX_MENTIONS) continue;
      count += 1;
      mentions += page.size;
      left.delete(page);
    }
  };
  keep([...left], SHARE_FOR_NEWEST);
  keep(
    [...left].sort((a, b) => weightOf(b) - weightOf(a)),
    1,
  );
  return [...left];
}
