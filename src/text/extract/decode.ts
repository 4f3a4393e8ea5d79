import { isAscii, isUtf8, transcode } from "node:buffer";
import { decodeBuffer, getEncoding, type SnifferOptions } from "encoding-sniffer";

const LONGEST_BYTE_ORDER_MARK = 3;

/** A body as characters, by the HTML standard's order: byte order mark, Content-Type, own declaration, UTF-8. */
export function decodeText(body: Uint8Array | string, contentType = ""): string {
  if (typeof body === "string") return withoutByteOrderMark(body);
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  if (encodingOf(bytes, contentType) !== "UTF-8" || !isUtf8(bytes)) return decodeBuffer(bytes, hintsIn(contentType));
  // For sound UTF-8, these take under half of a decoder's time.
  if (isAscii(bytes)) return bytes.toString("latin1");
  return withoutByteOrderMark(transcode(bytes, "utf8", "utf16le").toString("utf16le"));
}

function withoutByteOrderMark(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

/** The name of the encoding that `decodeText` goes by. */
export function encodingOf(body: Uint8Array, contentType: string): string {
  return getEncoding(body, hintsIn(contentType));
}

export function charsetOf(contentType: string): string | undefined {
  return /;\s*charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1];
}

function hintsIn(contentType: string): SnifferOptions {
  const label = charsetOf(contentType);
  // Only a byte order mark outranks the Content-Type, but the sniffer would read on.
  const maxBytes = label?.toLowerCase() === "utf-8" ? LONGEST_BYTE_ORDER_MARK : undefined;
  return { transportLayerEncodingLabel: label, defaultEncoding: "utf-8", maxBytes };
}
