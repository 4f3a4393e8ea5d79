import { decodeHTML } from "entities/decode";
import { oneLine } from "../extract/content.js";
import type { Attributes, Box, Page } from "../extract/html/page.js";
import { parsePage } from "../extract/html/parse.js";

/** A longer text in a button is a whole card, which the main text has. */
const MAX_LABEL_LENGTH = 80;
/** A longer description of a picture is no state. */
const MAX_SIGN_LENGTH = 30;

/** What a page shows other than by its text, and the element that shows it. */
export interface Control {
  box: Box;
  label: string;
  isDisabled: boolean;
}

/** Buttons, the choices of drop-down lists, and the icons that stand for a word in a table. */
export function controlsOf(html: string, page: Page): Control[] {
  const controls: Control[] = [];
  const open: Box[] = [];
  let [count, text, textCount, cells] = [0, "", 0, 0];
  let reading: Box | undefined;
  const textCounts: number[] = [];
  const add = (box: Box, written = "", longest = MAX_LABEL_LENGTH): void => {
    const label = oneLine(decodeHTML(written));
    if (label && label.length <= longest) controls.push({ box, label, isDisabled: isDisabled(box.attributes) });
  };
  parsePage(html, {
    open(): void {
      const box = page.boxes[++count] ?? page.root;
      open.push(box);
      textCounts.push(textCount);
      if (box.tag === "td") cells++;
      if (!reading && isControl(box)) [reading, text] = [box, ""];
    },
    text(start: number, end: number): void {
      const piece = html.slice(start, end);
      if (reading && !/^(style|script|title)$/.test(open.at(-1)?.tag ?? "")) text += piece;
      if (/\S/.test(piece)) textCount++;
    },
    close(): void {
      const [box = page.root, isEmpty] = [open.pop(), textCounts.pop() === textCount];
      const { alt, title, value, "aria-label": label } = box.attributes;
      if (box === reading) {
        add(box, box.tag === "input" ? value : text);
        reading = undefined;
      } else if (!reading && cells > 0 && isEmpty) add(box, alt || label || title, MAX_SIGN_LENGTH);
      if (box.tag === "td") cells--;
    },
  });
  return controls;
}

function isControl({ tag, attributes }: Box): boolean {
  if (tag === "input") return /^(submit|button)$/i.test(attributes.type ?? "");
  return (
    /^(button|option)$/.test(tag) || attributes.role === "button" || (/^(a|label)$/.test(tag) && isDisabled(attributes))
  );
}

function isDisabled(attributes: Attributes): boolean {
  return (
    attributes.disabled !== undefined ||
    attributes["aria-disabled"] === "true" ||
    /(?:^|[\s_-])disabled(?:\s|$)/.test(attributes.class ?? "")
  );
}
