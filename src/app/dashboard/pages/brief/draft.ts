import type { Brief, BriefStory } from "../../../../briefs/brief.js";
import { notify } from "../../ui/notices.js";
import { Signal, useSignal } from "../../ui/signal.js";

const STORAGE_KEY = "crosscurrent-brief-drafts";
/** A browser keeps about 5 MB for a site. */
const MOST_DRAFTS = 20;
const MOST_UNDOS = 100;

/** A brief as the user has edited it. It is a whole copy, so that later news moves nothing under their hands. */
export interface Draft {
  brief: Brief & { from: string; to: string };
  dropped: BriefStory[];
  changed: string;
}

/** By topic and period, the last changed first. */
type Drafts = [key: string, draft: Draft][];

const drafts = new Signal<Drafts>(stored());
/** For each key, what its draft was before each change in this tab. */
const histories = new Map<string, (Draft | undefined)[]>();

// Another tab's drafts must not be overwritten by this one's.
addEventListener("storage", ({ key }) => key === STORAGE_KEY && drafts.set(stored()));

export interface DraftControls {
  draft?: Draft;
  /** Without a draft, it discards the one that there is. */
  save(draft?: Omit<Draft, "changed">): void;
  /** Unset if there is nothing to undo. */
  undo?(): void;
}

/** What a brief is asked for with. As JSON, it is its draft's key. */
export type Scope = Partial<Record<"topic" | "days" | "from" | "to", string>>;

export function latestDraftOf(topic: string | undefined): { scope: Scope; draft: Draft } | undefined {
  const all = drafts.value.map(([key, draft]) => ({ scope: JSON.parse(key) as Scope, draft }));
  return all.find(({ scope }) => scope.topic === topic);
}

export function useDraft(key: string): DraftControls {
  useSignal(drafts);
  const current = (): Draft | undefined => drafts.value.find(([other]) => other === key)?.[1];
  const history = histories.get(key) ?? [];
  return {
    draft: current(),
    save(next): void {
      histories.set(key, [...(histories.get(key) ?? []), current()].slice(-MOST_UNDOS));
      store(key, next && { ...next, changed: new Date().toISOString() });
    },
    undo: history.length > 0 ? (): void => store(key, history.pop()) : undefined,
  };
}

function stored(): Drafts {
  return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
}

function store(key: string, draft: Draft | undefined): void {
  const others = drafts.value.filter(([other]) => other !== key);
  drafts.set(draft ? [[key, draft], ...others.slice(0, MOST_DRAFTS - 1)] : others);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(drafts.value));
  } catch {
    notify("The browser has no room for this draft, so export it before you leave the page.", "bad");
  }
}
