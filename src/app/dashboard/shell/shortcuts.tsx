import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { addressOfPlace } from "../pages/inbox/place.js";
import { IconButton } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { areKeysOn, turnKeys, useKeys } from "../ui/keys.js";
import { useSignal } from "../ui/signal.js";
import { SECTIONS } from "./sections.js";

type Help = [keys: string, action: string][];

const IN_THE_INBOX: Help = [
  ["j", "Next alert"],
  ["k", "Previous alert"],
  ["o", "Open it; g i comes back"],
  ["v", "Visit the original page"],
  ["m", "Mark as read or unread"],
  ["s", "Save to a collection"],
  ["r", "Relevant"],
  ["x", "Not relevant"],
  ["A", "Mark all read"],
  ["z", "Undo “Mark all read”"],
  [".", "Show new arrivals"],
];
const ANYWHERE: Help = [
  ...SECTIONS.map(({ key, name }): Help[number] => [`g ${key}`, name]),
  ["/", "Type a search"],
  ["?", "This help"],
];

/** The keys that work on every page, and the help for all keys. */
export function Shortcuts(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isOn = useSignal(areKeysOn);
  useKeys({
    ...Object.fromEntries(SECTIONS.map(({ key, path }) => [`g ${key}`, () => navigate(path)])),
    "g i": () => navigate(location.pathname === "/" ? "/" : addressOfPlace()),
    "/": () =>
      location.pathname === "/search"
        ? document.querySelector<HTMLElement>("[type=search]")?.focus()
        : navigate("/search"),
    "?": () => setOpen(true),
  });
  return (
    <>
      <IconButton icon="keyboard" label="Keyboard shortcuts" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <div className="key-help">
            <KeyList title="In the inbox" help={IN_THE_INBOX} />
            <KeyList title="Anywhere" help={ANYWHERE} />
          </div>
          <label className="tick">
            <input type="checkbox" checked={isOn} onChange={(event) => turnKeys(event.target.checked)} />
            Use these shortcuts
          </label>
        </Dialog>
      )}
    </>
  );
}

function KeyList({ title, help }: { title: string; help: Help }): ReactNode {
  return (
    <div>
      <h3>{title}</h3>
      <dl>
        {help.map(([keys, action]) => (
          <div key={keys}>
            <dt>{action}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
