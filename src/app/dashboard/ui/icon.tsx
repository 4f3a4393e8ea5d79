import type { ReactNode } from "react";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Strokes on a grid of 24. */
const PATHS = {
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  brief: "M6 3h12v18H6zM9 7h6M9 11h6M9 14h6M9 17h3",
  stories: "M4 5h16v14H4zM8 9h8M8 12.5h8M8 16h4",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  coverage: "M4 20h16M7 17v-5M12 17V5M17 17V9",
  collections: "M6 3.5h12v17l-6-4.5l-6 4.5z",
  subjects: "M9 3.5h6v5H9zM3 15.5h6v5H3zM15 15.5h6v5h-6zM12 8.5V12M6 15.5V12h12v3.5",
  lists: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  edits: "M6 3h8l5 5v13H6zM12.5 8v5M10 10.5h5M10 17h5",
  health: "M3 12h4l3-7l4 14l3-7h4",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  back: "M14.5 6l-6 6l6 6",
  forward: "M9.5 6l6 6l-6 6",
  up: "M12 19V5M6 11l6-6l6 6",
  down: "M12 5v14M6 13l6 6l6-6",
  grip: "M9 6h.2M15 6h.2M9 12h.2M15 12h.2M9 18h.2M15 18h.2",
  note: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  print: "M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z",
  external: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  download: "M12 4v11M7 10.5l5 5l5-5M5 20h14",
  upload: "M12 16V5M7 9.5l5-5l5 5M5 20h14",
  relevant: "M3.5 11h4v9h-4zM7.5 11l4-7.5c2.5 0 2.5 2.5 1.5 6h7.5L18.5 20h-11",
  irrelevant: "M20.5 13h-4V4h4zM16.5 13l-4 7.5c-2.5 0-2.5-2.5-1.5-6H3.5L5.5 4h11",
  unread: "M3 6h18v13H3zM3 7l9 6.5L21 7",
  pin: "M8 4h8M9.5 4v6L6.5 15h11l-3-5V4M12 15v6",
  block: `${RING}M5.7 5.7l12.6 12.6`,
  leave: "M10 4H4v16h6M9.5 12H20M16 8l4 4l-4 4",
  merge: "M6 4c0 7 6 5 6 11v5M18 4c0 7-6 5-6 11M8.5 17l3.5 3.5l3.5-3.5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  alert: `${RING}M12 7.5v5.5M12 16.3v.2`,
  keyboard: "M2.5 6h19v12h-19zM6.5 10h.2M10.2 10h.2M13.8 10h.2M17.5 10h.2M8 14.5h8",
  system: `${RING}M12 3v18M12 8l6-2.5M12 13l8.5-3.5M12 18l9-4`,
  light:
    "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5",
  dark: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
