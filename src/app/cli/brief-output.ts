import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { Brief } from "../../briefs/brief.js";
import { BRIEF_FORMATS, type BriefFormat, renderBrief } from "../../briefs/formats/formats.js";
import { CrosscurrentError, messageOf, UsageError } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { mapTexts } from "../../corpus/secrets/masks.js";
import type { Output } from "./output.js";

const OTHER_ENDINGS: Record<string, BriefFormat> = { markdown: "md", htm: "html" };

export interface BriefOutputOptions {
  output?: string;
  format?: BriefFormat;
}

export function withBriefOutput(command: Command): Command {
  const format = new Option("--format <format>", "default: by the file's name; txt on a terminal, else md");
  return command
    .option("-o, --output <file>", "write a .docx, .html, .md or .txt file")
    .addOption(format.choices(BRIEF_FORMATS));
}

/** To the file or to stdout. With `--json`, stdout gets a line for each story. */
export async function writeBrief(brief: Brief, options: BriefOutputOptions, output: Output): Promise<void> {
  const [file, format] = [options.output, formatFor(options)];
  if (output.isJson) for (const story of brief.stories) await output.result(story, String);
  if (output.isJson || file !== undefined) for (const warning of brief.warnings) output.note(warning);
  if (output.isJson && file === undefined) return;
  const bytes = await renderBrief(mapTexts(brief, output.hide), format);
  if (file === undefined) return output.write(bytes.toString());
  await writeFile(file, bytes).catch((error) => {
    throw new CrosscurrentError("cannot-write", `cannot write ${file}: ${messageOf(error)}`);
  });
  output.note(`Wrote ${plural(brief.stories.length, "story", "stories")} to ${file}.`);
}

function formatFor({ output: file, format }: BriefOutputOptions): BriefFormat {
  if (file === undefined && format === "docx")
    throw new UsageError("no-file", "name the file, as in --output brief.docx");
  if (file === undefined) return format ?? (process.stdout.isTTY ? "txt" : "md");
  const ending = extname(file).slice(1).toLowerCase();
  const named = format ?? BRIEF_FORMATS.find((known) => known === (OTHER_ENDINGS[ending] ?? ending));
  if (named) return named;
  const advice = ending === "pdf" ? "for a PDF, print the .html in a browser" : "or give --format";
  throw new UsageError("unknown-format", `${file} must end in .docx, .html, .md or .txt (${advice})`);
}
