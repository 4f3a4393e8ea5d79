import "./settings.css";
import { useQuery } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { api, ask } from "../../api/client.js";
import { Input } from "../../ui/form.js";
import { count, sentence } from "../../ui/format.js";

const TYPING_PAUSE = 400;

type Match = "subject" | "mention";

export function QueryField({ match, ...rest }: ComponentProps<"input"> & { match?: Match }): ReactNode {
  const [typed, setTyped] = useState(String(rest.defaultValue ?? ""));
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <Input
        label="What it is about"
        hint='Plain words, or a query: "fixed phrase", AND, OR, NOT, NEAR/5, brackets, title:, site:, regulat*.'
        name="query"
        placeholder="solid-state battery"
        onChange={({ target }) => setTyped(target.value)}
        {...rest}
      />
      <div className="query-preview" aria-live="polite">
        {settled.trim() !== "" && <Preview q={settled} match={match} />}
      </div>
    </>
  );
}

function Preview(query: { q: string; match?: Match }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["query-preview", query],
    queryFn: ({ signal }) => ask(api["query-preview"].$get({ query }, { init: { signal } })),
  });
  if (!data) return <p>{error ? sentence(error.message) : "Trying it on the latest documents…"}</p>;
  if ("problem" in data) return <p>{sentence(data.problem)}</p>;
  const { reading, isPlain, asWritten, tried, matched, alertsPerDay, latest } = data;
  return (
    <>
      <p>
        {isPlain ? "Read as a description: " : "Read as "}
        <code>{reading}</code>
        {asWritten.length > 0 && `. Only with these capitals: ${asWritten.join(", ")}`}
      </p>
      {tried > 0 && (
        <details>
          <summary>
            Matches {matched} of the latest {count(tried, "document")}
            {rateOf(alertsPerDay)}
          </summary>
          <ul>
            {latest.map(({ url, title }) => (
              <li key={url}>{title || url}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function rateOf(alertsPerDay: number | undefined): string {
  if (!alertsPerDay) return "";
  if (alertsPerDay >= 0.75) return `: about ${count(Math.round(alertsPerDay), "alert")} a day`;
  return `: an alert about every ${Math.max(2, Math.round(1 / alertsPerDay))} days`;
}
