import { hasDateline } from "./dateline.js";
import { REPORT_LENGTH } from "./edges.js";
import { withoutFurniture } from "./furniture.js";
import { leadOf } from "./lead.js";
import type { Outline } from "./outline.js";
import type { Block } from "./page.js";
import { regionOf } from "./region.js";
import { contains, proseOf, total } from "./tally.js";
import { isCredit, trimmed } from "./trim.js";

/** A short link that comes this often is a control, like "Reply" or "Add to cart". */
const CONTROL_REPEATS = 3;
const MAX_CONTROL_LENGTH = 30;
/** A dateline comes first, or after the headline and one more line. */
const DATELINE_POSITION = 2;

/** The blocks that a reader came for, in page order and without the headline. */
export function mainBlocksOf(outline: Outline, { keepsCards = false } = {}): Block[] {
  const { kind, title } = outline;
  const candidates = withoutFurniture(outline);
  const region = regionOf(outline, candidates);
  const inRegion = candidates.filter((block) => contains(region, block.box));
  const isLong = total(inRegion, proseOf) >= REPORT_LENGTH;
  // Many reports do not say that they are articles, but show it by a date under their headline.
  const isArticle = kind === "article" || (kind === "other" && isLong && hasDateline(outline, inRegion));
  const blocks = isArticle
    ? [
        ...leadOf(outline, candidates, inRegion),
        ...(keepsCards ? withoutControls(inRegion) : trimmed(outline, region, inRegion)),
      ]
    : withoutControls(inRegion).filter((block) => block !== inRegion.at(-1) || !isCredit(block));
  // A heading that is not in the page's head may be what the page is watched for, such as "Tickets are sold out".
  const headline = title.isStated || (isArticle && isLong) ? outline.headline : undefined;
  const text = blocks.filter((block, index) => block !== headline && !isBareTime(block, index));
  return text.length > 0 ? text : inRegion;
}

/** A time that stands alone at the top says when the page was written. Further down, it may be when something happens. */
function isBareTime({ box, tag }: Block, index: number): boolean {
  return box.tag === "time" && index <= DATELINE_POSITION && !/^(li|dd|dt|tr|h\d)$/.test(tag);
}

function withoutControls(blocks: Block[]): Block[] {
  const mayBeControl = ({ text, linked }: Block): boolean =>
    text.length <= MAX_CONTROL_LENGTH && linked > text.length / 2 && !/\d/.test(text);
  const repeats = new Map<string, number>();
  for (const { text } of blocks.filter(mayBeControl)) repeats.set(text, (repeats.get(text) ?? 0) + 1);
  return blocks.filter((block) => !mayBeControl(block) || (repeats.get(block.text) ?? 0) < CONTROL_REPEATS);
}
