import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { compressUsingDict, createCCtx, createDCtx, decompressUsingDict, init } from "@bokuweb/zstd-wasm";

/** On HTML, the thorough level saves 8% and takes three times as long. The next would save 2% more, and take five times. */
const LEVELS = { quick: 3, thorough: 5 };
const BROTLI_QUALITIES = { quick: 0, prose: 5 };
const SMALL_WINDOW_BITS = 16;
/** WebAssembly never gives memory back, so anything longer goes to Brotli, and only so much of a context is used. */
const MOST_ZSTD_BYTES = 2 ** 21;
const MOST_CONTEXT_BYTES = 2 ** 20;
/** Every Zstandard frame begins with this, and no Brotli stream of ours does. */
const ZSTD_MARK = 0x28;
const NO_CONTEXT = new Uint8Array();

await init();
const compressor = createCCtx();
const decompressor = createDCtx();

/** What `context` holds too takes next to no room. It is text in UTF-8, and `decompress` needs the very same. */
export function compress(
  bytes: Uint8Array,
  context: Uint8Array = NO_CONTEXT,
  effort: keyof typeof LEVELS = "quick",
): Uint8Array {
  if (bytes.length > MOST_ZSTD_BYTES) return brotli(bytes, BROTLI_QUALITIES.quick);
  return compressUsingDict(compressor, bytes, context.subarray(0, MOST_CONTEXT_BYTES), LEVELS[effort]);
}

/** Brotli takes no context, but knows common words, so prose comes out 5% smaller. */
export function compressProse(bytes: Uint8Array): Uint8Array {
  return bytes.length > MOST_ZSTD_BYTES ? compress(bytes) : brotli(bytes, BROTLI_QUALITIES.prose);
}

export function decompress(packed: Uint8Array, context: Uint8Array = NO_CONTEXT): Buffer {
  if (packed[0] !== ZSTD_MARK) return brotliDecompressSync(packed);
  const bytes = decompressUsingDict(decompressor, packed, context.subarray(0, MOST_CONTEXT_BYTES));
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function brotli(bytes: Uint8Array, quality: number): Uint8Array {
  // Brotli sets up its tables for the whole window, so a short text gets a small one.
  const window = bytes.length <= 2 ** SMALL_WINDOW_BITS ? SMALL_WINDOW_BITS : constants.BROTLI_DEFAULT_WINDOW;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: window };
  return brotliCompressSync(bytes, { params });
}
