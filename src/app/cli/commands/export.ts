import { type Command, Option } from "commander";
import { labelRecord } from "../../../stages/ontology/exchange/record.js";
import { DOCUMENT_HEADINGS } from "../../queries/csv-headings.js";
import { itemAssertions } from "../../queries/label-proofs.js";
import { documentRecords, type SearchScope } from "../../queries/search.js";
import { invocationOf, reading } from "../invocation.js";
import { searchWords, withSearchFilters } from "../search-options.js";
import { addExportOpml } from "./export-opml.js";

export function addExport(program: Command): void {
  const parent = program.command("export").description("write out what the store holds");
  withSearchFilters(parent.command("documents"))
    .description("every document, or those that a search finds, as JSON Lines that ingest can read")
    .argument("[word...]", "words or a query")
    .action(exportDocuments);
  parent
    .command("ontology")
    .description("every label with its rules, as JSON Lines that `labels import` can read, or as Turtle")
    .addOption(
      new Option("--format <format>", "Turtle has OWL, SKOS and SWRL").choices(["json", "turtle"]).default("json"),
    )
    .option("--no-items", "leave the documents out of the Turtle")
    .action(exportOntology);
  addExportOpml(parent);
}

async function exportDocuments(parts: string[], scope: SearchScope, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const words = await searchWords(invocation, parts);
  output.headings = DOCUMENT_HEADINGS;
  await reading(invocation, async (views) => {
    for await (const record of documentRecords(views, settings, words, scope))
      await (output.csv ? output.result(record, String) : output.write(`${JSON.stringify(record)}\n`));
  });
}

async function exportOntology({ format, items }: { format: string; items: boolean }, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  await reading(invocation, async (views) => {
    const { labels } = views.ontology.current;
    if (format === "json") {
      for (const label of labels) await output.write(`${JSON.stringify(labelRecord(label))}\n`);
      return;
    }
    const { turtleOf } = await import("../../../stages/ontology/exchange/turtle.js");
    for (const text of turtleOf(labels, items ? itemAssertions(views) : [])) await output.write(text);
  });
}
