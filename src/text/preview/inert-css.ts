import { webUrl } from "../../core/url.js";
import type { StyleSource } from "./picture.js";

const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|\s)?|(.))/gis;
/** The end is optional, so that an unclosed one is read once and not again from each later start. */
const ADDRESS = /url\((?:\s*"[^"]*"|\s*'[^']*')?[^)]*\)?/gi;
/** These take an address as a plain string. */
const OTHER_LOADERS = /(?:image-set|image|src)\(/gi;
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s;)]*))[^;]*;?/gi;

/** CSS that loads nothing. */
export function inertCss(css: string): string {
  return withLettersSpelledOut(css).replace(IMPORT, "").replace(ADDRESS, "none").replace(OTHER_LOADERS, "none(");
}

/** A sheet as the sheets that it imports, and then itself. */
export function withImports({ css = "", media }: StyleSource, base: string): StyleSource[] {
  const imported = [...css.matchAll(IMPORT)].flatMap(([rule, ...written]) => {
    const url = webUrl(written.find(Boolean) ?? "", base);
    return url && !/\bprint\s*;/i.test(rule) ? { url, media } : [];
  });
  return [...imported, { css: inertCss(css), media }];
}

/** To CSS, `u\72l(` is `url(`. */
function withLettersSpelledOut(css: string): string {
  return css.replace(ESCAPE, (written, code: string | undefined, itself: string) => {
    const character = code ? String.fromCharCode(Math.min(0x7f, Number.parseInt(code, 16))) : itself;
    return /[a-z-]/i.test(character) ? character : written;
  });
}
