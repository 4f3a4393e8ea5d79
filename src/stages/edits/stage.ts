import { revisitSettings } from "../../core/settings/revisit.js";
import { defineStage } from "../stage.js";
import { topicsView } from "../topics/view.js";
import { EditDetector } from "./edit-detector.js";
import { editSettings } from "./settings.js";
import { EditsUpkeep } from "./upkeep.js";
import { editsView } from "./view.js";

export const editsStage = defineStage({
  reads: [topicsView],
  owns: editsView,
  emits: ["document.changed", "document.blocked", "document.recovered"],
  settings: { revisit: revisitSettings.prefault({}), edits: editSettings.prefault({}) },
  start: (deps) => new EditDetector(deps),
  upkeep: (deps) => new EditsUpkeep(deps),
});
