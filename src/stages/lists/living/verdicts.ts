import type { Transaction } from "../../../store/transaction.js";
import { type Item, itemKey } from "../../../text/lists/item.js";
import type { Member } from "../list-store.js";
import { byAnyKey, type RankedItem } from "../ranking/ranking.js";
import type { ListsDeps } from "../view.js";
import { type ListId, without } from "./list-state.js";
import { type ListDecision, Membership, supportFor } from "./membership.js";

const BY_USER = { isByUser: true } as const;

/** The user's word on a list's items. It takes effect at once, and the ranking follows when it next runs. */
export class Verdicts {
  readonly #membership: Membership;
  readonly #ranked: Map<string, RankedItem>;

  constructor(
    private readonly tx: Transaction,
    private readonly deps: Pick<ListsDeps, "corpus" | "lists">,
    private readonly id: ListId,
    private readonly time: number,
  ) {
    this.#membership = new Membership(tx, deps, id, time);
    this.#ranked = byAnyKey(deps.lists.ranking(id));
  }

  /** An alias stands for its member, unless it is split off. */
  decide(typed: Item, verdict: ListDecision["verdict"]): void {
    const { lists } = this.deps;
    const state = lists.state(this.id);
    if (!state) return;
    const split = without(state.split ?? [], itemKey(typed));
    if (verdict === "split") {
      lists.putState(this.tx, this.id, { ...state, split: [...split, typed], version: state.version + 1 });
      return;
    }
    const members = lists.members(this.id);
    const ranked = this.#ranked.get(itemKey(typed));
    // The ranking may be older than the split.
    const isSplit = split.length < (state.split?.length ?? 0);
    const found = ranked && isSplit && itemKey(ranked.item) !== itemKey(typed) ? undefined : ranked;
    const known = [
      ...state.seeds,
      ...[...members, ...lists.formerMembers(this.id)].map(({ item }) => item),
      ...state.rejected,
    ];
    const item =
      known.find((one) => itemKey(one) === itemKey(typed)) ??
      (found && (known.find((one) => this.#ranked.get(itemKey(one)) === found) ?? found.item)) ??
      typed;
    const key = itemKey(item);
    if (state.seeds.includes(item)) return;
    lists.putState(this.tx, this.id, {
      ...state,
      accepted: [...without(state.accepted, key), ...(verdict === "accept" ? [item] : [])],
      rejected: [...without(state.rejected, key), ...(verdict === "reject" ? [item] : [])],
      helpers: verdict === "reset" ? state.helpers : without(state.helpers, key),
      split: verdict === "reset" ? split : state.split,
      version: state.version + 1,
    });
    this[verdict](
      supportFor(item, found),
      members.find((member) => itemKey(member.item) === key),
    );
  }

  private accept(support: RankedItem, member: Member | undefined): void {
    const { item } = support;
    this.#put(item, {
      ...(member ?? this.#takeBackRejection(item) ?? { item, since: this.time, isBroughtIn: true }),
      status: "accepted",
    });
    if (!member)
      this.#membership.announce(
        "list.item-added",
        { ...support, confidence: 1 },
        `It was accepted into ${this.#name}.`,
        BY_USER,
      );
  }

  private reject(support: RankedItem, member: Member | undefined): void {
    if (!member) return;
    const [dropped, reason] = [{ ...support, confidence: 0 }, `It was rejected from ${this.#name}.`];
    if (member.isBroughtIn) this.#sendBack(dropped, reason);
    else this.#membership.remove(member, dropped, reason, BY_USER);
  }

  /** Leaves the item as it was before any verdict. */
  private reset(support: RankedItem, member: Member | undefined): void {
    const restored = member ?? this.#takeBackRejection(support.item);
    if (member?.isBroughtIn) this.#sendBack(support, `It is no longer accepted into ${this.#name}.`);
    else if (restored) this.#put(support.item, { ...restored, status: "confident" });
    if (restored && !member)
      this.#membership.announce("list.item-added", support, `It was brought back into ${this.#name}.`, BY_USER);
  }

  get #name(): string {
    return `the list "${this.id[1]}"`;
  }

  /** The member that the item was until it was rejected. */
  #takeBackRejection(item: Item): Member | undefined {
    const former = this.deps.lists
      .formerMembers(this.id)
      .find((one) => one.isByUser && itemKey(one.item) === itemKey(item));
    if (!former) return undefined;
    this.#membership.forgetLeaving([itemKey(item)]);
    return { item: former.item, status: former.status, since: former.since };
  }

  #sendBack(support: RankedItem, reason: string): void {
    this.#put(support.item, undefined);
    this.#membership.announce("list.item-removed", support, reason, BY_USER);
  }

  #put(item: Item, member: Member | undefined): void {
    const { lists } = this.deps;
    const others = lists.members(this.id).filter((other) => itemKey(other.item) !== itemKey(item));
    lists.putMembers(this.tx, this.id, member ? [...others, member] : others);
  }
}
