import type { EventData, EventType } from "../../../core/event.js";
import { plural } from "../../../core/text.js";
import type { Transaction } from "../../../store/transaction.js";
import { type Item, itemKey, itemText } from "../../../text/lists/item.js";
import type { Member } from "../list-store.js";
import type { RankedItem } from "../ranking/ranking.js";
import type { ListSettings } from "../settings.js";
import type { ListsDeps } from "../view.js";
import { type ListId, type ListState, verdictsOf, without } from "./list-state.js";

/** The data of `list.item-added` and `list.item-removed`. Its `score` is the item's confidence. */
export interface ListEvent extends EventData {
  list: string;
  item: Item;
  /** How many pages list the item. */
  pages: number;
  /** Set if the user accepted or rejected the item. */
  isByUser?: true;
}

/** The user's word on some items. "reset" takes an earlier one back. */
export interface ListDecision {
  topic: string;
  list: string;
  items: Item[];
  verdict: "accept" | "reject" | "reset";
}

type Support = Pick<RankedItem, "item" | "confidence" | "pages" | "evidence">;

/** Who is on one list. Every change comes with its event. */
export class Membership {
  constructor(
    private readonly tx: Transaction,
    private readonly deps: Pick<ListsDeps, "corpus" | "lists">,
    private readonly id: ListId,
    private readonly time: number,
  ) {}

  /** An item joins at one confidence and leaves below a lower one, so that the tail does not chatter. */
  follow(ranking: RankedItem[], state: ListState, { enter, leave }: ListSettings): void {
    const { given, rejected } = verdictsOf(state);
    const ranked = new Map(ranking.map((one) => [itemKey(one.item), one]));
    const members = this.deps.lists.members(this.id);
    const staying = members.filter(({ item, status }) => {
      const support = { ...(ranked.get(itemKey(item)) ?? unsupported(item)), item };
      ranked.delete(itemKey(item));
      if (status === "accepted" || support.confidence >= leave) return true;
      const cause = support.pages === 0 ? "No page lists it any more" : "The pages no longer bear it out";
      this.#announce("list.item-removed", support, `${cause}, so it leaves the list "${this.id[1]}".`);
      return false;
    });
    const joining = [...ranked].flatMap(([key, support]): Member | [] => {
      if (support.confidence < enter || given.has(key) || rejected.has(key)) return [];
      const pages = plural(support.pages, "page");
      this.#announce(
        "list.item-added",
        support,
        `It stands among known members of the list "${this.id[1]}" on ${pages}.`,
      );
      return { item: support.item, status: "confident", since: this.time };
    });
    if (joining.length > 0 || staying.length < members.length) {
      this.deps.lists.putMembers(this.tx, this.id, [...staying, ...joining]);
    }
  }

  /** Takes effect at once. The ranking follows when it next runs. */
  decide(typed: Item, verdict: ListDecision["verdict"]): void {
    const { lists } = this.deps;
    const state = lists.state(this.id);
    const key = itemKey(typed);
    if (!state || state.seeds.some((seed) => itemKey(seed) === key)) return;
    const members = lists.members(this.id);
    const member = members.find(({ item }) => itemKey(item) === key);
    const ranked = lists.ranking(this.id).find(({ item }) => itemKey(item) === key);
    const item = member?.item ?? ranked?.item ?? typed;
    lists.putState(this.tx, this.id, {
      ...state,
      accepted: [...without(state.accepted, key), ...(verdict === "accept" ? [item] : [])],
      rejected: [...without(state.rejected, key), ...(verdict === "reject" ? [item] : [])],
      helpers: without(state.helpers, key),
      version: state.version + 1,
    });

    const support = { ...(ranked ?? unsupported(item)), item };
    const others = members.filter((other) => other !== member);
    if (verdict === "accept") {
      lists.putMembers(this.tx, this.id, [...others, { item, status: "accepted", since: member?.since ?? this.time }]);
      if (!member)
        this.#announce(
          "list.item-added",
          { ...support, confidence: 1 },
          `It was accepted into the list "${this.id[1]}".`,
          { isByUser: true },
        );
    } else if (member && verdict === "reject") {
      lists.putMembers(this.tx, this.id, others);
      this.#announce(
        "list.item-removed",
        { ...support, confidence: 0 },
        `It was rejected from the list "${this.id[1]}".`,
        { isByUser: true },
      );
    } else if (member) {
      lists.putMembers(this.tx, this.id, [...others, { ...member, status: "confident" }]);
    }
  }

  #announce(
    type: EventType,
    { item, confidence, pages, evidence }: Support,
    reason: string,
    cause?: Pick<ListEvent, "isByUser">,
  ): void {
    const [topic, list] = this.id;
    const subject = itemText(item);
    this.deps.corpus.events.append<ListEvent>(this.tx, {
      type,
      subject,
      time: this.time,
      data: {
        reason,
        title: subject,
        url: evidence[0]?.url,
        list,
        topics: [topic],
        score: confidence,
        item,
        pages,
        ...cause,
      },
    });
  }
}

function unsupported(item: Item): Support {
  return { item, confidence: 0, pages: 0, evidence: [] };
}
