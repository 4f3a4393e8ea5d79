// What the worker pool can do. Each export is a pure function of arguments that survive a structured clone.

export { tryOptions } from "../stages/edits/conditions/try-options.js";
export { rank as rankLayers } from "../stages/lists/ranking/rank.js";
export { learnWrappers } from "../stages/lists/wrappers/learn.js";
export { analyse } from "../text/analyse.js";
export { choicesAt, drawPage } from "../text/preview/preview.js";
