const TEXTS = {
  wire: [
    "A fire closed the Halvik battery plant on Monday, and 300 workers left the site unhurt.",
    "Firefighters said that the blaze began in a drying room, where Nordcell keeps lithium cells.",
    "Nordcell expects the Halvik plant to stay closed for a week.",
  ],
  post: [
    "Nordcell shut its battery plant in Halvik on Monday after fire broke out in a drying room.",
    "None of the 300 workers was hurt, according to firefighters, who fought the blaze until noon.",
    "Smoke from burning lithium cells drifted over the harbour.",
  ],
  mail: [
    "Some 300 workers fled a blaze at the Nordcell battery plant in Halvik early on Monday.",
    "Police are asking how fire could spread so fast from the drying room to a store of lithium cells.",
    "Firefighters have closed the road to the plant.",
  ],
  sun: [
    "Halvik's battery plant stands idle after Monday's fire, which sent 300 Nordcell workers home.",
    "A drying room full of lithium cells burned out before firefighters had the blaze under control.",
    "The owner could not say what the closed plant costs it each day.",
  ],
};

/** One outlet's report of a fire, in its own words, as a row to ingest. Each outlet is an hour later than the last. */
export function plantFire(outlet: keyof typeof TEXTS) {
  return {
    url: `https://${outlet}.example/report`,
    title: `Fire closes Halvik battery plant, ${outlet} hears`,
    text: TEXTS[outlet].join(" "),
    date: `2026-03-02T1${Object.keys(TEXTS).indexOf(outlet)}:00:00Z`,
  };
}
