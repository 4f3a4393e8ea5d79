const LONG_DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });

/** "2 – 8 March 2026", from days written as 2026-03-02. Spelled out, since a brief's readers may order numbers otherwise. */
export function describeDays(from: string, to: string = from): string {
  const [first, last] = [Date.parse(from), Date.parse(to)];
  return LONG_DAY.formatRange(first, last).replace(/\s*–\s*/, " – ");
}
