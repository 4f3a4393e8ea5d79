import type { ReactNode } from "react";
import { Icon } from "./icon.js";

/** A spreadsheet reads numbers as the browser beside it writes them. */
const DECIMAL = (0.5).toLocaleString(navigator.language).includes(",") ? "comma" : "point";

interface CsvLinkProps {
  /** What the table asks the API, filters included. */
  url: URL;
  /** Which of the answer's lists, if it has several. */
  table?: string;
  /** On a card, it is short, and named after the card. */
  of?: string;
  children?: string;
}

/** Downloads all rows of a table, and not only those on show. */
export function CsvLink({ url, table, of, children = of ? "CSV" : "Export CSV" }: CsvLinkProps): ReactNode {
  const address = new URL(url);
  if (!address.pathname.endsWith("/csv")) address.searchParams.set("format", "csv");
  if (table) address.searchParams.set("table", table);
  address.searchParams.set("decimal", DECIMAL);
  return (
    <a className="button" data-look={of && "quiet"} aria-label={of && `CSV of ${of}`} href={address.href} download>
      <Icon name="download" />
      {children}
    </a>
  );
}
