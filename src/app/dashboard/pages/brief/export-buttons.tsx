import "./brief.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import type { Brief } from "../../../../briefs/brief.js";
import { fileNameOf } from "../../../../briefs/formats/file-name.js";
import type { BriefFormat } from "../../../../briefs/formats/formats.js";
import { mainOf, STYLE } from "../../../../briefs/formats/html.js";
import { accepted, api } from "../../api/client.js";
import { Button } from "../../ui/button.js";

const FORMAT_NAMES: [BriefFormat, string][] = [
  ["docx", "Word"],
  ["html", "HTML"],
  ["md", "Markdown"],
];

export function ExportButtons({ brief }: { brief: Brief }): ReactNode {
  const saving = useMutation({ mutationFn: (format: BriefFormat) => save(brief, format) });
  usePrintedAs(brief);
  return (
    <fieldset className="actions" aria-label="Export">
      {FORMAT_NAMES.map(([format, name]) => (
        <Button
          key={format}
          icon="download"
          look={format === "docx" ? "primary" : undefined}
          isBusy={saving.isPending && saving.variables === format}
          onClick={() => saving.mutate(format)}
        >
          {name}
        </Button>
      ))}
      <Button icon="print" onClick={() => print()}>
        Print or PDF
      </Button>
    </fieldset>
  );
}

async function save(brief: Brief, format: BriefFormat): Promise<void> {
  const response = await accepted(api.brief.export.$post({ query: { format }, json: brief }));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: fileNameOf(brief, format) }).click();
  URL.revokeObjectURL(href);
}

/** However printing is started, the paper shows the HTML export in place of the dashboard. */
function usePrintedAs(brief: Brief): void {
  const fill = useEffectEvent((paper: ShadowRoot) => {
    paper.innerHTML = mainOf(brief);
  });
  useEffect(() => {
    const host = Object.assign(document.createElement("div"), { id: "brief-paper" });
    const paper = host.attachShadow({ mode: "open" });
    // The content security policy allows no style element.
    const style = new CSSStyleSheet();
    style.replaceSync(STYLE);
    paper.adoptedStyleSheets = [style];
    const show = (): void => {
      // A note that is still being typed is taken when its field is left.
      flushSync(() => document.activeElement instanceof HTMLTextAreaElement && document.activeElement.blur());
      fill(paper);
    };
    document.body.append(host);
    addEventListener("beforeprint", show);
    return () => {
      removeEventListener("beforeprint", show);
      host.remove();
    };
  }, []);
}
