// A screen that a mod has added: rows of text, each with perhaps a value and an action.

import { offer } from "./actions.js";
import { fill, h } from "./dom.js";
import { empty } from "./parts.js";
import { number, t } from "./texts.js";

function row({ title, text, value, valueText, offer: offered }, lock) {
  return h(
    "li.panel-row",
    h("div", title && h("strong", title), text && h("p.flavour", text)),
    h("b", h("bdi", value === null ? valueText : number(value))),
    offered && h("div.panel-action", offer(offered, { lock })),
  );
}

export function panel() {
  const element = h("div.cards.single");
  function update({ shown: { rows }, lock }) {
    fill(
      element,
      rows.length
        ? h(
            "ul.card.ruled",
            rows.map((each) => row(each, lock)),
          )
        : empty("panel", h("p", t("EMPTY_PANEL"))),
    );
  }
  return { element, update };
}
