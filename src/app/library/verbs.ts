import { setTimeout as sleep } from "node:timers/promises";
import { wholeAddress } from "../../core/address-forms.js";
import { CrosscurrentError, UsageError } from "../../core/errors.js";
import { requireAddress } from "../../core/settings/address.js";
import { SECOND } from "../../core/time.js";
import type { ListDecision } from "../../stages/lists/living/membership.js";
import { listsView } from "../../stages/lists/view.js";
import { ontologyView } from "../../stages/ontology/view.js";
import { type Marking, VERDICTS, type Verdict } from "../../stages/relevance/feedback.js";
import { relevanceView } from "../../stages/relevance/view.js";
import type { Item } from "../../text/lists/item.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Settings } from "../config/settings.js";
import { type MarkRequest, markingOf } from "../queries/feedback.js";
import { type LabelRequest, labelDecision } from "../queries/label-decisions.js";
import { findList, listDecision } from "../queries/lists.js";
import { meantAddress } from "../queries/meant-address.js";
import type { Views } from "../queries/views.js";
import type { Writer } from "./writer.js";

const PATIENCE = 10 * SECOND;
const POLL = 25;
const POLLS_BETWEEN_TRIES = 40;

export interface Decided {
  /** False if the dataflow was too busy to act within ten seconds. The decision is stored, and still takes effect. */
  done: boolean;
}

export type MarkDecided = Decided & { topics: string[] };
/** The labels are named as the model spells them. */
export type LabelDecided = Decided & { label: string; into?: string };
export type ListDecided = Decided & ListDecision;

/**
 * What a user can decide, for the library, the API and the commands alike. A verb checks its arguments and posts a
 * decision in the store. Whichever dataflow runs on that store acts on it, and if none does, the verb runs one.
 */
export abstract class Verbs {
  protected constructor(
    /** @internal */
    protected readonly writer: Writer,
  ) {}

  get settings(): Settings {
    return this.writer.current.settings;
  }

  /** @internal */
  get views(): Views {
    return this.writer.current.views;
  }

  /** Teaches a topic by a stored document. `topic` is needed unless the document matched only one, or there is only one. */
  async mark(url: string, verdict: Verdict, { topic }: { topic?: string } = {}): Promise<MarkDecided> {
    return this.markAll([{ url, topic, verdict: checked(verdict) }]);
  }

  unmark(url: string, { topic }: { topic?: string } = {}): Promise<MarkDecided> {
    return this.markAll([{ url, topic }]);
  }

  /** Takes all of the marks or, if one is at fault, none. The refusal names it by its `where`. */
  async markAll(marks: (MarkRequest & { where?: string })[]): Promise<MarkDecided> {
    this.writer.requireOpen();
    const markings: Marking[] = [];
    for (const { url, topic, verdict, where } of marks) {
      try {
        const request = { url: await this.realAddress(url), topic, verdict: verdict && checked(verdict) };
        markings.push(markingOf(this.views, this.settings, request));
      } catch (error) {
        throw where && error instanceof UsageError ? new UsageError(error.code, `${where}: ${error.message}`) : error;
      }
    }
    const topics = [...new Set(markings.flatMap((marking) => marking.topics))];
    return { topics, done: await this.decide(relevanceView.name, { markings }) };
  }

  /** Keeps a label for good, brings a retired one back, or makes one of a word or phrase. */
  pin(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "pin", label });
  }

  unpin(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "unpin", label });
  }

  /** Removes a label, and keeps it from being learned again. */
  block(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "block", label });
  }

  unblock(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "unblock", label });
  }

  merge(label: string, into: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "merge", label, into });
  }

  unmerge(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "unmerge", label });
  }

  /** Makes a label of your own, for the documents that stress one of the terms. Without terms, its name is the term. */
  addLabel(label: string, terms?: string[]): Promise<LabelDecided> {
    return this.decideLabel({ action: "add", label, terms });
  }

  /** Takes away a label that you added. */
  removeLabel(label: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "remove", label });
  }

  /** The old name still finds the label. */
  renameLabel(label: string, to: string): Promise<LabelDecided> {
    return this.decideLabel({ action: "rename", label, to });
  }

  /** Adds the labels and rules in a text that `export ontology` wrote. */
  async importLabels(text: string): Promise<Decided & { imported: number }> {
    const { readModel } = await import("../../stages/ontology/exchange/read-model.js");
    const labels = readModel(text);
    return { imported: labels.length, done: await this.decide(ontologyView.name, { action: "import", labels }) };
  }

  /** Keeps items on a list for good. `list` is its name, or `topic/name`. */
  accept(list: string, items: Item[]): Promise<ListDecided> {
    return this.#judge("accept", list, items);
  }

  reject(list: string, items: Item[]): Promise<ListDecided> {
    return this.#judge("reject", list, items);
  }

  /** Takes wrong aliases from their members. Each is then an item of its own. */
  split(list: string, aliases: string[]): Promise<ListDecided> {
    return this.#judge("split", list, aliases);
  }

  /** Takes back an `accept`, a `reject` or a `split`. */
  reset(list: string, items: Item[]): Promise<ListDecided> {
    return this.#judge("reset", list, items);
  }

  /** @internal */
  async decideLabel(request: LabelRequest): Promise<LabelDecided> {
    this.writer.requireOpen();
    const decision = labelDecision(this.views, request);
    const done = await this.decide(ontologyView.name, decision);
    return {
      label: "to" in decision ? decision.to : decision.label.name,
      into: "into" in decision ? decision.into : undefined,
      done,
    };
  }

  /** @internal Has a stage act on a decision. False if that is still to happen. */
  async decide(stage: string, decision: unknown): Promise<boolean> {
    const { writer } = this;
    writer.requireOpen();
    const { decisions, setAside } = this.views.corpus;
    const ticket = writer.database.write((tx) => decisions.post(tx, stage, decision));
    const deadline = Date.now() + PATIENCE;
    for (let polls = 0; Date.now() < deadline; polls++) {
      // More than once, since a run that was under way may end without a look at the queue.
      if (polls % POLLS_BETWEEN_TRIES === 0) await this.catchUp();
      if (writer.closing.aborted) break;
      const isTaken = !decisions.isWaiting(stage, ticket);
      const failed = setAside.get(`decision-${ticket}`);
      if (failed) throw new CrosscurrentError("decision-failed", `it failed, and is set aside: ${failed.cause}`);
      if (isTaken) return true;
      await sleep(POLL);
    }
    return false;
  }

  /** @internal The address that is meant by one that was typed, or that a result showed with its secrets hidden. */
  async realAddress(shown: string): Promise<string> {
    const { documents } = this.views.corpus;
    const address = await meantAddress(shown, this.writer.mask, namedAddresses(this.settings).pages, documents);
    return documents.find(address) ? address : (wholeAddress(address) ?? requireAddress(address));
  }

  /** @internal Runs the stages once, unless a dataflow is running here or in another process. */
  protected abstract catchUp(): Promise<void>;

  async #judge(verdict: ListDecision["verdict"], list: string, items: Item[]): Promise<ListDecided> {
    this.writer.requireOpen();
    const typed = items.map((item) => (typeof item === "string" ? item : item.join("=")));
    const decision = listDecision(this.views, findList(this.views, this.settings, list), typed, verdict);
    return { ...decision, done: await this.decide(listsView.name, decision) };
  }
}

function checked(verdict: Verdict): Verdict {
  if (VERDICTS.includes(verdict)) return verdict;
  throw new UsageError("bad-verdict", `"${verdict}" is not ${VERDICTS.join(" or ")}`);
}
