import type { ReactNode } from "react";
import type { Answer, api } from "../../api/client.js";
import { sentence } from "../../ui/format.js";
import { Callout } from "../../ui/page.js";

type QueryReading = NonNullable<Answer<typeof api.search.$get>["reading"]>;

const OPENINGS: Record<QueryReading["kind"], string> = {
  description: "Read as a description, of which one word is enough: ",
  query: "Read as ",
  address: "Read as the address ",
};

export function Reading({ kind, text, asWritten }: QueryReading): ReactNode {
  const isOneWord = kind === "description" && !text.includes(" ");
  return (
    <p className="reading muted">
      {OPENINGS[isOneWord ? "query" : kind]}
      <code dir="auto">{text}</code>
      {asWritten.length > 0 && `. Only with these capitals: ${asWritten.join(", ")}`}
    </p>
  );
}

/** Why a search was refused. If the message names a place in the query, that is marked. */
export function Refusal({ words, message }: { words: string; message: string }): ReactNode {
  const query = words.trim();
  const place = Number(/^the query cannot be read at character (\d+)/.exec(message)?.[1]) - 1;
  const [fault] = /^(?:[("“]|[^\s()]+|.)/su.exec(place >= 0 ? query.slice(place) : "") ?? [];
  return (
    <Callout tone="bad">
      <p>{sentence(message)}</p>
      {fault && (
        <code className="reading" dir="auto">
          {query.slice(0, place)}
          <mark>{fault}</mark>
          {query.slice(place + fault.length)}
        </code>
      )}
    </Callout>
  );
}
