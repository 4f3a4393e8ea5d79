const PLACE = String.raw`\p{Lu}[\p{L}.'’-]*(?:[ /,]{1,2}(?:\p{Lu}[\p{L}.'’-]*|de|do|da|am|of|on|\d{1,4})){0,6}`;
const PLACE_IN_CAPITALS = String.raw`\p{Lu}[\p{Lu}.'’-]{2,}(?:[ /]\p{Lu}[\p{Lu}.'’-]*){0,4}(?:, ${PLACE})?`;
const AGENCY = String.raw`\([\p{L}\d ./&'’-]{2,40}\)`;
const DASH = String.raw`(?: ?(?:[–—―]|--) ?| -{1,2} |\.- ?)`;

/** Where and by whom a report was filed, ahead of its first words. */
const DATELINE = new RegExp(
  `^(?:${[
    String.raw`(?:${PLACE} ?)?${AGENCY}(?:${DASH}|[.:]? ?(?=[\p{Lu}"“]))`,
    `${PLACE_IN_CAPITALS}(?:${DASH}|: )`,
    String.raw`\p{Lu}[\p{L}.]+(?: \p{Lu}[\p{L}.]+)?(?:, \p{Lu}[\p{L}.]+)?${DASH}(?=\p{Lu})(?!.*[–—])`,
    String.raw`[^，。]{2,24}\d日[电電讯訊] ?(?:[（(][^）)]{2,30}[）)])? ?`,
    "(?:【[^】]{2,30}】|［[^］]{2,30}］) ?(?:- )?",
    String.raw`[[(][^\])]{2,30}[\])] ?[^=.]{2,24} = `,
  ].join("|")})`,
  "u",
);

const LONGEST_CAPTION = 700;
const POSES =
  "speaks?|attends?|arrives?|poses?|stands?|sits?|walks?|listens?|gestures?|holds?|looks?|waves?|gathers?|talks?";

const CAPTION = [
  /(?:[/(|] ?|\bvia )(?:Getty|Shutterstock|iStock|Unsplash|Wikimedia|Flickr)|\b(?:Getty Images\W*$|via (?:AP|Reuters|AFP)\b)/,
  /\b(?:AP Photo|file photo|photo by|photo courtesy)\b/i,
  /\b(?:REUTERS|AFP|EPA|dpa|AP)\/\p{L}|\p{L}\/(?:AP|AFP|Reuters|EPA|Bloomberg|Pool)\b/u,
  /(?:^|[(. ])(?:Photo(?:graph)?|Foto|Image|Picture|Bild|Credit|Caption|Illustration|Фото)s?(?: credit| caption)? ?:/u,
  /^(?:FILE\b|\d+ (?:of|\/) \d+ \p{Lu}|(?:Image|Media) (?:copyright|caption|playback)|In this .{0,40}(?:photo|image)\b)/u,
  /, (?:from )?(?:left|right|cent(?:er|re)),|\((?:[LRC]|left|right|pictured[^)]*)\)|©|[（(]写真|资料图|[记記]者.{0,6}[摄攝]/,
  /\b(?:is|are) (?:pictured\b|(?:seen|shown|displayed) (?:during|at|outside|here)\b)/,
  // A scene in the present tense, with its day.
  new RegExp(
    String.raw`\b(?:${POSES}) .{10,200} (?:\p{Lu}\p{Ll}+\.? \d\d?, \d{4}|\p{Lu}\p{Ll}+day)(?:,? in [^.]{2,40})?\.$`,
    "u",
  ),
];

const APPEALS =
  "subscribe|sign up|sign in|log in|register|click|tap|follow|read|watch|listen|download|donate|share|join|get|visit|see";

const NOT_NEWS = [
  // Appeals to the reader. The second word tells "Share this" from "Share prices".
  new RegExp(
    `^(?:please |(?:${APPEALS}) (?:our|us|me|him|her|the|this|more|all|now|here|to|for|on|live|below|breaking|@\\w+)\\b)`,
    "i",
  ),
  /^(?:Subscribe|Follow|Visit|Get|Sign up|Email|Contact|Check out|Scroll|Stay tuned|Support (?:our|us))[ .!]/,
  /\b(?:click here|be the first to (?:hear|know)|your inbox)\b/i,
  /\b(?:our (?:\w+ ){0,2}(?:newsletters?|journalism|app)|(?:subscribe|sign up) (?:now|today|here))\b/i,
  /\b(?:we use cookies|(?:site|website) uses cookies|your browser|all rights reserved|already a subscriber|continue reading)\b/i,
  /\b(?:abonnieren Sie|lesen Sie (?:auch|mehr)|abonnez-vous|lire aussi|suscríb[ae][st]e|lee también|leggi anche|leia também)\b/i,
  /подпи(?:шитесь|сывайтесь)|читайте также|点击|责任编辑|版权所有|会員限定|続きを読む|무단 ?전재/i,
  // Notes on the report itself.
  /^(?:see also|related|also read|more|update[ds]?|correction|editor['’]s note|note|advertisement|sponsored|source)\b[^:.]{0,24}:/i,
  /^(?:By|Von|Par|Por)(?: (?:\p{Lu}[\p{L}.'’-]*,?|and|und|et|y)){2,8}$|^\(?(?:Additional r|R)eporting by |^(?:Written|Editing) by /u,
  /\bcontributed (?:to this|reporting)|\b(?:this|the) (?:story|article|post|report) (?:has been|was|will be) (?:updated|corrected)/i,
  /\bthis is a (?:developing|breaking)|\b(?:first appeared|appeared first|originally (?:appeared|published)) (?:in|on|at)\b/i,
  /\b(?:opinions|views) expressed\b/i,
  /^(?:\p{Lu}\S* ){2,4}is (?:an?|the) .*\b(?:columnist|commentator|contributor|correspondent|staff writer|reporter (?:at|for))\b/u,
  /^(?:\p{Lu}\S* ){2,4}is (?:an?|the) (?:.* )?author of\b/u,
  // Links, embedded posts, menus and tables that ran into the text.
  /https?:\/\/|\bpic\.twitter\.com|\S@\S+\.\w|(?:^|[ (])[@#][A-Za-z]\w\w|[|\t{}<>►▶»]{2}| \| | MORE\b/,
];

export function withoutDateline(paragraph: string): string {
  return paragraph.replace(DATELINE, "").replace(/^[-*•] /, "");
}

export function isCaption(text: string): boolean {
  return text.length <= LONGEST_CAPTION && CAPTION.some((pattern) => pattern.test(text));
}

/** Whether a sentence is about the page rather than the news: a byline, an appeal, a link to other reading. */
export function isFurniture(sentence: string): boolean {
  return NOT_NEWS.some((pattern) => pattern.test(sentence));
}
