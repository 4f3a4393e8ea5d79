// What the worker pool can do. Each export is a pure function of arguments that survive a structured clone.

export const analyse = lazy(async () => (await import("../text/analyse.js")).analyse);
export const choicesAt = lazy(async () => (await import("../text/preview/preview.js")).choicesAt);
export const drawPage = lazy(async () => (await import("../text/preview/preview.js")).drawPage);
export const learnWrappers = lazy(async () => (await import("../stages/lists/wrappers/learn.js")).learnWrappers);
export const rankLayers = lazy(async () => (await import("../stages/lists/ranking/rank.js")).rank);
export const tryOptions = lazy(async () => (await import("../stages/edits/conditions/try-options.js")).tryOptions);

/** A thread loads the code of a task when it is first given one. */
function lazy<Input extends unknown[], Output>(
  load: () => Promise<(...input: Input) => Output>,
): (...input: Input) => Promise<Awaited<Output>> {
  let loading: ReturnType<typeof load> | undefined;
  return async (...input): Promise<Awaited<Output>> => {
    loading ??= load();
    return await (await loading)(...input);
  };
}
