import { compress, compressProse, decompress } from "./compress.js";

const NOTHING = new Uint8Array();
const LENGTH_BYTES = 4;

/**
 * A packed source has all that it takes to unpack it. The store keeps the parts apart, so that it has each only once.
 * Each part is compressed, and the first two may be empty.
 */
export interface SourceParts {
  /** What the pages of its site have in common. */
  dictionary: Uint8Array;
  /** Its main text. */
  text: Uint8Array;
  /** The source, for one who has the other two. */
  rest: Uint8Array;
}

/** Takes characters, or their bytes in UTF-8. */
export function packSource(
  source: string | Uint8Array,
  { text = "", dictionary = NOTHING }: { text?: string; dictionary?: Uint8Array } = {},
): Uint8Array {
  const textBytes = Buffer.from(text);
  const context = Buffer.concat([unpackPart(dictionary), textBytes]);
  const rest = compress(typeof source === "string" ? Buffer.from(source) : source, context, "thorough");
  return joinParts({ dictionary, text: text === "" ? NOTHING : compressProse(textBytes), rest });
}

export function unpackSource(packed: Uint8Array): string {
  return new TextDecoder().decode(sourceBytesOf(packed));
}

/** In UTF-8. */
export function sourceBytesOf(packed: Uint8Array): Buffer {
  const { dictionary, text, rest } = partsOf(packed);
  return decompress(rest, Buffer.concat([unpackPart(dictionary), unpackPart(text)]));
}

/** One source is packed in another way once its site has a new dictionary, or its text is read differently. */
export function isSameSource(one: Uint8Array, other: Uint8Array): boolean {
  return Buffer.compare(one, other) === 0 || sourceBytesOf(one).equals(sourceBytesOf(other));
}

export function unpackPart(part: Uint8Array): Buffer {
  return part.length === 0 ? Buffer.alloc(0) : decompress(part);
}

/** The result has a buffer of its own, so it can be handed to a thread. */
export function joinParts({ dictionary, text, rest }: SourceParts): Uint8Array {
  const packed = new Uint8Array(2 * LENGTH_BYTES + dictionary.length + text.length + rest.length);
  const lengths = new DataView(packed.buffer);
  lengths.setUint32(0, dictionary.length);
  lengths.setUint32(LENGTH_BYTES, text.length);
  packed.set(dictionary, 2 * LENGTH_BYTES);
  packed.set(text, 2 * LENGTH_BYTES + dictionary.length);
  packed.set(rest, packed.length - rest.length);
  return packed;
}

export function partsOf(packed: Uint8Array): SourceParts {
  const lengths = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const textStart = 2 * LENGTH_BYTES + lengths.getUint32(0);
  const restStart = textStart + lengths.getUint32(LENGTH_BYTES);
  return {
    dictionary: packed.subarray(2 * LENGTH_BYTES, textStart),
    text: packed.subarray(textStart, restStart),
    rest: packed.subarray(restStart),
  };
}
