import type { Brief } from "../brief.js";

/** By the ending of a file's name. */
export const BRIEF_FORMATS = ["md", "html", "docx", "txt"] as const;
export type BriefFormat = (typeof BRIEF_FORMATS)[number];

export const MEDIA_TYPES: Record<BriefFormat, string> = {
  md: "text/markdown; charset=utf-8",
  html: "text/html; charset=utf-8",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  txt: "text/plain; charset=utf-8",
};

/** Each is loaded when it is first asked for. */
const WRITERS: Record<BriefFormat, (brief: Brief) => Promise<string | Buffer>> = {
  md: async (brief) => (await import("./markdown.js")).markdownOf(brief),
  html: async (brief) => (await import("./html.js")).htmlOf(brief),
  docx: async (brief) => (await import("./docx.js")).docxOf(brief),
  txt: async (brief) => (await import("./plain-text.js")).plainTextOf(brief),
};

/** The bytes of a file. Text is in UTF-8. */
export async function renderBrief(brief: Brief, format: BriefFormat): Promise<Buffer<ArrayBuffer>> {
  return Buffer.from(await WRITERS[format](brief));
}
