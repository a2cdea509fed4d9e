// Pieces that several screens show.

import { duration, fill, h, number, unseen } from "./dom.js";
import { address, held, place, refresh, send } from "./game.js";
import { icon } from "./icons.js";

export const section = (title, ...parts) => h("section.part", h("h3", title), parts);
export const list = (title, items, show) => items.length > 0 && section(title, h("ul.rows", items.map((item) => h("li", show(item)))));
export const reason = (why) => why && h("p.why", icon("lock"), h("span", why));
export const meter = (share) => h("span.meter", { "--share": Math.max(0, Math.min(1, share)), "aria-hidden": "true" });
export const graded = (colour, words) => h("span.tag", { class: colour }, words);
export const nodeLink = (id, ...parts) => h("a", { href: address("knowledge", { node: id, person: place().person }) }, parts);

/** With a reason `why` it does nothing, but can still be reached, so that a screen reader gives the reason. */
export function button(label, command, { why, kind, key, name } = {}) {
  const press = (event) => {
    // The second half of a double click would land on whatever has taken the button's place.
    const isStray = event.detail > 1 && event.currentTarget.dataset.key !== lastPressed;
    if (why || isStray) return;
    lastPressed = kind === "option" ? null : event.currentTarget.dataset.key;
    send(typeof command === "function" ? command() : command);
  };
  return h("button", label, {
    type: "button",
    class: kind,
    "data-key": key ?? JSON.stringify(command),
    "aria-label": name,
    "aria-disabled": Boolean(why),
    "aria-description": why,
    onclick: press,
  });
}
let lastPressed = null;

const typed = new Map();

/** An input that keeps what was typed into it when the screen is drawn again. */
export function input(key, attributes, usual = "") {
  const oninput = (event) => typed.set(key, event.target.value);
  return h("input", attributes, { "data-key": key, value: String(typed.get(key) ?? usual), oninput });
}

export function timed(key, name, { hours, minHours, maxHours }, command, { why, kind } = {}) {
  const limits = { type: "number", min: String(minHours), max: maxHours, step: "any", "aria-label": `Hours: ${name}` };
  const picked = minHours !== maxHours && input(`hours ${key}`, limits, hours);
  const complete = () => ({ ...command, hours: picked ? Number(picked.value) : hours });
  if (picked) picked.addEventListener("keydown", (event) => event.key === "Enter" && !why && send(complete()));
  return h("div.deed", button(name, complete, { why, kind, key }), picked ? h("label.hours", picked, "h") : h("span.hours", duration(hours)));
}

export function action(info, target, kind) {
  const command = { do: "act", action: info.id, target: info.needsTarget ? target : null };
  return [timed(info.id, info.name, info, command, { why: info.why, kind }), info.text && h("p.quiet", info.text), reason(info.why)];
}

export function need({ id, text, score, met }) {
  const label = [icon(met ? "tick" : "cross"), unseen(met ? "Met: " : "Not met: "), h("span", text), !met && score > 0 && h("small", `now ${score}`)];
  return h("div.need", { class: met ? "met" : "unmet" }, id ? nodeLink(id, label) : h("span", label));
}

const folded = new Set();

/** A list that can be folded away, and stays so. */
export function folding(title, rows) {
  const ontoggle = (event) => (event.target.open ? folded.delete(title) : folded.add(title));
  return h("details", { open: !folded.has(title), ontoggle }, h("summary", { "data-key": `fold ${title}` }, h("h3", title)), h("ul.rows", rows.map((row) => h("li", row))));
}

export function career(job, isPlayer = true) {
  const title = isPlayer ? "Your job" : "Their job";
  if (!job) return section(title, h("p.quiet", "No job. ", isPlayer && h("a", { href: "#work" }, "See what is on offer")));
  const lacking = job.lacking.map((text) => h("li.need.unmet", h("span", icon("cross"), h("span", text))));
  const ready = job.nextRank && !lacking.length;
  return section(
    title,
    h("p.rank", h("strong", job.rankName), h("span.quiet", job.name !== job.rankName && ` · ${job.name}`, ` · pays ${number(job.pay)}`)),
    h("p", job.nextRank ? ["Next rank: ", h("strong", job.nextRank), ready && ". All it asks is met."] : "This is the top rank."),
    lacking.length > 0 && h("ul", { "aria-label": "Still needed" }, lacking),
    isPlayer && h("div.buttons",
      button("Work a shift", { do: "job", verb: "work" }, { why: job.cannotWork }),
      ready && button("Take the promotion", { do: "job", verb: "promote" }, { kind: "primary" }),
      !ready && reason(job.cannotWork)),
  );
}

/** Picks whose screen is shown. In a crowd, a search narrows the list. */
export function personPicker() {
  const select = h("select", { "aria-label": "Person" });
  const find = h("input", { type: "search", placeholder: "Find a person", "aria-label": "Find a person", hidden: true });
  select.addEventListener("change", () => {
    const { screen, node } = place();
    location.hash = address(screen, { node, person: select.value });
  });
  find.addEventListener("input", () => {
    held.named = find.value;
    refresh();
  });
  function update(view) {
    fill(select, view.people.map(([id, name]) => h("option", { value: id }, name)));
    select.value = view.person;
    find.hidden = !view.crowded;
  }
  return { element: h("div.picker", find, select), update };
}
