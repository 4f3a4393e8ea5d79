import { expect, it } from "vitest";
import { createProgram } from "../../../src/app/cli/program.js";

const commandsFor = async (...args) => (await createProgram(args)).commands.map((command) => command.name());

it("loads each command by its name, and few others with it", async () => {
  const all = await commandsFor();
  for (const name of all) {
    const loaded = await commandsFor(name);
    expect(loaded).toContain(name);
    expect(loaded.length, name).toBeLessThan(all.length / 2);
  }
});

it("takes no option's value for the command", async () => {
  expect(await commandsFor("--data", "status", "--json", "search", "watch")).toEqual(["search"]);
});

it.for([["--help", "search"], ["help", "search"], ["serach"]])("loads them all for %s", async (args) => {
  expect(await commandsFor(...args)).toEqual(await commandsFor());
});
