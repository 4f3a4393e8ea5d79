import { existsSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../../../core/errors.js";
import { requireAddress } from "../../../core/settings/address.js";
import { DAY } from "../../../core/time.js";
import { DEFAULT_FOLDER } from "../../../store/database.js";
import { type LastServer, lastServer } from "../../server/access/last-server.js";
import { SignInLinks } from "../../server/access/sign-in-links.js";
import { keptToken, type Role, replaceKeptToken, tokenVariables } from "../../server/access/tokens.js";
import { DEMO_FOLDER } from "../demo-folder.js";
import type { GlobalOptions } from "../global-options.js";
import { Output } from "../output.js";

interface AccessOptions extends GlobalOptions {
  readOnly?: boolean;
  replace?: boolean;
  url?: string;
}

// Neither command reads the config: a mistake in it must not lock its owner out.
export function addAccess(program: Command): void {
  program
    .command("sign-in")
    .description("print a link that signs one browser in to the dashboard, within a day")
    .option("--read-only", "for a colleague, who may read but not change")
    .option("--url <address>", "where that browser reaches the dashboard, such as a proxy's address")
    .action(printLink);
  program
    .command("token")
    .description("print the token that opens the API")
    .option("--read-only", "the one for feed readers, metrics and colleagues")
    .option("--replace", "make a new one, and shut out whoever used the old one")
    .action(printToken);
}

async function printLink(_: unknown, command: Command): Promise<void> {
  const { data = DEFAULT_FOLDER, json = false, readOnly, url } = command.optsWithGlobals<AccessOptions>();
  const server = lastServer(data);
  if (!server) throw neverWatched(data);
  const role = roleOf(readOnly);
  const link = new SignInLinks(data, Date.now).make(url ? requireAddress(url) : server.url, role, DAY);
  await new Output(json).result({ role, link }, () => link);
}

async function printToken(_: unknown, command: Command): Promise<void> {
  const { data = DEFAULT_FOLDER, json = false, readOnly, replace } = command.optsWithGlobals<AccessOptions>();
  if (!existsSync(data)) throw neverWatched(data);
  const role = roleOf(readOnly);
  const output = new Output(json);
  requireKept(role, lastServer(data));
  const token = replace ? replaceKeptToken(data, role) : keptToken(data, role);
  if (replace) {
    new SignInLinks(data, Date.now).cancel(role);
    output.note("The old token, its sign-in links and the browsers that used them are shut out.");
  }
  await output.result({ role, token }, () => token);
}

function roleOf(isReadOnly: boolean | undefined): Role {
  return isReadOnly ? "read-only" : "full";
}

/** A kept token opens nothing while a variable takes its place. */
function requireKept(role: Role, server: LastServer | undefined): void {
  const variable = (server?.variables ?? tokenVariables(undefined, process.env))[role];
  if (variable === undefined) return;
  throw new UsageError(
    "token-in-variable",
    `this token is the value of ${variable} where watch runs. To replace it, change that and restart watch`,
  );
}

function neverWatched(data: string): UsageError {
  const remedy = existsSync(DEMO_FOLDER) ? `For the demo, add --data ${DEMO_FOLDER}` : "Name its folder with --data";
  return new UsageError("never-watched", `watch has not run on ${data} yet. ${remedy}`);
}
