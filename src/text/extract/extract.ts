import { InputError } from "../../core/errors.js";
import type { Extraction, RawDocument } from "../document.js";
import { narrowJson } from "./choice/narrow-json.js";
import type { BinaryContent, Content } from "./content.js";
import { dateInUrl } from "./dates.js";
import { decodeText } from "./decode.js";
import { type Focus, withoutIgnored } from "./focus.js";
import { readHtml } from "./html/html.js";
import { languageOf } from "./language.js";
import type { ExtractionLimits } from "./limits.js";
import { readMarkdown } from "./markdown.js";
import { type BinaryFormat, formatOf, isTextFormat, type TextFormat, unsupportedType } from "./media-type.js";
import { readPlainText } from "./plain-text.js";
import { checkIsLegible, checkIsText, mediaTypeOf } from "./recognise.js";
import { readJson, readXml } from "./structured.js";

export { DEFAULT_EXTRACTION_LIMITS, type ExtractionLimits } from "./limits.js";

type Reader = (source: string, url: string, limits: ExtractionLimits) => Content;
type BinaryReader = (body: Uint8Array, url: string, limits: ExtractionLimits) => Promise<BinaryContent>;

const READERS: Record<TextFormat, Reader> = {
  html: readHtml,
  markdown: readMarkdown,
  json: readJson,
  xml: readXml,
  text: readPlainText,
};

/** Loaded late: they are large, and most workers never need them. */
const BINARY_READERS: Record<BinaryFormat, () => Promise<BinaryReader>> = {
  pdf: async () => (await import("./pdf.js")).readPdf,
  docx: async () => (await import("./office/docx.js")).readDocx,
  xlsx: async () => (await import("./office/workbook.js")).readWorkbook,
};

/** Reads a document of any supported type. Throws an `InputError` that names the cause if it cannot. */
export async function extractDocument(raw: RawDocument, limits: ExtractionLimits): Promise<Extraction> {
  const mediaType = mediaTypeOf(raw);
  const format = formatOf(mediaType);
  if (!format) throw unsupportedType(mediaType);

  let source: string;
  let content: Content;
  if (!isTextFormat(format)) {
    const readBinary = await BINARY_READERS[format]();
    const bytes = typeof raw.body === "string" ? Buffer.from(raw.body, "latin1") : raw.body;
    ({ source, ...content } = await readBinary(bytes, raw.url, limits));
  } else {
    source = decodeText(raw.body, raw.type);
    checkIsText(source);
    content = READERS[format](source, raw.url, limits);
    if (typeof raw.body !== "string") checkIsLegible(content.text);
  }

  const { focus } = raw;
  if (focus) content = await focused(content, { source, format, url: raw.url }, focus, limits);

  const { declaredLanguage, feeds = [], published = dateInUrl(raw.url), ...found } = content;
  // macOS and PDFs write "ü" as two characters.
  const [title, text] = [found.title.normalize(), found.text.normalize()];
  const language = await languageOf(title, text, declaredLanguage);
  return { ...found, title, text, language, published, feeds, mediaType, source, ...(focus && { focus }) };
}

/** The content as the user wants it read. The title, links and date remain those of the whole page. */
async function focused(
  content: Content,
  { source, format, url }: { source: string; format: TextFormat | BinaryFormat; url: string },
  focus: Focus,
  limits: ExtractionLimits,
): Promise<Content> {
  let { text } = content;
  let unmatched: string[] = [];
  if (focus.select.length + focus.exclude.length > 0) {
    if (format !== "html" && format !== "json")
      throw new InputError("selector-missed", "selectors apply only to HTML and JSON, and this is neither");
    // Loaded late: few pages have selectors.
    const [{ selectedText }, { unmatchedIn }] = await Promise.all([
      import("./html/select.js"),
      import("./choice/unmatched.js"),
    ]);
    text =
      format === "html"
        ? selectedText(source, url, focus, limits)
        : readJson(narrowJson(source, focus), url, limits).text;
    unmatched = unmatchedIn(source, format, focus);
  }
  return {
    ...content,
    title: withoutIgnored(content.title, focus),
    text: withoutIgnored(text, focus),
    ...(unmatched.length > 0 && { unmatched }),
  };
}
