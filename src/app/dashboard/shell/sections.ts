import type { IconName } from "../ui/icon.js";

interface Section {
  name: string;
  path: string;
  icon: IconName;
  /** Pressed after `g`. */
  key: string;
}

export const SECTIONS: Section[] = [
  { name: "Inbox", path: "/", icon: "inbox", key: "i" },
  { name: "Brief", path: "/brief", icon: "brief", key: "b" },
  { name: "Stories", path: "/stories", icon: "stories", key: "t" },
  { name: "Search", path: "/search", icon: "search", key: "f" },
  { name: "Coverage", path: "/coverage", icon: "coverage", key: "o" },
  { name: "Collections", path: "/collections", icon: "collections", key: "c" },
  { name: "Subjects", path: "/subjects", icon: "subjects", key: "s" },
  { name: "Lists", path: "/lists", icon: "lists", key: "l" },
  { name: "Edits", path: "/edits", icon: "edits", key: "e" },
  { name: "Health", path: "/health", icon: "health", key: "h" },
  { name: "Settings", path: "/settings", icon: "settings", key: "," },
];
