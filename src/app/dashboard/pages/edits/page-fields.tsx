import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "../../ui/button.js";
import { Entries } from "../../ui/entries.js";
import { Lines } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import type { PageOptions } from "../settings/page-entry.js";
import { Picker, type Rules } from "./picker/picker.js";

const EXAMPLES = ["price below 100", "changes by more than 5%", "back in stock", '"Sold out" disappears'].join("\n");

/** What of a page is watched, chosen on the page itself or written, and which of its edits are reported. */
export function PageFields({ given }: { given: PageOptions | undefined }): ReactNode {
  const [typed, setTyped] = useState(() => eachRule((name) => given?.[name]?.join("\n") ?? ""));
  const [shown, setShown] = useState<{ url: string; render: boolean }>();
  const rules: Rules = eachRule((name) => linesOf(typed[name]));
  const change = (name: keyof Rules, edit: (text: string) => string): void =>
    setTyped((earlier) => ({ ...earlier, [name]: edit(earlier[name]) }));
  const field = (name: keyof Rules): Partial<ComponentProps<typeof Lines>> => ({
    name,
    value: typed[name],
    onChange: ({ target: { value } }) => change(name, () => value),
  });
  const choose = (form: HTMLFormElement | null): void => {
    const entries = form && new Entries(form);
    if (entries?.text("url")) setShown({ url: entries.text("url"), render: entries.text("render") !== "" });
    // The form then asks for the address, as it would on saving.
    else form?.requestSubmit();
  };
  return (
    <>
      <div className="actions">
        <Button icon="fit" onClick={({ currentTarget }) => choose(currentTarget.form)}>
          Choose on the page
        </Button>
        <small className="muted" role="status">
          Watching {rules.select.length > 0 ? count(rules.select.length, "part") : "the main text"}
          {rules.exclude.length > 0 && `, ignoring ${count(rules.exclude.length, "part")}`}
        </small>
      </div>
      <Lines
        label="Tell me only when"
        hint="One condition a line; any one is enough. Left empty, every edit is reported."
        placeholder={EXAMPLES}
        rows={4}
        {...field("when")}
      />
      <label className="tick">
        <input type="checkbox" name="render" defaultChecked={given?.render} />
        Run the page’s scripts first (needs Chromium)
      </label>
      <details open={Boolean(given?.ignore?.length)}>
        <summary>Selectors and patterns</summary>
        <div className="form">
          <div className="field-pair">
            <Lines label="Only these parts" hint="CSS selectors or JSON paths, one a line." {...field("select")} />
            <Lines label="Not these parts" hint="CSS selectors or JSON paths, one a line." {...field("exclude")} />
          </div>
          <Lines label="Text to ignore" hint="Regular expressions, one a line." {...field("ignore")} />
        </div>
      </details>
      {shown && (
        <Picker
          {...shown}
          rules={rules}
          onChange={(name, edit) => change(name, (text) => edit(linesOf(text)).join("\n"))}
          onClose={() => setShown(undefined)}
        />
      )}
    </>
  );
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function eachRule<Value>(valueFor: (name: keyof Rules) => Value): Record<keyof Rules, Value> {
  return {
    select: valueFor("select"),
    exclude: valueFor("exclude"),
    ignore: valueFor("ignore"),
    when: valueFor("when"),
  };
}
