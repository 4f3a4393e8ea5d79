import type { Element } from "../extract/choice/css.js";

/** A piece of a selector, and how likely it is to stop fitting: 0 for an id, 30 for a row's position. */
export interface Name {
  css: string;
  risk: number;
}

const RISK = { id: 0, marker: 1, class: 2, classStem: 3, numberedId: 6, layoutClass: 7 };

/** Attributes that say what an element is, or which record it shows. */
const MARKER = /^(itemprop|name|data-(test-?id|test|qa|cy|field|role|component|([a-z]+-)?(sku|id|slug|code|handle)))$/;
const PLAIN_NAME = /^[a-z_][\w-]*$/i;
const BY_TOOLS = /^(css|sc|jsx|jss|svelte|emotion|astro|ng|ember|mui|radix|react|headlessui|yui|ext-gen)[-_\d]/i;
/** CSS modules write `File_name__hash`. */
const MODULE_CLASS = /^([a-z\d-]+_[a-z\d-]+__)[\w-]{5,}$/i;
const LAYOUT = new RegExp(
  "^([mp][trblxyse]?|[whdz]|min|max|col|row|text|font|bg|flex|grid|gap|space|items|justify|align|float|pull|border|" +
    "rounded|shadow|leading|block|inline|relative|absolute|clearfix)(-|$)",
);
/** The class that says how a thing stands is the one that goes when it changes. */
const STATE = new RegExp(
  "--|^(is|has|in|no|not|on)[-_]|(^|[-_])(" +
    "active|selected|current|open|closed|(dis|en)abled|hidden|visible|first|last|odd|even|new|featured|highlight(ed)?|sale|" +
    "discount(ed)?|reduced|sold|soldout|out|low|instock|outofstock|(un)?available|ok|up|down|online|offline|operational|" +
    "degraded|positive|negative|success|warning|danger|error|red|green|yellow|orange|gr[ae]y)($|[-_])",
  "i",
);

/** The id, markers and classes of an element that should outlast a new build of its site, and a change of `shown`. */
export function lastingNames({ attribs }: Element, shown: string): Name[] {
  const { id = "", class: written = "" } = attribs;
  const markers = Object.entries(attribs).filter(
    ([name, value]) => MARKER.test(name) && /^[\w .:/-]{1,80}$/.test(value) && !isState(value, shown),
  );
  const classes = written.split(/\s+/).filter((name) => PLAIN_NAME.test(name) && !isState(name, shown));
  // Beside its own class, styled-components puts one of random letters.
  const isStyled = /(^|\s|__)sc-|-sc-/.test(written);
  return [
    ...(PLAIN_NAME.test(id) && !isState(id, shown) ? idNames(id) : []),
    // A small number counts rows.
    ...markers.flatMap(([name, value]) =>
      /(^|\D)\d\d?$/.test(value) ? [] : { css: `[${name}="${value}"]`, risk: RISK.marker },
    ),
    ...classes.flatMap((name) =>
      isStyled && /^[a-z]{5,7}$/i.test(name) && /[A-Z]/.test(name) ? [] : classNames(name),
    ),
  ];
}

function idNames(id: string): Name[] {
  if (!/\d/.test(id)) return isGenerated(id) ? [] : [{ css: `#${id}`, risk: RISK.id }];
  return /^[a-z_-]+\d{3,}$/i.test(id) && !BY_TOOLS.test(id) ? [{ css: `#${id}`, risk: RISK.numberedId }] : [];
}

function classNames(name: string): Name[] {
  const moduleStem = MODULE_CLASS.exec(name)?.[1];
  if (!moduleStem && !isGenerated(name))
    return [{ css: `.${name}`, risk: LAYOUT.test(name) || /\d/.test(name) ? RISK.layoutClass : RISK.class }];
  const stem = moduleStem ?? /^(?:[-_]*[a-z]{3,}[-_]+)+/i.exec(name)?.[0];
  return stem && !isGenerated(stem) ? [{ css: `[class*="${stem}"]`, risk: RISK.classStem }] : [];
}

function isGenerated(name: string): boolean {
  return BY_TOOLS.test(name) || !name.split(/[-_]+/).every(isWord);
}

/** Whether a person may have typed it: letters that can be spoken, in camel case or not, or a small number. */
function isWord(piece: string): boolean {
  const letters = /^([a-z]*)\d{0,2}$/i.exec(piece)?.[1];
  if (letters === undefined) return false;
  if (letters.length <= 3) return true;
  return /[aeiouy]/i.test(letters) && letters.length / letters.split(/(?=[A-Z])/).length >= 3;
}

/** In any language, a name that ends in the very text that is watched will change with it. */
function isState(name: string, shown: string): boolean {
  const lettersOf = (text: string): string =>
    text
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^a-z]/g, "");
  const said = lettersOf(shown);
  return STATE.test(name) || (said.length > 3 && lettersOf(name).endsWith(said));
}
