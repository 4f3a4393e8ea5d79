import {
  BorderStyle,
  Document,
  ExternalHyperlink,
  Footer,
  type IParagraphOptions,
  type IRunOptions,
  type IStylesOptions,
  Packer,
  PageNumber,
  Paragraph,
  TextRun,
} from "docx";
import type { Brief } from "../brief.js";
import { type Block, outlineOf, printable, type Run } from "./outline.js";

const [INK, GREY, BLUE, AMBER] = ["1C2128", "59636E", "0B5CAD", "9A6700"];
const RIGHT_TO_LEFT = new Set(["ar", "fa", "he", "ur"]);

const PARAGRAPHS: Record<Block["kind"], IParagraphOptions> = {
  title: { heading: "Title" },
  subtitle: { style: "Subtitle" },
  heading: { heading: "Heading1" },
  headline: { heading: "Heading2" },
  facts: { style: "Facts" },
  text: {},
  note: { style: "Note" },
  warning: { style: "Warning" },
  source: { style: "Source" },
  line: { bullet: { level: 0 } },
  item: { bullet: { level: 0 } },
};

const RUNS: Record<NonNullable<Run["style"]>, IRunOptions> = {
  strong: { bold: true },
  citation: { superScript: true },
  removed: { strike: true, color: "A4262C" },
  added: { bold: true, color: "14612F" },
};

/** Named styles, so that the user can restyle the whole document at once. Sizes are in half points, spaces in twentieths. */
const STYLES: IStylesOptions = {
  default: {
    document: { run: { font: "Calibri", size: 22, color: INK }, paragraph: { spacing: { after: 100, line: 264 } } },
    title: { run: { size: 44, bold: true } },
    heading1: { run: { size: 30, bold: true, color: BLUE }, paragraph: { spacing: { before: 400 }, outlineLevel: 0 } },
    heading2: { run: { size: 25, bold: true }, paragraph: { spacing: { before: 280, after: 20 }, outlineLevel: 1 } },
  },
  paragraphStyles: [
    { id: "Subtitle", name: "Subtitle", run: { color: GREY } },
    { id: "Facts", name: "Facts", run: { size: 18, color: GREY } },
    { id: "Source", name: "Source", run: { size: 18, color: GREY }, paragraph: { spacing: { after: 20 } } },
    { id: "Note", name: "Note", run: { italics: true }, paragraph: barred(BLUE) },
    { id: "Warning", name: "Warning", paragraph: barred(AMBER) },
  ],
};

export function docxOf(brief: Brief): Promise<Buffer> {
  const groups = outlineOf(brief);
  const children = groups.flatMap((blocks) => blocks.map((block, at) => paragraphOf(block, at < blocks.length - 1)));
  const page = new Paragraph({
    style: "Facts",
    alignment: "right",
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  return Packer.toBuffer(
    new Document({
      title: printable(brief.title),
      creator: "Crosscurrent",
      lastModifiedBy: "Crosscurrent",
      styles: STYLES,
      sections: [{ children, footers: { default: new Footer({ children: [page] }) } }],
    }),
  );
}

function paragraphOf({ kind, runs, language = "und" }: Block, keepNext: boolean): Paragraph {
  const isRightToLeft = RIGHT_TO_LEFT.has(language);
  const script: IRunOptions = {
    ...(language !== "und" && { language: { value: language } }),
    ...(isRightToLeft && { rightToLeft: true }),
  };
  const children = runs.map(({ text, url, style }) => {
    const run = new TextRun({ text, ...script, ...(style && RUNS[style]), ...(url && { style: "Hyperlink" }) });
    return url ? new ExternalHyperlink({ link: url, children: [run] }) : run;
  });
  return new Paragraph({
    ...PARAGRAPHS[kind],
    children,
    keepNext,
    keepLines: true,
    ...(isRightToLeft && { bidirectional: true }),
  });
}

function barred(color: string): Pick<IParagraphOptions, "indent" | "border"> {
  return { indent: { left: 200 }, border: { left: { style: BorderStyle.SINGLE, size: 18, space: 8, color } } };
}
