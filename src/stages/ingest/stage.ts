import { type Row, recordInput } from "../../corpus/record-input.js";
import { ROW_STAGE } from "../../corpus/set-aside.js";
import type { Transaction } from "../../store/transaction.js";
import { listsView } from "../lists/view.js";
import { relevanceView } from "../relevance/view.js";
import { defineStage } from "../stage.js";

/** Stores a file or row that was set aside, when the user replays it. As a stage it does so in any run, `watch` too. */
export const ingestStage = defineStage({
  reads: [listsView, relevanceView],
  owns: { name: ROW_STAGE, open: () => ({}) },
  emits: ["document.added"],
  settings: {},
  start: (deps) => ({
    appends: true,
    decide: (tx: Transaction, { input, analysis, headAtStart }: Row) =>
      recordInput(tx, deps, input, analysis, headAtStart),
  }),
  upkeep: () => ({}),
});
