import { type ReactNode, useState } from "react";
import { IconButton } from "../../ui/button.js";
import { TypedText } from "./typed-text.js";

/** A button that opens a field for the user's remark, and that field. Without `onNote`, the remark is only shown. */
export function useNote(
  about: string,
  note = "",
  onNote?: (text: string) => void,
): Record<"button" | "field", ReactNode> {
  const [asked, setAsked] = useState(0);
  if (!onNote) return { button: null, field: note && <p className="brief-note">{note}</p> };
  return {
    button: <IconButton icon="note" label="Add a note" onClick={() => setAsked(asked + 1)} />,
    field: (note || asked > 0) && (
      <TypedText
        key={asked}
        className="brief-note"
        label={`Your note on “${about}”`}
        placeholder="Why it matters to your readers"
        autoFocus={asked > 0}
        value={note}
        onDone={onNote}
      />
    ),
  };
}
