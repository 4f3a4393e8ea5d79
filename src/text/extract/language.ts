/** The detector reads no more than this. */
const SAMPLE_LENGTH = 400;
/** Below this many characters detection often errs, and what the document declares counts for more. */
const SHORT_TEXT = 100;
/** This many of these words confirm a declaration of English, at a small part of the detector's cost. */
const ENGLISH = { words: / (?:the|and|that|with|from|this|which|have) /g, enough: 4 };

/** ISO 639-1, or "und". A long text outweighs its declaration, which is often a template's default. */
export async function languageOf(title: string, text: string, declaredTag = ""): Promise<string> {
  const declared = /^\s*([a-z]{2})(?![a-z])/i.exec(declaredTag)?.[1]?.toLowerCase();
  const sample = sampleOf(title, text);
  if (declared && sample.length < SHORT_TEXT) return declared;
  if (declared === "en" && (sample.match(ENGLISH.words)?.length ?? 0) >= ENGLISH.enough) return declared;
  // Loaded late: its tables take 30 MB.
  const { eld } = await import("eld/extrasmall");
  if (declared && !Object.values(eld.info().Languages).includes(declared)) return declared;
  const detected = eld.detect(sample);
  if (detected.language === declared) return declared;
  return detected.isReliable() ? detected.language : (declared ?? "und");
}

/** Two places of a long text are read, so that one quotation or code listing does not decide. */
function sampleOf(title: string, text: string): string {
  if (text.length <= SAMPLE_LENGTH) return `${text} ${title}`.trim();
  const middle = Math.floor(text.length / 2);
  return `${text.slice(0, SAMPLE_LENGTH / 2)} ${text.slice(middle, middle + SAMPLE_LENGTH / 2)}`;
}
