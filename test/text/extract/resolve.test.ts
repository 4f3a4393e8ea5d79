import fc from "fast-check";
import { expect, it } from "vitest";
import { webUrl } from "../../../src/core/url.js";
import { resolverAt } from "../../../src/text/extract/resolve.js";

const BASES = ["https://example.com/a/b?c", "http://user:word@example.com:8080/", "file:///pages/a.html", "none"];
const ORIGINS = [
  "",
  "",
  "/",
  "https://example.org",
  "https://example.org:443",
  "http://0x7f.1",
  "http://a.1",
  "HTTP://A",
];
const PIECES = [..."//aZ9-._~%,:;=+&@!*()?'\\ é^|", "..", "%2e", "%2E"];

it("resolves each reference as the URL standard does", () => {
  const paths = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom(...BASES), fc.constantFrom(...ORIGINS), paths, (base, origin, path) => {
      for (const reference of [origin + path, `${origin}/${path}`]) {
        expect(resolverAt(base)(reference)).toBe(webUrl(reference, base));
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
});
