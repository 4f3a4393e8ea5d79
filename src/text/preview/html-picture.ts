import { DomUtils } from "htmlparser2";
import { webUrl } from "../../core/url.js";
import {
  type Element,
  elementsMatching,
  find,
  isElement,
  parseTree,
  type Tree,
  type TreeNode,
} from "../extract/choice/css.js";
import { isJsonPath } from "../extract/choice/json-path.js";
import { inertCss, withImports } from "./inert-css.js";
import { checkSize, type Picture, type PreviewNode, type StyleSource } from "./picture.js";
import { choicesFor } from "./selector-for.js";

const wordsOf = (list: string): Set<string> => new Set(list.split(/\s+/));

const UNSEEN = wordsOf("script style noscript template title meta link base source track param defs symbol desc");
/** An empty box stands where these were. */
const EMBEDDED = wordsOf("iframe frame object embed video audio canvas");
/** Any other becomes a span. */
const TAGS =
  wordsOf(`html body main header footer nav aside section article address div p span a h1 h2 h3 h4 h5 h6 hgroup
  ul ol li menu dl dt dd table caption colgroup col thead tbody tfoot tr th td figure figcaption picture img blockquote q
  pre code kbd samp b strong i em u s strike del ins mark small big sub sup abbr cite time data bdi ruby rt br wbr hr center
  font form fieldset legend label input textarea button select optgroup option meter progress details summary dialog
  svg g path circle ellipse rect line polyline polygon`);
/** Without its script, a custom element is as harmless as a span, and the page's styles may name it. */
const CUSTOM_TAG = /^[a-z][a-z\d]*-[a-z\d-]*$/;
const ATTRIBUTES =
  wordsOf(`class id lang dir hidden open role colspan rowspan span start width height align valign bgcolor color
  border cellpadding cellspacing alt type value max placeholder disabled checked selected viewbox d points x y x1 y1 x2 y2
  cx cy r rx ry stroke-width`);
const OPEN_ATTRIBUTE = /^(data|aria)-[a-z\d-]+$/;

/** Built from the tree that selectors are matched against, since a browser's own parser would make another. */
export function htmlPicture(html: string, url: string): Picture {
  const tree = parseTree(html);
  const nodes: PreviewNode[] = [];
  const indexes = new Map<TreeNode, number>();
  const add = (node: TreeNode, parent: number, depth: number): void => {
    checkSize(nodes.length, depth);
    if (node.type === "text") nodes.push({ parent, text: node.data });
    if (!isElement(node) || UNSEEN.has(node.name)) return;
    const index = nodes.push({ parent, tag: tagOf(node), attributes: attributesOf(node) }) - 1;
    indexes.set(node, index);
    if (!EMBEDDED.has(node.name)) for (const child of node.children) add(child, index, depth + 1);
  };
  for (const node of tree.children) add(node, -1, 0);

  return {
    nodes,
    styles: stylesOf(tree, url),
    choicesFor: (wanted) => {
      const element = [...indexes].find(([, index]) => index === wanted)?.[0] ?? null;
      return isElement(element) ? choicesFor(tree, element) : undefined;
    },
    nodesMatching: (selector) =>
      isJsonPath(selector)
        ? []
        : elementsMatching(tree, [selector], html.length).flatMap((element) => indexes.get(element) ?? []),
  };
}

function tagOf({ name }: Element): string {
  if (EMBEDDED.has(name)) return "img";
  return TAGS.has(name) || CUSTOM_TAG.test(name) ? name : "span";
}

function attributesOf({ attribs }: Element): Record<string, string> {
  const kept = Object.entries(attribs).flatMap(([written, value]) => {
    const name = written.toLowerCase();
    if (name === "style" || name === "fill" || name === "stroke") return [[name, inertCss(value)]];
    // The browser would fill in what it has saved for the dashboard.
    if (name === "type" && /password/i.test(value)) return [];
    return ATTRIBUTES.has(name) || OPEN_ATTRIBUTE.test(name) ? [[name === "viewbox" ? "viewBox" : name, value]] : [];
  });
  return Object.fromEntries(kept);
}

function stylesOf(tree: Tree, url: string): StyleSource[] {
  const base = webUrl(find(tree, "base[href]")[0]?.attribs.href ?? url, url) ?? url;
  const sheets = find(tree, "style, link[href]:is([rel~=stylesheet i], [as=style]):not([rel~=alternate i])");
  return sheets.flatMap((sheet): StyleSource[] => {
    const { href, onload } = sheet.attribs;
    // Pages load a sheet late by calling it one for print, until a script says otherwise.
    const media = onload ? undefined : sheet.attribs.media;
    if (media === "print") return [];
    if (sheet.name === "style") return withImports({ css: DomUtils.textContent(sheet), media }, base);
    const address = webUrl(href ?? "", base);
    return address ? [{ url: address, media }] : [];
  });
}
