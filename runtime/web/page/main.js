// The frame around every screen: the rail, the clock and stats, notifications, and what went wrong.

import { fill, h, number, unseen } from "./dom.js";
import { address, changes, follow, place, refresh, send } from "./game.js";
import { growth } from "./growth.js";
import { icon } from "./icons.js";
import { journal } from "./journal.js";
import { knowledge } from "./knowledge.js";
import { button, meter } from "./parts.js";
import { saves } from "./saves.js";
import { story } from "./story.js";
import { work } from "./work.js";

const SCREENS = {
  story: { title: "Story", symbol: "story", key: "s", ...story() },
  knowledge: { title: "Knowledge", symbol: "bookmark", key: "k", ...knowledge() },
  work: { title: "Work", symbol: "work", key: "w", ...work() },
  journal: { title: "Journal", symbol: "journal", key: "j", ...journal() },
  growth: { title: "Growth", symbol: "growth", key: "g", ...growth() },
  saves: { title: "Saves", symbol: "saves", key: "v", ...saves() },
};
const MOST_GAUGES = 5;
const MOST_TOASTS = 3;
const TOAST_MS = 12000;
const { rail, hud, troubles, screen, toasts, spoken } = Object.fromEntries(
  [...document.querySelectorAll("body > [id]")].map((element) => [element.id, element]),
);
let latest = null;
let troublesShown = "";

function drawRail(view) {
  fill(rail, Object.entries(SCREENS).map(([id, { title, symbol, key }]) =>
    h("a", { href: `#${id}`, "data-key": id, "aria-current": id === view.screen && "page", title: `${title} (${key.toUpperCase()})` },
      icon(symbol), h("span", title))));
}

function drawHud(view) {
  const gauge = ({ name, value, min, max }) =>
    h("div.gauge", h("dt", name), h("dd", number(value), min !== null && max > min && meter((value - min) / (max - min))));
  fill(hud,
    h("h1", SCREENS[view.screen].title),
    h("p.clock", icon(view.hour >= 6 && view.hour < 20 ? "sun" : "moon"), view.clock),
    view.choice && view.screen !== "story" && h("a.waiting", { href: "#story" }, "A scene is waiting", icon("arrow")),
    h("dl.gauges", view.gauges.slice(0, MOST_GAUGES).map(gauge)),
    button([icon("undo"), h("span", "Undo")], { do: "undo" }, { name: "Undo", why: !view.canUndo && "Nothing to undo" }));
}

/** Drawn only when they change, since a screen reader reads an alert each time. */
function drawTroubles(groups) {
  if (troublesShown === (troublesShown = JSON.stringify(groups))) return;
  fill(troubles, groups.map(({ title, problems }) =>
    h("div.trouble", { class: problems.some((problem) => problem.severity === "error") ? "error" : "warning" },
      icon("warning"),
      h("div", title && h("strong", title), problems.map(({ severity, text, file }) => h("pre", { title: file }, `${severity}: ${text}`))),
      !title && button("Dismiss", { do: "dismiss" }))));
}

function toast(...parts) {
  const close = h("button.plain", { type: "button", "aria-label": "Close", onclick: () => element.remove() }, icon("cross"));
  const element = h("div.toast", parts, close);
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, TOAST_MS) : element.remove());
  element.querySelector("a")?.addEventListener("click", () => element.remove());
  toasts.append(element);
  while (toasts.children.length > MOST_TOASTS) toasts.firstChild.remove();
  setTimeout(expire, TOAST_MS);
}

function speak(lines) {
  fill(spoken, lines.map((line) => h("p", line)));
}

function refuse(why) {
  toast({ class: "refusal" }, h("p", icon("lock"), h("span", why)));
  speak([why]);
}

/** The story shows its own news. Elsewhere a scene brings the player back to it, and the rest are toasts. */
function announce(view) {
  toasts.querySelectorAll(".refusal").forEach((element) => element.remove());
  speak(view.news.slice(-50).map((line) => [line.who, line.title, line.text].filter(Boolean).join(": ")));
  if (view.screen === "story") return;
  if (view.why === null && view.news.some((line) => ["say", "narrate", "print"].includes(line.type) || (line.type === "deed" && view.choice))) {
    location.hash = "#story";
    return;
  }
  for (const { type, title, text, targetKind, target } of view.news.slice(-MOST_TOASTS)) {
    const words = h("span", title && [h("strong", title), unseen(": ")], text);
    if (targetKind === "knowledge") toast(h("a", { href: address("knowledge", { node: target }) }, icon("bookmark"), words));
    else if (type === "notify" || type === "note") toast(h("p", icon("star"), words));
  }
}

changes.addEventListener("view", ({ detail: view }) => {
  const shown = SCREENS[view.screen];
  view.isOpening = screen.firstChild !== shown.element;
  latest = view;
  drawRail(view);
  drawHud(view);
  drawTroubles(view.troubles);
  if (view.isOpening) {
    screen.replaceChildren(shown.element);
    document.title = `${shown.title} · tutelage`;
    document.body.dataset.screen = view.screen;
    if (view.screen === "story") toasts.replaceChildren();
  }
  shown.update(view);
  if (view.isNew) announce(view);
  if (view.why) refuse(view.why);
});

changes.addEventListener("refusal", ({ detail }) => refuse(detail));

changes.addEventListener("connection", ({ detail: lost }) => {
  const title = "The game's server has stopped. Run tutelage play again to go on from your last step.";
  drawTroubles(lost ? [{ title, problems: [] }] : latest?.troubles ?? []);
});

addEventListener("hashchange", refresh);

addEventListener("keydown", (event) => {
  if (event.repeat && event.target.matches("button, input") && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, select")) return;
  const key = event.key.toLowerCase();
  const wanted = Object.keys(SCREENS).find((id) => SCREENS[id].key === key);
  if (wanted && wanted !== place().screen) location.hash = `#${wanted}`;
  else if (key === "u") send({ do: "undo" });
  else SCREENS[place().screen].press?.(event);
});

await refresh();
follow();
