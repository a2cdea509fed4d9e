// Buttons, fields and dialogs.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { send } from "./session.js";
import { t } from "./texts.js";

/** The second half of a double click. It would act again, or land on whatever has taken the button's place. */
const isEcho = (event) => event.detail > 1;

export const reason = (why) => why && h("p.why", icon("lock"), h("span", why));

/**
 * With a reason `why` it does nothing, but can still be reached, so that a screen reader gives the reason.
 * @param {any} label
 * @param {object | (() => any)} command what to send, or a function to call
 * @param {{why?: string, kind?: string, key?: string, name?: string, warning?: string}} options
 * `warning` must be agreed to first. `name` is for a screen reader, and `key` keeps the focus when it is drawn again.
 */
export function button(label, command, { why, kind, key, name, warning } = {}) {
  async function press(event) {
    if (why || isEcho(event)) return;
    if (warning && !(await agrees(name ?? label, warning))) return;
    if (typeof command === "function") command();
    else send(command);
  }
  return h("button", label, {
    type: "button",
    class: kind,
    title: why,
    "data-key": key ?? name ?? JSON.stringify(command) ?? label,
    "aria-label": name,
    "aria-disabled": Boolean(why),
    "aria-description": why,
    onclick: press,
  });
}

function agrees(deed, warning) {
  const answer = (value) => () => dialog.close(value);
  const dialog = h(
    "dialog",
    { role: "alertdialog", "aria-label": deed },
    h("h2", deed),
    h("p", warning),
    h("div.buttons", button(t("CANCEL"), answer("")), button(t("GO_AHEAD"), answer("yes"), { kind: "primary" })),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

const typed = new Map();

/** An input that keeps what was typed into it when the screen is drawn again. Enter calls `submit`. */
export function input(key, attributes, usual, submit) {
  return h("input", attributes, {
    "data-key": key,
    value: String(typed.get(key) ?? usual),
    oninput: (event) => typed.set(key, event.target.value),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && submit(),
  });
}

export const forgetTyped = (key) => typed.delete(key);

/** `options` are pairs of a value and its label. */
export function select(name, options, value, onchange) {
  const element = h(
    "select",
    { "aria-label": name, "data-key": name },
    options.map(([, label]) => h("option", label)),
  );
  element.selectedIndex = Math.max(
    0,
    options.findIndex(([each]) => each === value),
  );
  element.addEventListener("change", () => onchange(options[element.selectedIndex][0]));
  return element;
}

export function toggle(name, isOn, command) {
  const onclick = (event) => {
    event.preventDefault(); // it moves when the game has answered
    if (!isEcho(event)) send(command(!isOn));
  };
  return h("input.switch", {
    type: "checkbox",
    role: "switch",
    checked: isOn,
    "aria-label": name,
    "data-key": name,
    onclick,
  });
}
