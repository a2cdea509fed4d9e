// Line icons on a grid of 24.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const FIELDS = new Map(
  Object.entries({
    medicine: "M9 3.5h6V9h5.5v6H15v5.5H9V15H3.5V9H9z",
    food: "M5 3v5a3 3 0 0 0 6 0V3M8 3v18M19 21V3c-3 1.5-4.5 5.5-4.5 11H19",
    arts: `M9 17.5V6l11-2.5v12M9 10l11-2.5${ring(6.5, 17.5, 2.5)}${ring(17.5, 15.5, 2.5)}`,
    street: "M3 21V9h7v12M10 21V3h8v18M18 12h3v9M2 21h20M13 7h2M13 11h2M13 15h2M6 13h1M6 17h1",
    mind: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 21h4M12 17v-6",
    body: "M2 12h2M20 12h2M8 12h8M4 7h4v10H4zM16 7h4v10h-4z",
    craft: "M7 6h15c0 3-3 5-6 5v4l3 4H7l3-4v-4C6 11 3 10 2 7.5h5z",
    book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14C17 4 14 4.5 12 6v14",
  }),
);

const PATHS = {
  bookmark: "M6 3h12v18l-6-4.5L6 21z",
  story: "M4 4h16v12H11l-5 4v-4H4zM8 8.5h8M8 11.5h5",
  work: "M3 7h18v13H3zM9 7V4h6v3M3 13h18M12 11.5v3.5",
  journal: "M6 3h14v18H6zM4 8h4M4 12h4M4 16h4M11 8h5M11 12h5",
  growth: "M12 21v-9M12 15C7 15 4 12 4 7c5 0 8 3 8 8M12 12c0-5 3-8 8-8 0 5-3 8-8 8",
  saves: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  people: `${ring(9, 8, 3.5)}M2.5 20c0-4 3-6 6.5-6s6.5 2 6.5 6M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.5c2 .8 3.5 2.5 3.5 5.5`,
  panel: "M4 4h16v16H4zM8 9h1M12 9h4M8 15h1M12 15h4",
  settings: `M3 7h9M17 7h4M3 17h4M12 17h9${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  home: "M3 11l9-8 9 8M5.5 9v12h13V9M10 21v-6h4v6",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  loud: "M3 9h4l5-4v14l-5-4H3zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9.5l5 5M21 9.5l-5 5",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  lock: "M5.5 11h13v9.5h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11M12 15v1.5",
  tick: "M4.5 12.5l5 5 10-11",
  cross: "M6 6l12 12M18 6L6 18",
  seal: `${ring(12, 9, 6)}M8.5 14L7 21.5l5-2.5 5 2.5L15.5 14`,
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  sun: `${ring(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5`,
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  arrow: "M4 12h15M13 6l6 6-6 6",
  fading: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  warning: "M12 3l10 18H2zM12 10v5M12 17.5v.5",
  eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${ring(12, 12, 3)}`,
  question: `${ring(12, 12, 9.5)}M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17v.3`,
  star: "M12 2.5l2.5 7 7 2.5-7 2.5-2.5 7-2.5-7-7-2.5 7-2.5z",
};

const draw = (d) => svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

export function icon(name) {
  const drawn = draw(PATHS[name]);
  drawn.classList.toggle("pointing", name === "arrow" || name === "undo");
  return drawn;
}

/** A mod only names an icon. A name that is not known gets a star. */
export const fieldIcon = (name) => draw(FIELDS.get(name?.toLowerCase()) ?? PATHS.star);
