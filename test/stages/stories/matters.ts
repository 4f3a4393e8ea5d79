import { inboxPage } from "../../../src/app/queries/inbox.js";
import { at, quake } from "./reports.js";

const row = (site, name, day, title, text) => ({
  url: `https://${site}.example/${name}`,
  title,
  text,
  date: at(24 * day),
});

/** One dispute over five weeks: four events, of which no two are one story. */
export const DISPUTE = [
  row(
    "a",
    "walkout",
    0,
    "Dockers begin strike at Tarnholm",
    `Dockers at Tarnholm began a strike on Monday over pensions. The union Havnforbund said that the strike would shut
    the container terminal until the pensions of the dockers are safe. Cranes stood idle, and pickets lit braziers.`,
  ),
  row(
    "b",
    "mediator",
    12,
    "Mediator named in Tarnholm dockers strike",
    `A retired judge will mediate in the strike of the Tarnholm dockers. The union Havnforbund welcomed the mediator,
    but the container terminal stays shut while dockers and employers argue about pensions in a hotel.`,
  ),
  row(
    "c",
    "shortage",
    24,
    "Tarnholm dockers strike empties shelves",
    `Grocers are short of fruit as the strike of the dockers at Tarnholm drags on. Bananas rot in the container terminal,
    and the union Havnforbund says that the dockers will hold out for their pensions.`,
  ),
  row(
    "d",
    "ballot",
    36,
    "Tarnholm dockers end strike after ballot",
    `The dockers of Tarnholm ended their strike in a ballot. Members of the union Havnforbund accepted an offer on
    pensions, and the container terminal reopens at dawn, when dockers return to work.`,
  ),
];

/** The same minister in every headline, and nothing else in common. */
export const MINISTER = [
  ["opens a bridge", "cut the ribbon of a suspension bridge across the gorge, whose cables took welders a decade"],
  ["visits a school", "read fairy tales to pupils, and promised teachers smaller classes and a new library"],
  ["praises beekeepers", "tasted honey at the fair, where beekeepers showed hives that survive frost and mites"],
  ["buys submarines", "ordered submarines for the navy, with torpedoes and sonar from a foreign shipyard"],
].map(([deed, detail], day) =>
  row(
    "gazette",
    `minister-${day}`,
    9 * day,
    `Orla Brandvik ${deed}`,
    `Orla Brandvik ${detail}. Brandvik spoke briefly.`,
  ),
);

export const storyOf = async (monitor, { url }) => (await monitor.stories.get(url)).story;

/** As the dashboard lists it. */
export const inboxOf = (monitor, filter = {}) => inboxPage(monitor.views, { limit: 100, ...filter }).entries;

export const alertsOf = (monitor) =>
  monitor.logged().flatMap(({ type, subject }) => (/^(topic|story|affair)\./.test(type) ? `${type} ${subject}` : []));

/** A development of the earthquake's story. */
export const RESIGNATION = quake(2, "c", {
  title: "Valdera mayor resigns after earthquake",
  text: `Mayor Ines Carvalho resigned on Wednesday over the slow rescue. ${quake(2, "c").text}`,
  date: at(24),
});
