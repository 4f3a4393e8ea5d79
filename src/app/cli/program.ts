import { Command, type ParseOptionsResult } from "commander";
import { PACKAGE_NAME, VERSION } from "../../core/version.js";
import { DEFAULT_FOLDER } from "../../store/database.js";
import { addAccess } from "./commands/access.js";
import { addBacklog } from "./commands/backlog.js";
import { addBackup } from "./commands/backup.js";
import { addBrief } from "./commands/brief.js";
import { addCollections } from "./commands/collections.js";
import { addCompact } from "./commands/compact.js";
import { addCoverage } from "./commands/coverage.js";
import { addCrawl } from "./commands/crawl.js";
import { addCrossref } from "./commands/crossref.js";
import { addDiff } from "./commands/diff.js";
import { addEvents } from "./commands/events.js";
import { addExpand } from "./commands/expand.js";
import { addExplain } from "./commands/explain.js";
import { addExport } from "./commands/export.js";
import { addFigures } from "./commands/figures.js";
import { addIngest } from "./commands/ingest.js";
import { addInit } from "./commands/init.js";
import { addLabels } from "./commands/labels.js";
import { addLists } from "./commands/lists.js";
import { addMark } from "./commands/mark.js";
import { addMcp } from "./commands/mcp.js";
import { addMisses } from "./commands/misses.js";
import { addSearch } from "./commands/search.js";
import { addSetAside } from "./commands/set-aside.js";
import { addSources } from "./commands/sources.js";
import { addStatus } from "./commands/status.js";
import { addStories } from "./commands/stories.js";
import { addAffairs } from "./commands/stories-affairs.js";
import { addFollowing } from "./commands/stories-by-hand.js";
import { addSubscriptions } from "./commands/subscriptions.js";
import { addVerify } from "./commands/verify.js";
import { addWatch } from "./commands/watch.js";
import { addWorker } from "./commands/worker.js";
import { addCsvOptions } from "./csv-option.js";
import { DEFAULT_CONFIG } from "./invocation.js";
import { withExclusionsAsWords } from "./search-options.js";

const COMMANDS = [
  addInit,
  addWatch,
  addAccess,
  addCrawl,
  addIngest,
  addBrief,
  addSearch,
  addCoverage,
  addCollections,
  addLabels,
  addCrossref,
  addStories,
  addAffairs,
  addFollowing,
  addExpand,
  addLists,
  addEvents,
  addDiff,
  addFigures,
  addExport,
  addExplain,
  addMark,
  addMisses,
  addStatus,
  addSources,
  addBacklog,
  addSetAside,
  addMcp,
  addWorker,
  addSubscriptions,
  addBackup,
  addCompact,
  addVerify,
];

class Program extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    return super.parseOptions(withExclusionsAsWords(this, args));
  }
}

export function createProgram(): Command {
  const program = new Program(PACKAGE_NAME)
    .description("Watches topics on the web, and says what is new.")
    .version(VERSION)
    .option("--data <dir>", `the store's folder (default: ${DEFAULT_FOLDER})`)
    .option("--config <file>", `the config (default: ${DEFAULT_CONFIG}, if it exists)`)
    .option("--json", "print JSON Lines")
    .option("--verbose", "log every skipped page and delivery")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  for (const add of COMMANDS) add(program);
  addCsvOptions(program);
  return program;
}
