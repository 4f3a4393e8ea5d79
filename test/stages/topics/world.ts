import { row } from "./rows.js";

const SUBJECTS = {
  flood: "river levee rain sandbag evacuation rescue boat overflow drainage mud shelter downpour embankment torrent",
  market: "share investor profit dividend broker bond trader earnings portfolio forecast lender merger equity rally",
  football: "goal striker keeper stadium league coach penalty referee transfer trophy defender season pitch supporter",
  theatre: "actor stage curtain audience director rehearsal costume script premiere critic scene ballet chorus drama",
  cellar: "basement pump plumber pipe boiler landlord tenant insurer carpet leak invoice damp valve joist",
};
const COMMON = "people town week report official morning group plan country number statement council family question";

/** Seeded articles of about 400 words, each in the words of one subject. */
export function newsroom(seed = 1) {
  let state = seed;
  let written = 0;
  const pick = (words) => {
    state = (state * 48271) % 2147483647;
    const all = words.split(" ");
    return all[state % all.length];
  };
  /** `word` stands in `times` sentences of its second half, and `title` in its headline. */
  return (subject, { word = "", times = 0, title = "" } = {}) => {
    const own = () => pick(SUBJECTS[subject]);
    const sentences = Array.from({ length: 32 }, (_, at) => {
      const last = at >= 32 - times ? word : pick(COMMON);
      return `The ${own()} of the ${pick(COMMON)} was with a ${own()} and the ${last}.`;
    });
    // Weeks apart, so that no two are one story.
    const date = new Date(Date.UTC(2000, 0, 30 * written++)).toISOString();
    return row(`${title} ${own()} and ${own()}`.trim(), sentences.join(" "), { date });
  };
}

/** Enough for a topic on "flood" to learn its vocabulary from. */
export function season(write, word = "flood") {
  return Array.from({ length: 30 }).flatMap(() => [
    write("market"),
    write("football"),
    write("theatre"),
    write("flood", { word, times: 5, title: word }),
  ]);
}
