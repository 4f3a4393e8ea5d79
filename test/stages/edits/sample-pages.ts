import { framed, product } from "./support.js";

export const VESSELS = ["Dinghy", "Yacht", "Trawler", "Ferry", "Tanker", "Cruise ship"];
export const FEES = framed(
  "Harbour fees",
  `<p>These fees apply to every vessel that calls at the inner harbour, and are charged for each day or part of a day.</p>
  <table>${VESSELS.map((kind, n) => `<tr><td>${kind}</td><td>€${20 * n + 5}</td></tr>`).join("")}</table>
  <p>Electricity and fresh water are metered at the quay. Waste is taken free of charge on weekdays.</p>`,
);
export const VACANCY = framed(
  "Senior harbour pilot",
  VESSELS.map((kind) => `<p>You will guide every ${kind} through the narrows, in any weather.</p>`).join(""),
);
export const BOOT = product("<p>€120</p><p>In stock</p>");
export const notice = (title, ...lines) =>
  `<title>${title}</title><h1>${title}</h1>${lines.map((line) => `<p>${line}</p>`).join("")}`;
export const WORKS = notice("Przerwa techniczna", "Wracamy o 12:00. Przepraszamy za utrudnienia.");
export const jobs = (...titles) =>
  framed(
    "Stellenangebote",
    titles
      .map(
        (title) =>
          `<div class="job"><h2>${title}</h2><p>Vollzeit in Hamburg, unbefristet, ab sofort zu besetzen</p></div>`,
      )
      .join("") || "<p>Zurzeit keine.</p>",
  );
