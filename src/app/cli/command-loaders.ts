import type { Command } from "commander";

type Loader = () => Promise<(program: Command) => void>;

/** By the names of the commands that each adds, in the order of the help. */
export const COMMAND_LOADERS: Record<string, Loader> = {
  init: async () => (await import("./commands/init.js")).addInit,
  watch: async () => (await import("./commands/watch.js")).addWatch,
  "sign-in token": async () => (await import("./commands/access.js")).addAccess,
  crawl: async () => (await import("./commands/crawl.js")).addCrawl,
  ingest: async () => (await import("./commands/ingest.js")).addIngest,
  brief: async () => (await import("./commands/brief.js")).addBrief,
  search: async () => (await import("./commands/search.js")).addSearch,
  coverage: async () => (await import("./commands/coverage.js")).addCoverage,
  collections: async () => (await import("./commands/collections.js")).addCollections,
  labels: async () => (await import("./commands/labels.js")).addLabels,
  crossref: async () => (await import("./commands/crossref.js")).addCrossref,
  stories: async () => (await import("./commands/stories.js")).addStories,
  affairs: async () => (await import("./commands/stories-affairs.js")).addAffairs,
  "follow unfollow mute unmute following": async () => (await import("./commands/stories-by-hand.js")).addFollowing,
  expand: async () => (await import("./commands/expand.js")).addExpand,
  lists: async () => (await import("./commands/lists.js")).addLists,
  events: async () => (await import("./commands/events.js")).addEvents,
  diff: async () => (await import("./commands/diff.js")).addDiff,
  figures: async () => (await import("./commands/figures.js")).addFigures,
  export: async () => (await import("./commands/export.js")).addExport,
  explain: async () => (await import("./commands/explain.js")).addExplain,
  "mark marks": async () => (await import("./commands/mark.js")).addMark,
  misses: async () => (await import("./commands/misses.js")).addMisses,
  status: async () => (await import("./commands/status.js")).addStatus,
  sources: async () => (await import("./commands/sources.js")).addSources,
  backlog: async () => (await import("./commands/backlog.js")).addBacklog,
  "set-aside": async () => (await import("./commands/set-aside.js")).addSetAside,
  mcp: async () => (await import("./commands/mcp.js")).addMcp,
  worker: async () => (await import("./commands/worker.js")).addWorker,
  subscriptions: async () => (await import("./commands/subscriptions.js")).addSubscriptions,
  backup: async () => (await import("./commands/backup.js")).addBackup,
  compact: async () => (await import("./commands/compact.js")).addCompact,
  verify: async () => (await import("./commands/verify.js")).addVerify,
};

/** Only the command that `args` name. Help and the hints at a mistyped name need them all. */
export function loadersFor(args: string[]): Loader[] {
  if (args[0] === "--version" || args[0] === "-V") return [];
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !/^--(data|config)$/.test(args[index - 1] ?? ""));
  const wantsHelp = args.some((arg) => arg === "--help" || arg === "-h");
  const named = Object.entries(COMMAND_LOADERS).find(([names]) => names.split(" ").includes(args[at] ?? ""));
  return named && !wantsHelp ? [named[1]] : Object.values(COMMAND_LOADERS);
}
