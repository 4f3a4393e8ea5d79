import type { Command } from "commander";
import { messageOf } from "../../../core/errors.js";
import { maskSuspects } from "../../../corpus/secrets/masks.js";
import type { Settings } from "../../config/settings.js";
import { invocationOf, reading } from "../invocation.js";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("let an AI assistant read the store, over the Model Context Protocol on stdin and stdout")
    .action(serve);
}

/** It ends when the assistant closes stdin. All that is not the protocol goes to stderr. */
async function serve(_: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { data } = invocation;
  // A store that cannot be opened fails the start, where the user looks, and before any of stdin is read.
  await reading(invocation, () => {});
  const [{ serveStdio }, { assistantServer }, { StoreReader }] = await Promise.all([
    import("@modelcontextprotocol/server/stdio"),
    import("../../assistant/server.js"),
    import("../../assistant/store-reader.js"),
  ]);
  const report = (text: string): void => console.error(maskSuspects(text));
  let { settings } = invocation;
  const currentSettings = (): Settings => {
    try {
      settings = invocationOf(command).settings;
    } catch (error) {
      report(`The old config stays in force:\n${messageOf(error)}`);
    }
    return settings;
  };
  const store = new StoreReader(data, currentSettings);
  serveStdio(() => assistantServer(store, report), { onerror: ({ message }) => report(message) });
}
