import type { ReactNode } from "react";
import { Link } from "wouter";
import { useCanChange } from "../api/session.js";
import { Icon } from "./icon.js";

export function AddTopicLink(): ReactNode {
  if (!useCanChange()) return null;
  return (
    <Link className="button" data-look="quiet" href="/settings?add=1">
      <Icon name="plus" />
      New topic
    </Link>
  );
}
