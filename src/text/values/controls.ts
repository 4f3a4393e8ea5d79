import { decodeHTML } from "entities/decode";
import { oneLine } from "../extract/content.js";
import type { Attributes, Box, Page } from "../extract/html/page.js";
import { parsePage } from "../extract/html/parse.js";

/** A longer text in a button is a whole card, which the main text has. */
const MAX_LABEL_LENGTH = 80;
/** A longer description of a picture is no state. */
const MAX_SIGN_LENGTH = 30;

const SIGN_NAME = /status|indicator|availab|(?<![a-z])(?:state|stock|dot)(?![a-z])/i;

/** What a page shows other than by its text, and the element that shows it. */
export interface Control {
  box: Box;
  label: string;
  isDisabled: boolean;
}

/** Buttons, the choices of drop-down lists and radio buttons, and the icons that stand for a word in a table or for a state. */
export function controlsOf(html: string, page: Page): Control[] {
  const controls: Control[] = [];
  const open: Box[] = [];
  let [count, text, textCount, cells] = [0, "", 0, 0];
  let reading: Box | undefined;
  const textCounts: number[] = [];
  const add = (box: Box, written = "", longest = MAX_LABEL_LENGTH): void => {
    const label = oneLine(decodeHTML(written));
    if (label && label.length <= longest)
      controls.push({ box, label, isDisabled: isDisabled(box.attributes) || labelsDisabled(box, page) });
  };
  parsePage(html, {
    open(): void {
      const box = page.boxes[++count] ?? page.root;
      open.push(box);
      textCounts.push(textCount);
      if (box.tag === "td") cells++;
      if (!reading && (isControl(box) || labelsDisabled(box, page))) [reading, text] = [box, ""];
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
      } else if (!reading && isEmpty && (cells > 0 || SIGN_NAME.test(box.attributes.class ?? "")))
        add(box, alt || label || title, MAX_SIGN_LENGTH);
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

/** Shops strike a size out by disabling the radio button before its label, or inside it. */
function labelsDisabled({ tag, index, last, parent }: Box, { boxes }: Page): boolean {
  if (tag !== "label") return false;
  const [inside, before] = [last > index ? boxes[index + 1] : undefined, boxes[index - 1]];
  const input = inside?.tag === "input" ? inside : before?.parent === parent ? before : undefined;
  return input?.tag === "input" && input.attributes.type === "radio" && isDisabled(input.attributes);
}

function isDisabled(attributes: Attributes): boolean {
  return (
    attributes.disabled !== undefined ||
    attributes["aria-disabled"] === "true" ||
    /(?:^|[\s_-])disabled(?:\s|$)/.test(attributes.class ?? "")
  );
}
