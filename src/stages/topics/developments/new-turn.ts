import { wordKeys } from "../../../text/terms/analyse-text.js";
import { type Account, restatementOf } from "./account.js";
import type { News } from "./news.js";
import { newShareOf } from "./novelty.js";
import { isSameTurn, looksAhead, type Statement, statementsIn, type Turn } from "./turns.js";

/** A headline's main verb follows at most this many words. */
const LONGEST_ACTOR = 4;
/** What follows one of these in a headline is not its news. */
const BACKGROUND = / (?:after|despite|who) /i;
/** These have more wordings than any list holds, so soon after an alert their sentence must be new by `LEAST_NEW` too. */
const FREELY_WORDED: Turn[] = ["a rescue", "a restart", "a stop or a recall"];
const LEAST_NEW = 0.3;

/** A turn that the headline gives as a fact, and that no alert has told of. */
export function newTurn(report: Account, told: Account[], isLater: boolean): News | undefined {
  const claims = inHeadline(report).filter(({ actor }) => !BACKGROUND.test(actor) && !looksAhead(actor));
  if (claims.length === 0) return undefined;
  const [facts, known] = [inOpening(report), told.flatMap(toldBy)];
  const isAwaited = told.some(({ headline }) => looksAhead(headline));
  for (const claim of claims) {
    // The Senate's vote is news after the House's. Within hours, though, another actor is more often another wording.
    if (known.some((old) => isSameTurn(claim, old) && (!isLater || mayShareActor(claim, old)))) continue;
    const fact = facts.find((one) => isSameTurn(claim, one));
    // A headline that leaves any doubt must be borne out by the text.
    if (!fact && (claim.isAmbiguous || !isMain(claim))) continue;
    const passage = report.opening.find(({ text }) => text === fact?.sentence) ?? restatementOf(report).passage;
    const mayBeReworded = FREELY_WORDED.includes(claim.turn) && !isLater && !isAwaited;
    if (!passage || (mayBeReworded && newShareOf(passage, report, told) < LEAST_NEW)) continue;
    return {
      kind: "turn",
      what: `${claim.turn} ("${isMain(claim) ? claim.actor : ""}${claim.verb}")`,
      passage: passage.text,
    };
  }
  return undefined;
}

/** Whoever was told that something is under way has yet to hear how it ended, whatever a live page said further down. */
function toldBy(account: Account): Statement[] {
  const claims = inHeadline(account).filter((claim) => !claim.isAmbiguous || isMain(claim));
  return claims.length === 0 && looksAhead(account.headline) ? [] : [...claims, ...inOpening(account)];
}

function inHeadline({ headline, language, isComment }: Account): Statement[] {
  return language === "en" && !isComment ? statementsIn(headline, "headline") : [];
}

function inOpening({ opening }: Account): Statement[] {
  return opening.flatMap(({ text }) => statementsIn(text, "text"));
}

function isMain({ actor }: Statement): boolean {
  return actor.trim().split(" ").length <= LONGEST_ACTOR;
}

function mayShareActor(a: Statement, b: Statement): boolean {
  const [ours, theirs] = [wordKeys(a.actor, "en"), wordKeys(b.actor, "en")];
  return ours.length === 0 || theirs.length === 0 || ours.some((key) => theirs.includes(key));
}
