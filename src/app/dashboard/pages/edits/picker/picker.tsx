import "./picker.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { createPortal } from "react-dom";
import { type Answer, api, ask } from "../../../api/client.js";
import { Button } from "../../../ui/button.js";
import { plainWords } from "../../../ui/field-fault.js";
import { count, sentence, shortAddress } from "../../../ui/format.js";
import { Modal } from "../../../ui/modal.js";
import { Callout } from "../../../ui/page.js";
import { Loading } from "../../../ui/states.js";
import { Standings } from "../conditions.js";
import { type Choices, ChosenParts, type Kind } from "./chosen-parts.js";
import type { PageCopy } from "./page-copy.js";
import { PageView } from "./page-view.js";

/** A preview is fetched when it is asked for, and at no other time. */
const ONCE = { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 };
const MAX_SHOWN = 20_000;
const routes = api.previews[":preview"];

export type Rules = Record<Kind | "ignore" | "when", string[]>;

interface PickerProps {
  url: string;
  render: boolean;
  rules: Rules;
  /** Takes a function, since the answers to quick clicks come in any order. */
  onChange(kind: Kind, change: (selectors: string[]) => string[]): void;
  onClose(): void;
}

/** Each choice goes straight into the form below, which saves it. */
export function Picker(props: PickerProps): ReactNode {
  const { url, render, onClose } = props;
  const id = useId();
  const page = useQuery({
    queryKey: ["preview", url, render],
    queryFn: ({ signal }) => ask(api.previews.$post({ json: { url, render } }, { init: { signal } })),
    ...ONCE,
  });
  return createPortal(
    <Modal className="picker" aria-labelledby={id} onDismiss={onClose}>
      <div className="card-head">
        <h2 id={id}>Choose on {shortAddress(url.replace(/\/\/[^/]*@/, "//"))}</h2>
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
      {page.data && <Workbench {...props} {...page.data} />}
      {page.error && <Callout tone="bad">{sentence(plainWords(page.error))}</Callout>}
      {page.isPending && <Loading />}
    </Modal>,
    document.body,
  );
}

function Workbench({
  preview,
  nodes,
  render,
  rules,
  onChange,
}: PickerProps & Answer<typeof api.previews.$post>): ReactNode {
  const param = { preview };
  const [kind, setKind] = useState<Kind>("select");
  const [isPlain, setPlain] = useState(false);
  const [copy, setCopy] = useState<PageCopy>();
  const [made, setMade] = useState<Choices[]>([]);
  const styles = useQuery({
    queryKey: ["preview styles", preview],
    queryFn: ({ signal }) => ask(routes.styles.$post({ param }, { init: { signal } })),
    ...ONCE,
  });
  const reading = useQuery({
    queryKey: ["preview reading", preview, rules],
    queryFn: () => ask(routes.reading.$post({ param, json: rules })),
    placeholderData: keepPreviousData,
    ...ONCE,
  });
  const nodesOf = (selector: string): number[] | undefined =>
    reading.data?.matches.find((one) => one.selector === selector)?.nodes;

  const put = (into: Kind, selector: string | undefined, replaced?: string): void => {
    const other = into === "select" ? "exclude" : "select";
    const added = selector ? [selector] : [];
    onChange(into, (chosen) => [...new Set([...chosen.flatMap((one) => (one === replaced ? added : one)), ...added])]);
    onChange(other, (chosen) => chosen.filter((one) => one !== selector));
  };
  const choose = useMutation({
    mutationFn: ({ node }: { node: number; into: Kind; replaced?: string }) =>
      ask(routes.choices.$get({ param, query: { node } })),
    onSuccess: (choices, { into, replaced }) => {
      setMade((earlier) => [choices, ...earlier]);
      put(into, choices.one.selector, replaced);
    },
    meta: { showsError: true },
  });
  const toggle = (node: number): void => {
    const chosen = rules[kind].find((selector) => nodesOf(selector)?.join() === String(node));
    if (chosen) put(kind, undefined, chosen);
    else choose.mutate({ node, into: kind });
  };

  const error = choose.error ?? reading.error;
  const { text, problem, conditions = [] } = reading.data ?? {};
  return (
    <div className="picker-body">
      {nodes.length === 0 ? (
        <p className="muted">Only HTML and JSON have parts to choose from. This is watched as a whole.</p>
      ) : (
        <PageView
          nodes={nodes}
          sheets={isPlain ? undefined : styles.data?.sheets}
          watched={rules.select.flatMap((selector) => nodesOf(selector) ?? [])}
          ignored={rules.exclude.flatMap((selector) => nodesOf(selector) ?? [])}
          copy={copy}
          onCopy={setCopy}
          onChoose={toggle}
        />
      )}
      <div className="picker-side">
        <fieldset className="actions">
          <legend className="unseen">What a click does</legend>
          <Button data-tone="good" aria-pressed={kind === "select"} onClick={() => setKind("select")}>
            Click to watch
          </Button>
          <Button data-tone="bad" aria-pressed={kind === "exclude"} onClick={() => setKind("exclude")}>
            Click to ignore
          </Button>
        </fieldset>
        {error && <Callout tone="bad">{sentence(plainWords(error))}</Callout>}
        <ChosenParts
          rules={rules}
          made={made}
          copy={copy}
          nodesOf={nodesOf}
          onReplace={put}
          onWiden={(into, node, replaced) => choose.mutate({ node, into, replaced })}
        />
        <section aria-label="What will be watched" aria-busy={reading.isFetching || choose.isPending}>
          <h3>What will be watched</h3>
          {problem && <Callout tone="warn">{sentence(problem)}</Callout>}
          {text !== undefined && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
            <pre dir="auto" tabIndex={0}>
              {text.slice(0, MAX_SHOWN) || "There is no text in it."}
              {text.length > MAX_SHOWN && `\n… and ${count(text.length - MAX_SHOWN, "more character")}`}
            </pre>
          )}
        </section>
        {conditions.length > 0 && <Standings conditions={conditions} />}
        <label className="tick">
          <input type="checkbox" checked={isPlain} onChange={({ target }) => setPlain(target.checked)} />
          Show hidden parts too, without styles
        </label>
        <small className="muted" role="status">
          {styles.isPending && "Fetching the page’s styles… "}
          {styles.error && "The page’s styles could not be had. "}
          {styles.data?.missing ? `${count(styles.data.missing, "style sheet")} could not be had. ` : ""}
          Pictures are left out.
          {!render && " If something is missing, tick “Run the page’s scripts first” in the form."}
        </small>
      </div>
    </div>
  );
}
