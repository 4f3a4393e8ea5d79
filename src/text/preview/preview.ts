import { InputError } from "../../core/errors.js";
import type { Extraction, RawDocument } from "../document.js";
import { decodeText } from "../extract/decode.js";
import { extractDocument } from "../extract/extract.js";
import type { Focus } from "../extract/focus.js";
import type { ExtractionLimits } from "../extract/limits.js";
import { formatOf } from "../extract/media-type.js";
import { mediaTypeOf } from "../extract/recognise.js";
import { htmlPicture } from "./html-picture.js";
import { jsonPicture } from "./json-picture.js";
import type { Choices, Picture } from "./picture.js";

export interface ChoiceReading {
  /** The nodes that each entry of `select` and `exclude` matches. */
  matches: { selector: string; nodes: number[] }[];
  /** What a visit would read, or why it would read nothing. */
  read?: Omit<Extraction, "source" | "links">;
  problem?: string;
}

/** A page that is neither HTML nor JSON has no parts to choose from, and so no nodes. */
export function drawPage(raw: RawDocument): Pick<Picture, "nodes" | "styles"> {
  const { nodes = [], styles = [] } = pictureOf(raw) ?? {};
  return { nodes, styles };
}

export function choicesAt(raw: RawDocument, node: number): Choices | undefined {
  return pictureOf(raw)?.choicesFor(node);
}

/** Reads the page just as a visit with these options would. */
export async function readChoice(raw: RawDocument, focus: Focus, limits: ExtractionLimits): Promise<ChoiceReading> {
  const selectors = [...focus.select, ...focus.exclude];
  let matches: ChoiceReading["matches"] = [];
  try {
    const picture = selectors.length > 0 ? pictureOf(raw) : undefined;
    matches = selectors.map((selector) => ({ selector, nodes: picture?.nodesMatching(selector) ?? [] }));
    const { source: _source, links: _links, ...read } = await extractDocument({ ...raw, focus }, limits);
    return { matches, read };
  } catch (error) {
    if (error instanceof InputError) return { matches, problem: error.message };
    throw error;
  }
}

function pictureOf(raw: RawDocument): Picture | undefined {
  const format = formatOf(mediaTypeOf(raw));
  if (format === "html") return htmlPicture(decodeText(raw.body, raw.type), raw.url);
  return format === "json" ? jsonPicture(decodeText(raw.body, raw.type)) : undefined;
}
