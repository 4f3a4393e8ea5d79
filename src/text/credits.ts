import { siteOf } from "../core/url.js";

/** News agencies, by the first part of their sites' names, each with the other names that a credit gives it. */
const AGENCIES: Record<string, string[]> = {
  reuters: ["thomsonreuters"],
  apnews: ["ap", "associatedpress"],
  ap: ["associatedpress"],
  associatedpress: ["ap"],
  afp: ["agencefrancepresse"],
  upi: ["unitedpressinternational"],
  dpa: [],
  efe: [],
  ansa: [],
  aap: [],
  tass: [],
  yna: ["yonhap"],
  ptinews: ["pti"],
  pamedia: ["pa"],
  xinhuanet: ["xinhua"],
  kyodonews: ["kyodo"],
};

/** A credit stands within this many characters of the start or the end. */
const MARGIN = 600;
const DATELINE = /\(([\p{L} .-]{2,40})\)/gu;
const REPRINTED =
  /\b(?:first|originally) (?:appeared|published) (?:in|on|at|by) ((?:the )?[\p{L}\d .-]{2,60}?)(?:[.,]\s|\.?$| and )/gimu;

/** Whom a text names as its maker: in a dateline such as "LIMA (Reuters)", or after "first appeared in". */
export function creditsIn(text: string): string[] {
  const [start, end] = [text.slice(0, MARGIN), text.slice(-MARGIN)];
  const credits = [...start.matchAll(DATELINE), ...start.matchAll(REPRINTED), ...end.matchAll(REPRINTED)];
  return credits.map(([, name = ""]) => squashed(name));
}

/** Of documents that share a text, the one from the site that made it: a site that is credited, or else an agency's. */
export function makerAmong<Holder extends { source: string }>(
  holders: Holder[],
  credits: string[],
): Holder | undefined {
  const agencyNames = (site: string): string[] | undefined =>
    Object.hasOwn(AGENCIES, site) ? AGENCIES[site] : undefined;
  const isCredited = (site: string): boolean =>
    [site, ...(agencyNames(site) ?? [])].some((name) => credits.includes(name));
  const nameOf = ({ source }: Holder): string => squashed(source.split(".", 1).join());
  return holders.find((one) => isCredited(nameOf(one))) ?? holders.find((one) => agencyNames(nameOf(one)));
}

/** Whether a text that two addresses have was made by the site of the first, and reprinted by the other. */
export function isMadeAt(url: string, other: string, text: string): boolean {
  const [theirs, ours] = [{ source: siteOf(other) }, { source: siteOf(url) }];
  return makerAmong([theirs, ours], creditsIn(text)) === ours;
}

/** As in a site's name. */
function squashed(name: string): string {
  return name
    .toLowerCase()
    .replace(/\.[a-z]{2,3}$|[^\p{L}\d]/gu, "")
    .replace(/^the/, "");
}
