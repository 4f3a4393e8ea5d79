import { expect, it } from "vitest";
import { z } from "zod";
import { createProgram } from "../../../src/app/cli/program.js";
import { settingsSchema } from "../../../src/app/config/settings.js";
import { commandsPage, configurationPage } from "./pages.js";

// These files are written from the source: `npm run reference` brings them up to date.
const schema = z.toJSONSchema(settingsSchema, { io: "input", unrepresentable: "any" });

it("has the config's JSON Schema", async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../../config/crosscurrent.schema.json");
});

it("describes every key of the config", async () => {
  const page = configurationPage(schema);
  expect(page).not.toMatch(/\| +\|$/m);
  await expect(page).toMatchFileSnapshot("../../../docs/configuration.md");
});

it("describes every command and flag", async () => {
  await expect(commandsPage(await createProgram())).toMatchFileSnapshot("../../../docs/commands.md");
});
