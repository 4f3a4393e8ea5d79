import "./search.css";
import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { useStatus } from "../../api/status.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Form } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { Page } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { useFilters } from "./filters.js";
import { Results } from "./results.js";

export function SearchPage(): ReactNode {
  const view = useView();
  const { q, sort } = view.parameters;
  const isAsked = Object.values(useFilters()).some(Boolean) || sort === "newest";
  const documents = useStatus().data?.documents ?? 0;
  const words = useRef<HTMLInputElement>(null);
  // The field follows the address without being made anew, which would cost it the focus.
  useEffect(() => {
    if (words.current) words.current.value = q ?? "";
    if (!isAsked) words.current?.focus();
  }, [q, isAsked]);
  return (
    <Page title="Search" summary={count(documents, "stored document")}>
      <div className="stack">
        <Form
          className="ask"
          role="search"
          onSubmit={(entries) => view.change({ q: entries.text("q"), page: undefined })}
        >
          <input
            ref={words}
            type="search"
            name="q"
            aria-label="Words, or a query with AND, OR, NOT, NEAR/5"
            placeholder="Words, a query or an address"
          />
          <Button type="submit" look="primary">
            Search
          </Button>
        </Form>
        {isAsked ? (
          <Results />
        ) : (
          <Empty icon="search" title="Search everything that was read">
            <p>Quote a "fixed phrase". Put commas between alternatives, and - before a word to avoid.</p>
            <p>
              <Link href="/search?sort=newest">Browse all documents</Link>
            </p>
          </Empty>
        )}
      </div>
    </Page>
  );
}
