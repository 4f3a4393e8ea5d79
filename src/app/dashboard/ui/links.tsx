import type { ReactNode } from "react";
import { Link } from "wouter";
import { addressOf } from "./address.js";
import { count, shortAddress } from "./format.js";
import { Badge } from "./page.js";

export function DocumentLink({ url, title }: { url: string; title: string }): ReactNode {
  return (
    <Link href={addressOf("/document", { url })} dir="auto">
      {title || shortAddress(url)}
    </Link>
  );
}

export function LabelLink({ label }: { label: string }): ReactNode {
  return (
    <Link className="chip" href={addressOf("/subjects", { label })} dir="auto">
      {label}
    </Link>
  );
}

export function SourceCount({ sources }: { sources: number }): ReactNode {
  return (
    <Badge tone={sources > 1 ? "accent" : "plain"} title="Independent sources: copies do not count">
      {count(sources, "source")}
    </Badge>
  );
}

export function AffairLink({ affair, name }: { affair: string; name: string }): ReactNode {
  return (
    <Link className="affair-link" href={`/stories/affairs/${affair}`}>
      Affair: <bdi>{name}</bdi>
    </Link>
  );
}

export function StanceBadge({ stance }: { stance: "follow" | "mute" | undefined }): ReactNode {
  return stance && (stance === "follow" ? <Badge tone="good">Followed</Badge> : <Badge>Muted</Badge>);
}
