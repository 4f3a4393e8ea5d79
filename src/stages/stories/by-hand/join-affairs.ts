import type { Transaction } from "../../../store/transaction.js";
import type { Vector } from "../../vector.js";
import type { Affair } from "../affairs/affairs.js";
import { absorb } from "../affairs/gather.js";
import type { StanceTaken } from "../stances.js";
import type { Stories } from "../stories.js";

/** An affair as it was. */
interface Former {
  affair: Affair;
  theme: Vector;
  stance?: StanceTaken;
}

/** What it takes to part two affairs again. */
export interface JoinedAffairs {
  from: Former;
  into: Former;
  /** Those that `from` had. */
  stories: number[];
}

/** As with stories, the whole is followed if either part was, and else muted if either was. */
export function joinAffairs(tx: Transaction, stories: Stories, fromId: number, intoId: number): JoinedAffairs {
  const { affairs, stances } = stories;
  const formerOf = (id: number): Former => ({
    affair: affairs.get(id) as Affair,
    theme: affairs.themeOf(id) as Vector,
    stance: stances.get({ kind: "affair", id }),
  });
  const joined = { from: formerOf(fromId), into: formerOf(intoId), stories: affairs.storiesOf(fromId) };
  absorb(tx, stories, joined.from.affair, joined.into.affair);
  stances.set(tx, { kind: "affair", id: intoId }, stanceOfWhole(joined));
  return joined;
}

/** Stories that came since stay in the whole, and what the user has chosen for it since holds. */
export function partAffairs(tx: Transaction, stories: Stories, joined: JoinedAffairs): void {
  const { affairs, stances } = stories;
  const { from, into } = joined;
  const whole = affairs.get(affairs.successors.resolve(into.affair.id)) as Affair;
  affairs.reopen(tx, from.affair, from.theme);
  stances.set(tx, { kind: "affair", id: from.affair.id }, from.stance);
  for (const story of joined.stories) {
    if (affairs.affairOf(story) === whole.id) stories.fileUnder(tx, story, from.affair.id);
  }
  if (whole.id !== into.affair.id) return;
  const matter = { kind: "affair", id: whole.id } as const;
  const taken = stanceOfWhole(joined);
  if (taken !== into.stance && stances.get(matter)?.time === taken?.time) stances.set(tx, matter, into.stance);
  affairs.setTheme(tx, whole.id, into.theme);
  affairs.update(tx, whole.id, ({ name }) => ({
    name: name === from.affair.name ? into.affair.name : name,
    updated: affairs
      .storiesOf(whole.id)
      .reduce((latest, story) => Math.max(latest, stories.get(story)?.updated ?? 0), into.affair.updated),
  }));
}

function stanceOfWhole({ from, into }: JoinedAffairs): StanceTaken | undefined {
  return [into.stance, from.stance].find((taken) => taken?.stance === "follow") ?? into.stance ?? from.stance;
}
