const { readdirSync } = require("node:fs");

/** A folder imports only from the rows above its own. The folders of one row do not know each other. */
const ROWS = [
  ["src/core/"],
  ["src/store/", "src/text/"],
  ["src/net/"],
  ["src/corpus/"],
  ["src/stages/"],
  ["src/briefs/"],
  ["src/crawl/", "src/delivery/"],
  ["src/workers/"],
  ["streams/"],
  ["src/app/config/"],
  ["src/app/queries/"],
  ["src/app/library/"],
  ["src/index.ts", "src/app/assistant/", "src/app/demo/", "src/app/server/"],
  ["src/app/cli/", "src/app/dashboard/"],
];

const anyOf = (folders) => `^(${folders.join("|")})`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

const stages = readdirSync(`${__dirname}/src/stages`, { withFileTypes: true }).filter((entry) => entry.isDirectory());

module.exports = {
  forbidden: [
    ...ROWS.flatMap((row, at) =>
      row.map((folder) =>
        rule(
          `layers: ${folder}`,
          { path: `^${folder}` },
          { path: "^(src|streams)/", pathNot: anyOf([folder, ...ROWS.slice(0, at).flat()]) },
        ),
      ),
    ),
    rule("every folder has a row", { pathNot: anyOf(ROWS.flat()) }, {}),
    rule(
      "stages meet at view.ts",
      { path: "^src/stages/([^/]+)/" },
      { path: "^src/stages/[^/]+/", pathNot: ["^src/stages/$1/", "/view\\.ts$"] },
    ),
    rule("no stage knows the list of stages", { path: "^src/stages/[^/]+/" }, { path: "^src/stages/stages\\.ts$" }),
    ...stages.map(({ name }) => ({
      ...rule(`no cycle through ${name}`, { path: `^src/stages/${name}$` }, { circular: true }),
      scope: "folder",
    })),
    rule("only the store knows LMDB", { pathNot: "^src/store/" }, { path: "node_modules/lmdb/" }),
    rule(
      "RxJS is for the dataflow and the ways in",
      { pathNot: "^(streams|src/app)/" },
      { path: "node_modules/rxjs/" },
    ),
    rule("every import resolves", {}, { couldNotResolve: true }),
  ],
  options: {
    // TypeScript 7 has no parser to lend. swc is given no JSX here, which only the dashboard has, and nothing imports that.
    parser: "swc",
    exclude: { path: "\\.(tsx|css|svg)$" },
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "types", "default"],
    },
  },
};
