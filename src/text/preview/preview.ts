import type { RawDocument } from "../document.js";
import { decodeText } from "../extract/decode.js";
import { formatOf } from "../extract/media-type.js";
import { mediaTypeOf } from "../extract/recognise.js";
import { htmlPicture } from "./html-picture.js";
import { jsonPicture } from "./json-picture.js";
import type { Choices, Picture } from "./picture.js";

export interface Match {
  selector: string;
  nodes: number[];
}

/** A page that is neither HTML nor JSON has no parts to choose from, and so no nodes. */
export function drawPage(raw: RawDocument): Pick<Picture, "nodes" | "styles"> {
  const { nodes = [], styles = [] } = pictureOf(raw) ?? {};
  return { nodes, styles };
}

export function choicesAt(raw: RawDocument, node: number): Choices | undefined {
  return pictureOf(raw)?.choicesFor(node);
}

export function matchesIn(raw: RawDocument, selectors: string[]): Match[] {
  const picture = selectors.length > 0 ? pictureOf(raw) : undefined;
  return selectors.map((selector) => ({ selector, nodes: picture?.nodesMatching(selector) ?? [] }));
}

function pictureOf(raw: RawDocument): Picture | undefined {
  const format = formatOf(mediaTypeOf(raw));
  if (format === "html") return htmlPicture(decodeText(raw.body, raw.type), raw.url);
  return format === "json" ? jsonPicture(decodeText(raw.body, raw.type)) : undefined;
}
