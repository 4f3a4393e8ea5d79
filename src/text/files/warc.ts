import { AsyncIterReader, WARCParser, type WARCRecord } from "warcio";
import { parseDate } from "../../core/dates.js";
import { InputError } from "../../core/errors.js";
import { isGzip } from "../../core/gzip.js";
import { webUrl } from "../../core/url.js";
import { inflate, tooLarge } from "../listings/inflate.js";
import { type Bytes, isZstd, readAll } from "./byte-stream.js";
import { type InputItem, type InputOptions, problem, problemFrom } from "./input-item.js";
import { unzstd } from "./zstd.js";

/** How far the parser may read in search of the end of a record's headers. */
const MAX_HEADER_BYTES = 1024 * 1024;

/** A conversion is the text of a page, as Common Crawl's WET files hold it. */
const DOCUMENT_RECORDS = new Set(["response", "resource", "conversion"]);

export async function* readWarc(bytes: Bytes, name: string, { maxBytes }: InputOptions): AsyncGenerator<InputItem> {
  let allowance = MAX_HEADER_BYTES;
  async function* metered(): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      if (allowance < 0) throw new InputError("bad-warc", `a record's headers pass ${MAX_HEADER_BYTES} bytes`);
      allowance -= chunk.length;
      yield chunk;
    }
  }

  let number = 0;
  for await (const record of new WARCParser(new AsyncIterReader(metered(), null))) {
    const where = `${name}, record ${++number}`;
    if (
      !record.warcHeaders.statusline.startsWith("WARC/") ||
      !/^\d+$/.test(record.warcHeader("Content-Length") ?? "")
    ) {
      yield problem(where, "bad-warc", "its headers are cut off or damaged, so the rest of the file cannot be read");
      return;
    }
    allowance = record.warcContentLength + MAX_HEADER_BYTES;
    const payload = await payloadOf(record, maxBytes);
    // warcio would wait for ever for the missing bytes.
    if (payload === "truncated") {
      yield problem(where, "bad-warc", "the file ends in the middle of this record");
      return;
    }
    // Crawlers also keep DNS answers and their own logs, under other schemes.
    const url = DOCUMENT_RECORDS.has(record.warcType) && webUrl(record.warcTargetURI ?? "");
    if (!url) continue;
    const item =
      payload === "too-large"
        ? problemFrom(where, tooLarge(url, maxBytes))
        : await itemOf(record, { url, payload, where, maxBytes }).catch((error) => problemFrom(where, error));
    const cut = whyCut(record);
    yield cut && item.kind === "document" ? { ...item, isPartial: true } : item;
    if (cut) yield problem(where, "truncated-record", `the archive holds only the start of ${url} (${cut})`);
  }
}

function whyCut(record: WARCRecord): string | undefined {
  const reason = record.warcHeader("WARC-Truncated");
  if (reason) return `WARC-Truncated: ${reason.slice(0, 20)}`;
  return record.warcHeader("WARC-Segment-Number") ? "the rest is in further segments, which are not read" : undefined;
}

async function payloadOf(record: WARCRecord, maxBytes: number): Promise<Uint8Array | "too-large" | "truncated"> {
  const { reader } = record;
  const expected = "limit" in reader ? Number(reader.limit) : 0;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of reader) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size < expected) return "truncated";
  return size > maxBytes ? "too-large" : Buffer.concat(chunks);
}

async function itemOf(
  record: WARCRecord,
  { url, payload, where, maxBytes }: { url: string; payload: Uint8Array; where: string; maxBytes: number },
): Promise<InputItem> {
  const http = record.httpHeaders;
  if (http && Number(http.statusCode) !== 200)
    return problem(where, "http-status", `${url} answered ${http.statusCode}`);
  const header = (name: string): string => http?.headers.get(name) ?? "";
  const joined = /chunked/i.test(header("Transfer-Encoding"))
    ? await new AsyncIterReader([payload], null, true).readFully()
    : payload;
  const body = await decompress(joined, header("Content-Encoding").toLowerCase(), maxBytes);
  const type = http ? header("Content-Type") : (record.warcContentType ?? "");
  const date = parseDate(record.warcDate ?? undefined);
  return {
    kind: "document",
    where,
    raw: { url, type, body },
    date,
    ...(record.warcType === "conversion" && { isConversion: true }),
  };
}

async function decompress(body: Uint8Array, encoding: string, maxBytes: number): Promise<Uint8Array> {
  if (encoding === "" || encoding === "identity") return body;
  // Some archivers inflate the body and keep the header.
  if (encoding.endsWith("gzip")) return isGzip(body) ? inflate(body, maxBytes) : body;
  if (encoding === "zstd") return isZstd(body) ? readAll(unzstd([body]), maxBytes, "once inflated, the body") : body;
  // Servers send "deflate" both with and without its zlib wrapper.
  const isWrapped = ((body[0] ?? 0) & 0x0f) === 8;
  if (encoding === "deflate") return inflate(body, maxBytes, isWrapped ? "deflate" : "deflate-raw");
  if (encoding === "br") return inflate(body, maxBytes, "br");
  throw new InputError("bad-compression", `the content encoding ${JSON.stringify(encoding)} is not supported`);
}
