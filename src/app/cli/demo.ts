import { UsageError } from "../../core/errors.js";
import { Journal } from "../../corpus/journal.js";
import { Database } from "../../store/database.js";
import { loadSettings } from "../config/load-settings.js";
import type { Config } from "../config/settings.js";
import { type DemoWeb, startDemoWeb } from "../demo/demo-web.js";
import { DEMO_FOLDER } from "./demo-folder.js";
import type { Invocation } from "./invocation.js";

/** The demo's outlets are our own, so they may be asked far more often than real ones. */
const DEMO_PACE: Config = { fetch: { delay: "50ms", scope: "site" }, revisit: { min: "3s", max: "3s" } };

/** Starts the demo web, and hands `work` an invocation that watches it. */
export async function withDemo(
  invocation: Invocation,
  folder: string | undefined,
  work: (demo: Invocation) => Promise<void>,
): Promise<void> {
  const data = folder ?? DEMO_FOLDER;
  const web = await resumeDemoWeb(data);
  invocation.output.note(
    "DEMO: every outlet, company and story is invented, and served from this machine.\n" +
      `For the week's news, open Brief in the dashboard, or run: crosscurrent brief --topic batteries --data ${data}\n` +
      'To watch the real web: crosscurrent watch "your topic" https://a.site/\n',
  );
  try {
    await work({
      ...invocation,
      data,
      configPath: undefined,
      settings: loadSettings({ ...(web.config as Config), ...DEMO_PACE }),
    });
  } finally {
    await web.close();
  }
}

/** The store remembers the demo's port and start, so that its addresses and its time line survive a restart. */
async function resumeDemoWeb(folder: string): Promise<DemoWeb> {
  const database = new Database(folder, "write");
  try {
    const meta = database.table<"demo", Pick<DemoWeb, "port" | "startedAt">>("meta");
    const earlier = meta.get("demo");
    if (!earlier && new Journal(database).head > 0) {
      throw new UsageError("not-a-demo-store", `${folder} holds real documents: give the demo a folder of its own`);
    }
    const web = await startDemoWeb(earlier).catch(() => startDemoWeb({ startedAt: earlier?.startedAt }));
    if (!earlier) database.write((tx) => meta.put(tx, "demo", { port: web.port, startedAt: web.startedAt }));
    return web;
  } finally {
    await database.close();
  }
}
