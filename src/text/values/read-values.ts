import { LRUCache } from "lru-cache";
import { InputError } from "../../core/errors.js";
import { digest } from "../../core/hash.js";
import { MINUTE } from "../../core/time.js";
import { narrowJson } from "../extract/choice/narrow-json.js";
import { type Focus, ignorePattern } from "../extract/focus.js";
import { narrowHtml } from "../extract/html/select.js";
import type { ExtractionLimits } from "../extract/limits.js";
import { formatOf } from "../extract/media-type.js";
import { withinTimeLimit } from "../extract/time-limit.js";
import { unpackSource } from "../packed-source.js";
import { withDecimalMarks } from "./decimal-marks.js";
import { htmlValues, selectedValues } from "./html-values.js";
import { jsonValues } from "./json-values.js";
import { type PageReading, plainValues } from "./value.js";

/** The source has passed the user's limits once, when it was analysed. */
const NO_LIMITS: ExtractionLimits = { maxLinks: 0, maxNesting: Number.POSITIVE_INFINITY };

/** Read from the source, since selected parts have lost their `html` element. */
const LANGUAGE = /<html\s[^<>]{0,1000}?\blang=["']?([\w-]+)/i;

/** In characters. A larger page counts as this, so that the two versions of a comparison always fit. */
const LARGEST_COUNTED = 2_000_000;
const VALUE_SIZE = 100;

/** A version is read several times at its visit, and again by the stage. */
const recent = new LRUCache<string, PageReading>({ maxSize: 4 * LARGEST_COUNTED, ttl: MINUTE, ttlAutopurge: true });

/** A version of a page, as the store or an analysis has it. */
export interface SourcedPage {
  url: string;
  mediaType: string;
  text: string;
  packedSource: Uint8Array | undefined;
}

/** Whether the page has more to it than its text, and so is read from its source. */
export function hasStructure({ mediaType }: Pick<SourcedPage, "mediaType">): boolean {
  return formatOf(mediaType) === "html" || formatOf(mediaType) === "json";
}

/**
 * A page's values, by today's rules and the given options. Two versions that are read so differ only where their sources
 * do, whichever release stored them and with whatever options.
 */
export function readValues(page: SourcedPage, focus?: Focus): PageReading {
  const { url, mediaType, text, packedSource } = page;
  if (!packedSource || !hasStructure(page)) return withoutIgnored({ title: "", values: plainValues(text) }, focus);
  const key = JSON.stringify([
    digest(packedSource),
    url,
    mediaType,
    focus?.select ?? [],
    focus?.exclude ?? [],
    focus?.ignore ?? [],
  ]);
  const known = recent.get(key, { updateAgeOnGet: true });
  if (known) return known;
  const source = unpackSource(packedSource).normalize();
  const reading = withoutIgnored(readSource(source, page, focus), focus);
  // A value that is cut from the source keeps all of it in memory.
  const size = source.length + VALUE_SIZE * (reading.values.length + 10);
  recent.set(key, reading, { size: Math.min(LARGEST_COUNTED, size) });
  return reading;
}

function readSource(source: string, { url, mediaType }: SourcedPage, focus: Focus | undefined): PageReading {
  const isNarrowed = focus !== undefined && focus.select.length + focus.exclude.length > 0;
  try {
    if (formatOf(mediaType) === "json") return jsonValues(JSON.parse(isNarrowed ? narrowJson(source, focus) : source));
    const html = isNarrowed ? narrowHtml(source, focus) : source;
    const reading = focus?.select.length
      ? { title: "", values: selectedValues(html, url, NO_LIMITS) }
      : htmlValues(html, url, NO_LIMITS);
    return { ...reading, values: withDecimalMarks(reading.values, LANGUAGE.exec(source)?.[1]) };
  } catch (error) {
    if (error instanceof SyntaxError) return { title: "", values: plainValues(source) };
    // Options that suit today's page may not suit an older version.
    if (error instanceof InputError) return { title: "", values: [] };
    throw error;
  }
}

/** A pattern may span lines, so it is applied to the whole text, whose line breaks stay. */
function withoutIgnored(reading: PageReading, focus: Focus | undefined): PageReading {
  if (!focus?.ignore.length) return reading;
  const without = (text: string, written: string): string =>
    withinTimeLimit(written, text.length, () =>
      text.replace(ignorePattern(written), (match) => match.replace(/[^\n]/g, "")),
    ) ?? text;
  const lines = focus.ignore.reduce(without, reading.values.map(({ text }) => text).join("\n\n")).split("\n\n");
  const values = reading.values.flatMap((value, index) => {
    const text = lines[index]?.trim();
    return text ? { ...value, text } : [];
  });
  return { ...reading, title: focus.ignore.reduce(without, reading.title).trim(), values };
}
