import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { api, ask, type ItemOf } from "../../api/client.js";
import { notify } from "../../ui/notices.js";
import type { Tone } from "../../ui/page.js";
import type { Paint } from "../../ui/theme.js";

export type Label = ItemOf<typeof api.labels.$get>;
export type RetiredLabel = ItemOf<typeof api.labels.retired.$get>;
export type Decision = InferRequestType<typeof api.labels.decisions.$post>["json"];

export const TRENDS: Record<Label["trend"], { name: string; tone: Tone; paint: Paint }> = {
  new: { name: "New", tone: "accent", paint: "accent" },
  rising: { name: "Rising", tone: "good", paint: "chart-good" },
  steady: { name: "Steady", tone: "plain", paint: "chart" },
  fading: { name: "Fading", tone: "warn", paint: "chart-warn" },
};

const OUTCOMES: Record<Decision["action"], string> = {
  pin: "is pinned, and will not be retired",
  unpin: "is no longer pinned",
  block: "is blocked",
  unblock: "is no longer blocked",
  merge: "was merged",
  unmerge: "stands alone again",
  add: "was added",
  remove: "was removed",
  rename: "was renamed",
};

export function useDecision(showsError = false): UseMutationResult<{ done: boolean; label: string }, Error, Decision> {
  return useMutation({
    mutationFn: (json: Decision) => ask(api.labels.decisions.$post({ json })),
    onSuccess: ({ done }, { action, label }) =>
      notify(done ? `“${label}” ${OUTCOMES[action]}.` : "The monitor is busy, and will do that shortly."),
    meta: { showsError },
  });
}
