import { UsageError } from "../../../core/errors.js";

const LONGEST_NOTE = 10_000;

export function checkedNote(typed = ""): string | undefined {
  const note = typed.replace(/\r\n?/g, "\n").trim();
  if (note.length > LONGEST_NOTE) throw new UsageError("long-note", `a note has at most ${LONGEST_NOTE} characters`);
  return note || undefined;
}

/** A note that is there already is the user's work too. */
export function joinedNotes(old: string | undefined, given: string | undefined): string | undefined {
  return checkedNote(given && !old?.includes(given) ? `${old ?? ""}\n${given}` : old);
}
