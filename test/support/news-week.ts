import { plantFire } from "./plant-fire.js";

export const FERRY = {
  url: "https://quay.example/ferry",
  title: "Island ferry launched",
  text: "The island of Sorn launched a new ferry on Wednesday, which carries ninety passengers across the sound.",
  date: "2026-03-04T12:00:00Z",
};

const ORCHARD = {
  url: "https://farm.example/orchard",
  title: "Frost ruins apple harvest",
  text: "A late frost has ruined the apple harvest in the orchards of the upper valley, growers say.",
  date: "2026-01-10T12:00:00Z",
};

/** Rows to ingest: old news, a fire that three outlets report and a fourth reprints, and later a ferry that one reports. */
export const NEWS_WEEK = [
  ORCHARD,
  plantFire("wire"),
  plantFire("post"),
  plantFire("mail"),
  { ...plantFire("wire"), url: "https://reprint.example/report", date: "2026-03-02T15:00:00Z" },
  FERRY,
];
