// What is round every screen: the rail, the clock and stats, and what has gone wrong.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { gauge } from "./parts.js";
import { address } from "./session.js";
import { volumeControl } from "./sound.js";
import { number, t } from "./texts.js";

const [rail, hud, troubles] = ["rail", "hud", "troubles"].map((id) => document.getElementById(id));
let troublesShown = "";
let volume = null;

/** The title, icon and key of each of the page's own screens. */
const screens = () => ({
  story: [t("STORY"), "story", "s"],
  knowledge: [t("KNOWLEDGE"), "bookmark", "k"],
  work: [t("WORK"), "work", "w"],
  journal: [t("JOURNAL"), "journal", "j"],
  people: [t("PEOPLE"), "people", "p"],
  growth: [t("GROWTH"), "growth", "g"],
  saves: [t("SAVES"), "saves", "v"],
  settings: [t("SETTINGS"), "settings", "o"],
});

/** Where the rail leads. A panel has no icon and no key. */
export function destinations({ rail: items, asked }) {
  const own = screens();
  return [...items, { id: "saves" }, { id: "settings" }].map(({ id, name }) => {
    const [title, symbol, key] = name ? [name] : own[id];
    const isCurrent = name ? asked.screen === "panel" && asked.panel === id : asked.screen === id;
    return { href: name ? address("panel", { panel: id }) : address(id), title, symbol, key, isCurrent };
  });
}

function drawRail(view) {
  const link = ({ href, title, symbol, key, isCurrent }) =>
    h(
      "a",
      {
        href,
        "data-key": href,
        "aria-current": isCurrent && "page",
        "aria-keyshortcuts": key,
        title: key && `${title} (${key.toUpperCase()})`,
      },
      symbol
        ? icon(symbol)
        : h("i.initial", { "data-initial": title.match(/\p{L}\p{M}*/u)?.[0], "aria-hidden": "true" }),
      h("span", title),
    );
  rail.setAttribute("aria-label", t("SCREENS"));
  fill(rail, destinations(view).map(link));
}

function drawHud(view, title) {
  const stat = (each) => h("div.gauge", h("dt", each.name), h("dd", h("bdi", number(each.value)), gauge(each)));
  const undo = button(
    [icon("undo"), h("span", t("UNDO"))],
    { do: "undo" },
    { name: t("UNDO"), why: !view.canUndo && t("NOTHING_TO_UNDO") },
  );
  if (view.undoName) undo.title = t("DEED_AT", { deed: t("UNDO"), name: view.undoName });
  if (view.frame) volume = view.game.hasSound && volumeControl();
  // The volume control stays in the document, so that a view cannot interrupt a drag.
  if (view.frame) fill(hud, h("div.contents"), volume, h("div.contents"));
  fill(
    hud.firstChild,
    h("h1", title),
    h("p.clock", icon(view.hour >= 6 && view.hour < 20 ? "sun" : "moon"), view.clock),
    view.choice &&
      view.asked.screen !== "story" &&
      h("a.waiting", { href: "#story" }, t("SCENE_WAITING"), icon("arrow")),
    h("dl.gauges", view.gauges.map(stat)),
  );
  fill(hud.lastChild, undo);
}

export function drawFrame(view) {
  const { screen } = view.asked;
  const title = screen === "panel" ? view.shown.name : screens()[screen]?.[0];
  document.title = [title, view.game.title ?? "tutelage"].filter(Boolean).join(" · ");
  document.body.dataset.screen = screen;
  document.body.classList.toggle("themed", Boolean(view.game.accent));
  document.body.style.setProperty("--theme", view.game.accent);
  drawRail(view);
  drawHud(view, title);
  drawTroubles(view.troubles);
}

/** Drawn only when they change, since a screen reader reads an alert each time. */
export function drawTroubles(groups) {
  const wanted = JSON.stringify([groups, t("DISMISS")]);
  if (wanted === troublesShown) return;
  troublesShown = wanted;
  const fault = ({ place, text, file }) => h("pre", { title: file, dir: "auto" }, place, text);
  fill(
    troubles,
    groups.map(({ title, faults, mod }) =>
      h(
        "div.trouble",
        { class: faults.some(({ severity }) => severity === "error") ? "error" : "warning" },
        icon("warning"),
        h("div", title && h("strong", title), faults.map(fault)),
        mod && button(t("TURN_OFF"), { do: "mod", name: mod, on: false }),
        !title && button(t("DISMISS"), { do: "dismiss" }),
      ),
    ),
  );
}
