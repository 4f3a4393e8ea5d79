import type { EventData, EventType } from "../../../core/event.js";
import { plural } from "../../../core/text.js";
import type { Transaction } from "../../../store/transaction.js";
import { type Item, itemKey, itemText, nameKey } from "../../../text/lists/item.js";
import type { Aliases, Member } from "../list-store.js";
import { byAnyKey, keysOf, type RankedItem } from "../ranking/ranking.js";
import type { ListsDeps } from "../view.js";
import type { ListId, ListState } from "./list-state.js";

/** The data of `list.item-added` and `list.item-removed`. Its `score` is the item's confidence. */
export interface ListEvent extends EventData {
  list: string;
  item: Item;
  /** Its other names, if it has any. */
  aliases?: string[];
  /** How many pages list the item. */
  pages: number;
  /** Set if the user accepted or rejected the item. */
  isByUser?: true;
}

/** The user's word on some items. "split" takes an alias from its member, and "reset" takes an earlier word back. */
export interface ListDecision {
  topic: string;
  list: string;
  items: Item[];
  verdict: "accept" | "reject" | "split" | "reset";
}

/** Articles do not take a name back: its confidence sinks as it turns up in other company. So it must sink further. */
const PROSE_PATIENCE = 0.5;

type Cause = Pick<ListEvent, "isByUser">;
type Support = Pick<RankedItem, "item" | "aliases" | "confidence" | "pages" | "evidence">;

/** Who is on one list. Every change comes with its event. */
export class Membership {
  constructor(
    private readonly tx: Transaction,
    private readonly deps: Pick<ListsDeps, "corpus" | "lists">,
    private readonly id: ListId,
    private readonly time: number,
  ) {}

  /**
   * An item joins at one confidence and leaves below a lower one, so that the tail does not chatter.
   * Of two members that turn out to be one, the accepted or else the older stays, and no event tells of that.
   */
  follow(ranking: RankedItem[], state: ListState, mayJoin: (item: RankedItem) => boolean, leave: number): void {
    const { lists } = this.deps;
    const ranked = byAnyKey(ranking);
    const taken = new Set(
      [...state.seeds, ...state.accepted, ...state.rejected].map((item) => ranked.get(itemKey(item))),
    );
    for (const member of lists.members(this.id).filter(({ status }) => status === "confident")) {
      const found = ranked.get(itemKey(member.item));
      if (found && taken.has(found)) this.#drop(member);
      else if (!found || found.confidence < leave * (found.evidence.every(({ kind }) => kind) ? PROSE_PATIENCE : 1)) {
        const cause = found ? "The pages no longer bear it out" : "No page lists it any more";
        this.remove(member, supportFor(member.item, found), `${cause}, so it leaves the list "${this.id[1]}".`);
      }
      taken.add(found);
    }
    const joining = ranking.filter((one) => !taken.has(one) && mayJoin(one));
    for (const one of joining) {
      const reason = `It stands among known members of the list "${this.id[1]}" on ${plural(one.pages, "page")}.`;
      this.announce("list.item-added", one, reason);
    }
    if (joining.length > 0) {
      const members = joining.map(({ item }): Member => ({ item, status: "confident", since: this.time }));
      lists.putMembers(this.tx, this.id, [...lists.members(this.id), ...members]);
      this.forgetLeaving(joining.flatMap(keysOf));
    }
    this.#recordAliases(ranked, state);
  }

  remove(member: Member, support: Support, reason: string, cause?: Cause): void {
    const { lists } = this.deps;
    const others = lists.formerMembers(this.id).filter(({ item }) => itemKey(item) !== itemKey(member.item));
    this.#drop(member);
    lists.putFormerMembers(this.tx, this.id, [{ ...member, until: this.time, ...cause }, ...others]);
    this.announce("list.item-removed", support, reason, cause);
  }

  /** The items with these keys no longer count as removed. */
  forgetLeaving(keys: string[]): void {
    const former = this.deps.lists.formerMembers(this.id);
    const others = former.filter(({ item }) => !keys.includes(itemKey(item)));
    if (others.length < former.length) this.deps.lists.putFormerMembers(this.tx, this.id, others);
  }

  announce(
    type: EventType,
    { item, aliases, confidence, pages, evidence }: Support,
    reason: string,
    cause?: Cause,
  ): void {
    const [topic, list] = this.id;
    const subject = itemText(item);
    const data = {
      reason,
      title: subject,
      url: evidence[0]?.url,
      list,
      topics: [topic],
      score: confidence,
      item,
      pages,
    };
    this.deps.corpus.events.append<ListEvent>(this.tx, {
      type,
      subject,
      time: this.time,
      data: { ...data, ...(aliases && { aliases }), ...cause },
    });
  }

  #drop({ item }: Member): void {
    const { lists } = this.deps;
    lists.putMembers(
      this.tx,
      this.id,
      lists.members(this.id).filter((other) => itemKey(other.item) !== itemKey(item)),
    );
  }

  #recordAliases(ranked: Map<string, RankedItem>, { seeds }: ListState): void {
    const { lists } = this.deps;
    const aliases = [...seeds, ...lists.members(this.id).map(({ item }) => item)].flatMap((item): Aliases[] => {
      const names = supportFor(item, ranked.get(itemKey(item))).aliases;
      return names ? [[itemKey(item), names.toSorted()]] : [];
    });
    lists.putAliases(this.tx, this.id, aliases);
  }
}

/** What the ranking says of an item, under the name that the list knows it by. */
export function supportFor(item: Item, found: RankedItem | undefined): RankedItem {
  if (!found) return { item, score: 0, confidence: 0, pages: 0, evidence: [] };
  const { aliases: others = [], ...support } = found;
  const aliases = [itemText(found.item), ...others].filter((name) => nameKey(name) !== itemKey(item));
  return { ...support, item, ...(typeof item === "string" && aliases.length > 0 && { aliases }) };
}
