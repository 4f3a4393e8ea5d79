import { describe, expect, test } from "vitest";
import { compareReports } from "../../../src/stages/stories/compare/compare.js";
import { testMonitor } from "../../support/monitor.js";
import { at, quake } from "./reports.js";

const reportOf = (text, index, more = {}) => ({
  ...{
    url: `https://s${index}.example/`,
    source: `s${index}.example`,
    title: "",
    text,
    language: "en",
    time: Date.parse(at(0)),
  },
  ...more,
});
const compared = (...texts) => compareReports(texts.map((text, index) => reportOf(text, index)));
const fire = (toll) => `A fire at the Kestrel textile mill in Dunmore ${toll}, officials said.`;

describe("figures", () => {
  test.each([
    [fire("killed 12 people"), fire("left fifteen dead"), "dead", ["12", "fifteen"]],
    [fire("injured at least 40"), fire("injured 55 people"), "injured", ["40", "55"]],
    [fire("caused damage of $4 million"), fire("caused damage of $7 million"), "amount", ["$4 million", "$7 million"]],
    [fire("drove 300 night workers outside"), fire("drove 450 night workers outside"), "night workers", ["300", "450"]],
  ])("differ between %j and %j", (one, other, label, written) => {
    const { figures, agreed } = compared(one, other);
    expect(figures).toMatchObject([{ label, kind: "differs" }]);
    expect(figures[0].sentences.map(({ text, start, end }) => text.slice(start, end))).toEqual(written);
    expect(agreed).toEqual([]);
  });

  test.each([
    ["the same number in words", fire("killed 12 people"), fire("left twelve dead")],
    ["the dead and the injured", fire("killed 12 people"), fire("injured 15 people")],
    ["a rounded figure", fire("killed nearly 100 people"), fire("killed 97 people")],
    ["a part and the whole", fire("killed 12 people"), fire("killed 3 firefighters")],
    ["an earlier event", fire("killed 12 people"), fire("killed 15 people in 1998")],
    ["a report that has both", fire("killed 12 people"), `${fire("killed 15 people")} At first 12 were reported dead.`],
    ["the attacker counted or not", fire("killed three people"), fire("killed four people, including the suspect")],
    [
      "two readings of an index",
      "The Dunmore share index lost 120 points.",
      "The Dunmore share index lost 160 points.",
    ],
    [
      "two occasions",
      "The quake struck at 7:48, 75 miles from Dunmore.",
      "The quake struck at 4:43, 135 miles from Dunmore.",
    ],
    ["ages", "The mill's owner, 61 years old, was questioned.", "The mill's owner, 63 years old, was questioned."],
  ])("do not differ for %s", (_, one, other) => {
    expect(compared(one, other).figures).toEqual([]);
  });

  test("a toll that is higher in each later report has risen", () => {
    const reports = [
      reportOf(fire("killed 12 people"), 0),
      reportOf(fire("killed 15 people"), 1, { time: Date.parse(at(5)) }),
    ];
    expect(compareReports(reports).figures).toMatchObject([{ kind: "rose" }]);
  });

  test("one source that corrects itself is no dispute", () => {
    const reports = [
      reportOf(fire("killed 12 people"), 0),
      reportOf(fire("killed 15 people"), 0),
      reportOf(fire("is out"), 1),
    ];
    expect(compareReports(reports).figures).toEqual([]);
  });
});

describe("wording", () => {
  const BLAZE = "Fire destroyed the Kestrel textile mill in Dunmore overnight.";
  const RETOLD = "The Kestrel textile mill was destroyed by a fire that lit up Dunmore.";
  const OWN = "Inspector Halloran had fined the Kestrel mill for blocked exits and faulty sprinklers.";

  test("gives what is shared and what is one source's own, with the addresses", () => {
    expect(compared(BLAZE, `${RETOLD} ${OWN}`)).toMatchObject({
      agreed: [{ sentences: [{ text: BLAZE, url: "https://s0.example/" }, { text: RETOLD }] }],
      alone: [{ text: OWN, url: "https://s1.example/" }],
    });
  });

  test("a denial is no agreement", () => {
    expect(compared(BLAZE, RETOLD.replace("was", "was not")).agreed).toEqual([]);
  });

  test("a sentence that two took from a wire is no agreement", () => {
    expect(compared(OWN, OWN).agreed).toEqual([]);
  });
});

test("copies of one report are one source, whatever figure they were edited to", async () => {
  const monitor = await testMonitor();
  const wire = quake(0, "wire");
  const edited = quake(0, "mirror", { text: wire.text.replace("23", "31"), date: at(1) });
  await monitor.ingestRows([wire, edited]);
  expect(await monitor.stories.compare(wire.url)).toEqual({
    sources: 1,
    reports: 1,
    agreed: [],
    alone: [],
    figures: [],
  });
});

test("the main fact is agreed though each lead has details of its own, or only a headline has it", () => {
  const texts = [
    "Police and dockers clashed at the Tarnholm container terminal after talks on pensions broke down overnight.",
    "Dockers throwing bottles clashed with riot police outside Tarnholm's container terminal, witnesses told local radio.",
    "Nothing moved on the quays all day.",
    "Nothing is certain, the mayor said.",
  ];
  const titles = ["", "", "Police clash with dockers at Tarnholm terminal", "Did police clash with Tarnholm dockers?"];
  const { agreed } = compareReports(texts.map((text, at) => reportOf(text, at, { title: titles[at] })));
  expect(agreed.map(({ sentences }) => sentences.map(({ text }) => text))).toEqual([[texts[0], texts[1], titles[2]]]);
});
