import { describe, expect, test } from "vitest";
import { learnWrappers } from "../../../src/stages/lists/wrappers/learn.js";
import { extracted, listHtml, OPTIONS } from "./support.js";

const CARS = ["Ford", "Kia"];
const rows = (...cells) =>
  `<table>${cells.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("\n")}</table>`;

describe("as published", () => {
  test("a maximal wrapper between the longest left and the longest right one is found", () => {
    const source = "1pqrFordu2 3pqrKiau4 5qrForduv6 7qrKiauv8 9rForduvw0 .rKiauvw, ;qrSaabuv:";
    const patterns = learnWrappers({ source }, CARS, { ...OPTIONS, paper: true }).map(({ pattern }) => pattern);
    expect(patterns.sort()).toEqual(["pqr[...]u", "qr[...]uv", "r[...]uvw"]);
  });

  test.each([
    { before: "(", after: ")", types: [1] },
    { before: "> ", after: " <", types: [1, 2] },
    { before: ">", after: "<", types: [1, 2, 3] },
    { before: "<b> ", after: " </b>", types: [1, 2, 4] },
    { before: "<b>", after: "</b>", types: [1, 2, 3, 4, 5] },
  ])("$before and $after make a wrapper of the types $types", ({ before, after, types }) => {
    const source = [...CARS, "Saab"].map((name, n) => `${n}${before}${name}${after}${n}`).join("");
    const finds = (wrapperType) => extracted(source, CARS, { paper: true, wrapperType }).includes("Saab");
    expect([1, 2, 3, 4, 5].filter(finds)).toEqual(types);
  });

  test("contexts under the minimum length make no wrapper", () => {
    const source = "1[(Ford)]2[(Kia)]3[(Saab)]4";
    expect(extracted(source, CARS, { paper: true, minContext: 2 })).toContain("Saab");
    expect(extracted(source, CARS, { paper: true, minContext: 3 })).toEqual([]);
  });
});

describe("by default", () => {
  test.each([
    ["bullets", listHtml(["Audi", "Ford", "Kia", "Opel", "Saab"])],
    ["a sentence", "Makers: Audi, Ford, Kia, Opel, Saab."],
    ["lines", "Audi\nFord\nKia\nOpel\nSaab"],
    ["lines from Windows", "Audi\r\nFord\r\nKia\r\nOpel\r\nSaab\r\n"],
    ["JSON", '["Audi","Ford","Kia","Opel","Saab"]'],
    ["attributes", ["Audi", "Ford", "Kia", "Opel", "Saab"].map((name) => `<img alt="${name}">`).join("")],
  ])("the first and last items of %s are kept", (_, source) => {
    expect(extracted(source, CARS)).toEqual(["Audi", "Ford", "Kia", "Opel", "Saab"]);
  });

  test("C++, 1984, US and Washington, D.C. are names", () => {
    const names = ["1984", "C++", "Ford", "Kia", "US", "Washington, D.C."];
    expect(extracted(listHtml(names), CARS)).toEqual(names);
  });

  test("a seed with the characters of regular expressions is plain text", () => {
    const names = ["(a|b)*", "C++", "Go", "Rust"];
    expect(extracted(listHtml(names), ["C++", "(a|b)*"])).toEqual(names);
    expect(extracted(listHtml(["CCC", "ab", "Go"]), ["C++", "(a|b)*"])).toEqual([]);
  });

  test("entities are read in seeds and in items", () => {
    const source = listHtml(["AT&amp;T", "Citro&euml;n", "&#352;koda", "Alfa&nbsp;Romeo"]);
    expect(extracted(source, ["AT&T", "Citroën"])).toEqual(["AT&T", "Alfa Romeo", "Citroën", "Škoda"]);
  });

  test("a short seed is not found inside a word", () => {
    const source = `${listHtml(["INK", "ORK", "ELK"])}${rows(["IN"], ["OR"], ["TX"])}`;
    expect(extracted(source, ["IN", "OR"])).toEqual(["IN", "OR", "TX"]);
  });

  test("a pair is joined across cells that vary, in either order", () => {
    const source = rows(["USA", "1903", "Ford"], ["Korea", "1944", "Kia"], ["Sweden", "1945", "Saab"]);
    expect(
      extracted(source, [
        ["Ford", "USA"],
        ["Kia", "Korea"],
      ]),
    ).toEqual(["Ford=USA", "Kia=Korea", "Saab=Sweden"]);
  });

  test("the columns of a CSV file stay in step, whatever its cells hold", () => {
    const source = 'make,note,land\nFord,a: b,USA\nKia,"c, d", Korea\nSaab,e; f=g,Sweden\n';
    const seeds = ["Ford=USA", "Kia=Korea"].map((seed) => seed.split("="));
    expect(extracted(source, seeds)).toContain("Saab=Sweden");
  });

  test("a script without spaces needs no word boundaries", () => {
    expect(extracted("城市：北京、上海、广州、深圳、成都。", ["上海", "广州"])).toEqual([
      "上海",
      "北京",
      "广州",
      "成都",
      "深圳",
    ]);
  });

  test("a list is still found after 100,000 repeats of a seed", () => {
    const source = `<p>${"Ford ".repeat(100_000)}</p>${listHtml([...CARS, "Saab"])}`;
    expect(extracted(source, CARS)).toEqual([...CARS, "Saab"]);
  });

  test("a mention says where it stands in the source", () => {
    const source = listHtml(["Audi", ...CARS]);
    const [{ mentions }] = learnWrappers({ source }, CARS, OPTIONS);
    expect(mentions.find(({ item }) => item === "Audi").offset).toBe(source.indexOf("Audi"));
  });
});
