import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { Database, FORMAT_VERSION } from "../../src/store/database.js";
import { scratchDatabase, scratchFolder } from "../support/scratch.js";

const BUILT = new URL("../../dist/src/store/database.js", import.meta.url);

describe("the database", () => {
  test("a write that throws leaves nothing behind and calls nobody back", () => {
    const database = scratchDatabase();
    const table = database.table("things");
    let called = false;
    const write = () =>
      database.write((tx) => {
        table.put(tx, "a", 1);
        tx.afterCommit(() => {
          called = true;
        });
        throw new Error("halfway");
      });
    expect(write).toThrow("halfway");
    expect([table.size, called]).toEqual([0, false]);
  });

  test("rows under rising numbers fill their pages, and a number below the last is stored all the same", () => {
    const folder = scratchFolder();
    const database = scratchDatabase(folder);
    const table = database.table("things");
    database.write((tx) => {
      for (let key = 2; key <= 2000; key += 2) table.put(tx, key, "x".repeat(1200));
    });
    expect(table.bytes).toBeLessThan(1.2 * 1000 * 1200);

    const later = scratchDatabase(folder);
    const rows = [1, 2, 1999, 2000, 2001].map((key) => [key, `new ${key}`]);
    later.write((tx) => rows.map(([key, value]) => later.table("things").put(tx, key, value)));
    expect(rows.map(([key]) => [key, later.table("things").get(key)])).toEqual(rows);
  });

  test("a transaction that has ended, or is another store's, cannot write", () => {
    const database = scratchDatabase();
    const table = database.table("things");
    const ended = database.write((tx) => tx);
    expect(() => table.put(ended, "a", 1)).toThrow("has ended");
    expect(() => ended.afterCommit(() => {})).toThrow("has ended");
    expect(() => database.write(() => table.remove(ended, "a"))).toThrow("has ended");
    expect(() => scratchDatabase().write((tx) => table.put(tx, "a", 1))).toThrow("not this store's");
    expect(table.size).toBe(0);
  });

  test("transactions do not nest", () => {
    const database = scratchDatabase();
    expect(() => database.write(() => database.write(() => {}))).toThrow("open already");
  });

  test("typed arrays, maps and sets come back as they went in", () => {
    const database = scratchDatabase();
    const table = database.table("things");
    const value = { weights: new Float32Array([0.5, 2]), names: new Map([["a", 1]]), seen: new Set([3]) };
    database.write((tx) => {
      table.put(tx, "a", value);
      table.put(tx, "b", { weights: new Float32Array([9, 9]) });
    });
    const stored = table.get("a");
    table.get("b");
    expect(stored).toEqual(value);
  });

  test("a prefix selects whole key parts, in either direction", () => {
    const database = scratchDatabase();
    const table = database.table("things");
    const keys = [
      ["a", -1],
      ["a", 2],
      ["a", "é"],
      ["ab", 1],
    ];
    database.write((tx) => {
      for (const key of keys) table.put(tx, key, true);
    });
    expect([...table.keys({ prefix: ["a"] })]).toEqual(keys.slice(0, 3));
    expect([...table.keys({ prefix: ["a"], reverse: true })]).toEqual(keys.slice(0, 3).reverse());
    expect(Array.from(table.scan(3), ({ key }) => key)).toEqual(keys);
  });

  test("an empty folder reads as an empty store and stays empty", () => {
    const folder = scratchFolder();
    const table = new Database(folder, "read").table("things");
    expect([table.get("a"), table.values(), readdirSync(folder)]).toEqual([undefined, [], []]);
  });

  test("a reader sees one moment, though it opens a table while another process commits", async () => {
    const folder = scratchFolder();
    const script = `const database = new (await import("${BUILT}")).Database(process.argv[1], "write");
      const tables = ["a", "b"].map((name) => database.table(name));
      database.write((tx) => tables.forEach((table) => table.put(tx, "count", (table.get("count") ?? 0) + 1)));`;
    const countElsewhere = () => execFileSync(process.execPath, ["--input-type=module", "-e", script, folder]);
    countElsewhere();
    const reader = new Database(folder, "read");
    const [a, b] = reader.atOneMoment(() => {
      const first = reader.table("a").get("count");
      countElsewhere();
      reader.table("missing").get("count");
      return [first, reader.table("b").get("count")];
    });
    await reader.close();
    expect([a, b]).toEqual([2, 2]);
  });

  // lmdb loses a commit that falls into another process's opening of the file.
  test("another process opens the store only once the write under way is committed", async () => {
    const folder = scratchFolder();
    const database = scratchDatabase(folder);
    const table = database.table("things");
    const sign = join(folder, "about-to-open");
    const script = `const { Database } = await import("${BUILT}");
      (await import("node:fs")).writeFileSync(process.argv[2], "");
      console.log(new Database(process.argv[1], "read").table("things").get("state"));`;
    const pause = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    const { reader } = database.write((tx) => {
      const reader = spawn(process.execPath, ["--input-type=module", "-e", script, folder, sign]);
      for (let waited = 0; !existsSync(sign) && waited < 20_000; waited += 10) pause(10);
      pause(300);
      table.put(tx, "state", "committed");
      return { reader };
    });
    expect(await text(reader.stdout)).toBe("committed\n");
  });

  test.each(["read", "write"])("a store of a newer format is refused for %s access", async (access) => {
    const folder = scratchFolder();
    const database = new Database(folder, "write");
    database.write((tx) => database.table("meta").put(tx, "format", FORMAT_VERSION + 1));
    await database.close();
    expect(() => new Database(folder, access)).toThrow(/has format \d+.*upgrade Crosscurrent/);
  });
});
