import { expect, test } from "vitest";
import { Passage } from "../../../src/text/query/passage.js";
import { Query } from "../../../src/text/query/query.js";
import { analyseText } from "../../../src/text/terms/analyse-text.js";

function holds(query, text, { language = "en", title = "", synonyms = [], url = "https://news.example/a" } = {}) {
  const { terms } = analyseText({ title, text }, language);
  return new Passage({ url, title, text, language, terms }).satisfies(
    new Query(query, { synonyms }).conditionIn(language),
  );
}

test.each([
  ['"recall its trucks"', "They recall its truck today.", true],
  ['"recall its trucks"', "They recall trucks, and recall trucks again.", false],
  ['"bank england"', "It is the Bank of England, says the Bank of England.", false],
  ['"to be or not to be"', "He asked: to be or not to be?", true],
  ['"sodium ion"', "It uses sodium. Ion flow is slow.", false],
  ['"climate chang*"', "The climate changes fast.", true],
  ["running*", "She was running late.", true],
  ["batteri*", "Two batteries failed.", true],
  ["regulat*", "A regular bus.", false],
  ["oil NEAR/0 oil", "Only oil here.", false],
  ["ICE", "The ice melts.", false],
  ["ICE", "It is ICE's plan.", true],
  ["NGO", "Two NGOs object.", true],
  ["US", "The U.S. objects.", true],
  ["US", "They told us so.", false],
  ["ice", "Agents of ICE came.", true],
  ["Boeing", "The BOE holds its rate, as the BOE said it would.", false],
  ["Boeing", "They sued BOEING over it.", true],
  ["vaping", "Teenagers vape.", true],
  ['"Apple"', "An apple fell.", false],
  ['"Climate Change"', "They fear climate change.", true],
  ['"ICE agents"', "They sell ice agents.", false],
  ["Apple", "An apple fell.", true],
  ['"Reading"', "They went to Read Street.", false],
  ["healthcare", "Costs of health-care rise.", true],
  ["healthcare", "Poor health, care homes say.", false],
  ['"health care"', "Costs of healthcare rise.", true],
  ["health care AND costs", "Costs of healthcare rise.", true],
  ["email", "Send an email.", true],
  ["e-mail", "Send an email.", true],
  ["therapist", "They caught the rapist.", false],
  ["duel", "A dul word.", false],
])("%s in %s: %s", (query, text, expected) => {
  expect(holds(query, text)).toBe(expected);
});

test.each([
  ["zh", "蔚来", "蔚来今天发布了新车。", true],
  ["zh", "蔚来", "很多游客来蔚县参观。", false],
  ["ko", "반도체", "반도체가 부족하다.", true],
  ["ko", "삼성", "삼성에서는 발표했다.", true],
  ["ko", "국", "국가 예산.", false],
  ["ar", "نفط", "ارتفعت أسعار الغاز والنفط اليوم", true],
  ["ar", "النفط", "شركة نفط كبيرة", true],
  ["de", "Zeitung", "Das meldet eine Tageszeitung.", true],
  ["de", "Batterie", "Die Batteriefabrik schließt.", true],
  ["de", "Strasse", "Die Hauptstraße ist gesperrt.", true],
  ["de", "Reis", "Der Strompreis steigt.", false],
  ["de", "Köln", "Ein Stau in Koeln.", true],
  ["de", "Duesseldorf", "Ein Stau in Düsseldorf.", true],
  ["en", "Zuerich", "A bank in Zürich.", true],
  ["ru", '"Москва"', "Он живёт в Москве.", true],
])("in %s, %s in %s: %s", (language, query, text, expected) => {
  expect(holds(query, text, { language })).toBe(expected);
});

test("capitals say nothing in a headline that has only capitals", () => {
  expect(holds('"Apple"', "", { title: "APPLE RISES" })).toBe(true);
  expect(holds('"Apple"', "", { title: "An APPLE a day" })).toBe(false);
});

test("nothing reaches from the title into the text", () => {
  expect(holds("oil NEAR/5 spill", "Spill feared.", { title: "Tanker loses oil" })).toBe(false);
});

test("a synonym counts, also for a word in capitals", () => {
  expect(holds("EV AND sales", "Sales of electric cars rose.", { synonyms: [["EV", "electric car"]] })).toBe(true);
});

test.each([
  ["site:news.example", "https://eu.news.example/a", true],
  ["site:news.example", "https://fakenews.example/a", false],
  ["site:news.example/oil", "https://news.example/oil/1", true],
  ["site:news.example/oil", "https://news.example/oily", false],
])("%s for %s: %s", (query, url, expected) => {
  expect(holds(query, "Some text.", { url })).toBe(expected);
});
