import { describe, expect, test } from "vitest";
import { RecordTable } from "../../../src/text/files/record-table.js";
import { csvLine } from "../../../src/text/files/write-csv.js";

const cell = (text) => csvLine([text]).slice(0, -2);

function linesOf(records, options) {
  const table = new RecordTable(options);
  return (records.map((record) => table.add(record)).join("") + table.end()).slice(1).split("\r\n").slice(0, -1);
}

describe("a cell", () => {
  test.each([
    ...["=1+1", " +1", "-x", "@a", "\tx", "007", "1-2", "3/4", "1E5", "1.5e-3", "123456789012", "9".repeat(50), "1,50"],
    ...["12:30", "5 PM", "50%", "$5", "(12)", "MARCH1", "Sept 11", "1 Jan 2020", "3. März", "2020-01-02", "2020年1月"],
    ...["2020-01-02T10:00:00", "１２", "TRUE", "#N/A"],
  ])("keeps %j text", (text) => {
    expect(cell(text)).toBe(`"'${text}"`);
  });

  test.each([
    "1984",
    "0",
    "Boeing 737",
    "May",
    "E5",
    "10 dead",
    "3M",
    "上海 5G",
    "a\n- b (c)",
    "https://a.example/1-2",
  ])("leaves %j as it is", (text) => expect(cell(text)).toBe(`"${text}"`));

  test("keeps line breaks and quotes, and starts no formula within", () => {
    expect(cell('a "b"\r\nc\rd\u001b')).toBe('"a ""b""\nc\nd\ufffd"');
    expect(cell("a;=SUM(1)\n=cmd|x")).toBe(`"a;'=SUM(1)\n'=cmd|x"`);
  });

  test("is cut to what a spreadsheet holds, and says so", () => {
    const written = cell("😀".repeat(20_000));
    expect(written.length).toBeLessThan(32_767);
    expect(written.isWellFormed()).toBe(true);
    expect(written).toMatch(/… \[cut from 40000 characters\]"$/);
  });
});

describe("records", () => {
  test("get a column for each field that any of them has", () => {
    const records = [
      { title: "2020-01-02", day: "2020-01-02", first: undefined, score: 0.500001, tags: ["a", "b"] },
      {
        title: "2020-01-03",
        first: { date: "2020-01-02T03:04:05.000Z" },
        copies: [{ url: "x" }, { url: "y" }],
        isRead: true,
      },
    ];
    expect(linesOf(records, { decimalComma: true })).toEqual([
      '"title";"day";"score";"tags";"first.date (UTC)";"copies.url";"isRead"',
      `"'2020-01-02";2020-01-02;0,5;"a; b";;;`,
      `"'2020-01-03";;;;2020-01-02 03:04:05;"x; y";true`,
    ]);
  });

  test("lose no field that comes after the header has gone out", () => {
    const lines = linesOf([...Array.from({ length: 1200 }, (_, id) => ({ id })), { id: 1200, late: "yes" }]);
    expect([lines.length, lines[0], lines[1], lines.at(-1)]).toEqual([
      1202,
      '"id","other fields"',
      "0,",
      '1200,"late: yes"',
    ]);
  });
});
