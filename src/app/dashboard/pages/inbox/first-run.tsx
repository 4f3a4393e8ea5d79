import type { ReactNode } from "react";
import { useConfig, useConfigEdit, writeTopic } from "../../api/config.js";
import { type Entries, Form, FormFoot } from "../../ui/form.js";
import { notify } from "../../ui/notices.js";
import { Page } from "../../ui/page.js";
import { QueryField } from "../settings/query-field.js";
import { SourcesField } from "../settings/topic-fields.js";

const NAME_LENGTH = 40;

export function FirstRun(): ReactNode {
  const config = useConfig().data;
  const edit = useConfigEdit(() => notify("Saved. The first results are on their way."));
  const start = (entries: Entries): void => {
    const query = entries.text("query");
    edit.mutate(() => writeTopic(nameFor(query), { query, sources: entries.list("sources") }, config?.version));
  };
  return (
    <div className="first-run">
      <Page
        title="What do you want to watch?"
        summary="Name a topic and a place to start. Crosscurrent finds more sources by itself."
      >
        <div className="card">
          <Form onSubmit={start}>
            <QueryField required autoFocus />
            <SourcesField required />
            <FormFoot request={edit}>Start watching</FormFoot>
          </Form>
        </div>
      </Page>
    </div>
  );
}

function nameFor(query: string): string {
  const [first = ""] = query.split(/,|\s-/);
  return [...first.replaceAll('"', "").trim()].slice(0, NAME_LENGTH).join("").trim() || "topic";
}
