import "./conditions.css";
import type { ReactNode } from "react";
import { count, sentence } from "../../ui/format.js";
import { Badge, Callout, Card, type Tone } from "../../ui/page.js";
import type { WatchedPage } from "./page-state.js";

type Standing = WatchedPage["conditions"][number];

const STATES: Record<Standing["state"], [name: string, tone: Tone]> = {
  waiting: ["Waiting", "plain"],
  holds: ["Holds now", "good"],
  unchecked: ["Cannot be checked", "warn"],
};

export function Standings({ conditions }: { conditions: Standing[] }): ReactNode {
  return (
    <ul className="standings">
      {conditions.map(({ when, state, detail }) => (
        <li key={when}>
          <b dir="auto">{when}</b> <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
          <p className="muted" dir="auto">
            {sentence(detail)}
          </p>
        </li>
      ))}
    </ul>
  );
}

/** What the user set for a page, and how that fares: the choices that match nothing, and the conditions. */
export function Conditions({ page: { conditions, unmet, unmatched } }: { page: WatchedPage }): ReactNode {
  return (
    <>
      {unmatched.length > 0 && (
        <Callout tone="warn">
          <p>
            Nothing on the page matches {unmatched.length > 1 ? "these choices" : "this choice"}. You can choose again
            under Options.
          </p>
          {unmatched.map((selector) => (
            <p key={selector}>
              <code>{selector}</code>
            </p>
          ))}
        </Callout>
      )}
      {conditions.length > 0 && (
        <Card
          title="Tell me when"
          actions={unmet > 0 && <span className="muted">{count(unmet, "edit")} held back, and kept below</span>}
        >
          <Standings conditions={conditions} />
        </Card>
      )}
    </>
  );
}

/** The same in a line each, for a list of pages. */
export function faultsOf({ conditions, unmatched }: WatchedPage): string[] {
  return [
    ...(unmatched.length > 0 ? [`${count(unmatched.length, "chosen part")} can no longer be found.`] : []),
    ...conditions.flatMap(({ when, state, detail }) =>
      state === "unchecked" ? `“${when}” cannot be checked: ${detail}.` : [],
    ),
  ];
}
