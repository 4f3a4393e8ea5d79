import { useLayoutEffect } from "react";
import { useSearch } from "wouter/use-browser-location";

const SCROLLING_PAUSE = 150;

/**
 * Keeps how far a page is scrolled with its step in the history. The browser does so only for content that is there at
 * once, and so not after a reload, or once the answers have left the cache.
 */
export function useKeptScroll(isLoaded: boolean): void {
  const search = useSearch();
  // Another address is another step in the history, with a place of its own.
  useLayoutEffect(() => {
    if (!isLoaded) return;
    if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
    let timer: ReturnType<typeof setTimeout>;
    const keep = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState({ ...history.state, scrolled: scrollY }, ""), SCROLLING_PAUSE);
    };
    addEventListener("scroll", keep);
    return () => {
      clearTimeout(timer);
      removeEventListener("scroll", keep);
    };
  }, [isLoaded, search]);
}
