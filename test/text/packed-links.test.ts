import { expect, test } from "vitest";
import { linkId } from "../../src/text/link-key.js";
import { packLinks, unpackLinks } from "../../src/text/packed-links.js";
import { wordKeys } from "../../src/text/terms/analyse-text.js";
import { termId } from "../../src/text/terms/term-id.js";

const termsOf = (text) => wordKeys(text, "en").map(termId);
const links = [
  {
    url: "https://a.example/sodium%20cells/price.html?utm_source=x",
    anchor: "Cheap 電池",
    context: "",
    inMainText: true,
  },
  { url: "https://b.example/", anchor: "", context: "read about salt", inMainText: false },
];

test("links come back as they were packed, with their terms", () => {
  expect(unpackLinks(structuredClone(packLinks(links, "en", true)))).toEqual([
    {
      id: linkId("https://a.example/sodium%20cells/price.html"),
      url: links[0].url,
      anchor: "Cheap 電池",
      inMainText: true,
      anchorTerms: termsOf("Cheap 電池"),
      contextTerms: [],
      urlTerms: termsOf("sodium cells price utm source x"),
    },
    {
      id: linkId(links[1].url),
      url: links[1].url,
      anchor: "",
      inMainText: false,
      anchorTerms: [],
      contextTerms: termsOf("read about salt"),
      urlTerms: [],
    },
  ]);
});
