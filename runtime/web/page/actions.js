// An action's button, with what it costs and gives; and what a step turned out to change.

import { button, input, reason } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { send } from "./session.js";
import { duration, signed, t } from "./texts.js";

const chip = (amount, ...parts) => h("li.chip", { class: amount < 0 ? "loss" : "gain" }, parts);
const figure = (text) => h("b", { dir: "ltr" }, text);

export function changes(list) {
  function change({ kind, name, amount }) {
    if (kind === "hours") return h("li.chip", icon("clock"), duration(amount));
    if (kind === "qualification") return chip(amount, icon(amount > 0 ? "seal" : "cross"), name);
    return chip(amount, kind === "knowledge" && icon("bookmark"), name, " ", figure(signed(amount)));
  }
  return h("ul.chips", { "aria-label": t("WHAT_CHANGED") }, list.map(change));
}

function term({ kind, name, amount, perHour, isCertain }, moreHours) {
  const total = amount + perHour * moreHours;
  const words =
    kind === "knowledge" ? [name && `${name} `, t("PRACTICE", { n: total })] : [name, " ", figure(signed(total))];
  return chip(total, words, !isCertain && [" ", h("small", t("PERHAPS"))]);
}

/**
 * A button beside its hours, which can be changed if there is a range.
 * @param {string} key
 * @param {string} name
 * @param {{hours: number, minHours: number, maxHours: number}} span
 * @param {object} command
 * @param {{why?: string, kind?: string, onhours?: (hours: number) => void}} options
 */
export function timed(key, name, { hours, minHours, maxHours }, command, { why, kind, onhours } = {}) {
  const limits = {
    type: "number",
    min: String(minHours),
    max: maxHours,
    step: "any",
    "aria-label": t("HOURS_OF", { name }),
  };
  const submit = () => !why && send({ ...command, hours: picked ? Number(picked.value) : hours });
  const picked = minHours !== maxHours && input(`hours ${key}`, limits, hours, submit);
  const tell = () => onhours?.(picked ? Math.min(Math.max(Number(picked.value), minHours), maxHours) : hours);
  if (picked) picked.addEventListener("input", tell);
  tell();
  const length = picked ? h("label.hours", picked, t("HOUR_UNIT")) : h("span.hours", hours > 0 && duration(hours));
  return h("div.deed", button(name, submit, { why, kind, key }), length);
}

/**
 * @param {{action: any, terms: any[]}} offered
 * @param {{target?: string, kind?: string, lock?: string}} options
 */
export function offer({ action, terms }, { target, kind, lock } = {}) {
  const why = lock ?? action.why;
  const chips = h("ul.chips.terms", { "aria-label": t("COSTS_AND_GIVES") });
  const onhours = (hours) =>
    fill(
      chips,
      terms.map((each) => term(each, hours - action.hours)),
    );
  const command = { do: "act", action: action.id, target: action.needsTarget ? target : null };
  const isAimless = action.needsTarget && !target;
  if (isAimless) onhours(action.hours);
  return [
    isAimless && !why ? aiming(action) : timed(action.id, action.name, action, command, { why, kind, onhours }),
    terms.length > 0 && chips,
    action.text && h("p.quiet", action.text),
    reason(why),
  ];
}

/** An action that needs a subject leads to the tree, at a node that offers it. */
function aiming({ id, name }) {
  const href = `#knowledge?${new URLSearchParams({ action: id })}`;
  return h("a.deed", { href }, h("span", name), h("span.hours", t("PICK_SUBJECT"), icon("arrow")));
}
