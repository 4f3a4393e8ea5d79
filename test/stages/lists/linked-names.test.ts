import { expect, it } from "vitest";
import { link, prose } from "../../support/news.js";
import { extracted, OTHERS, SEEDS } from "./support.js";

const linked = (name) => link(`/wiki/${name}`, name);

it("takes no list from the addresses of an article's links", () => {
  const names = ["Japan", ...SEEDS, "Tobacco", "London"];
  const paragraphs = names.map((name) => `<p>${prose(name)} It went to ${linked(name)} in the end.</p>`);
  expect(extracted(paragraphs.join(""), SEEDS)).toEqual([]);
});

it("takes one from links that stand as a list", () => {
  const items = [...SEEDS, ...OTHERS].map((name) => `<li>${linked(name)}</li>`);
  expect(extracted(`<ul>${items.join("")}</ul>`, SEEDS)).toEqual([...SEEDS, ...OTHERS].sort());
});
