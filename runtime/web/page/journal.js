// What a person has established, supposes and knows.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { personPicker } from "./parts.js";

const SECTIONS = [
  ["established", "Established", "seal", "Nothing is proved yet."],
  ["supposed", "Supposed", "question", "No suspicions yet."],
  ["known", "Known", "eye", "Nothing has been seen or heard of yet."],
];

/** A thing's description is for those who have examined it. */
function entry({ name, text, kind, section, examined, seen }) {
  const isIdea = section !== "known" || kind === "subject";
  const how = examined ? "examined" : seen ? "seen" : "heard of";
  return h("li", h("div.entry", h("strong", name), section === "known" && h("small", how)), (isIdea || examined) && text && h("p.flavour", text));
}

export function journal() {
  const picker = personPicker();
  const cards = h("div.contents");

  function update(view) {
    picker.update(view);
    fill(cards, SECTIONS.map(([id, title, symbol, empty]) => {
      const entries = view.journal.filter((item) => item.section === id);
      return h("section.card", { class: id, "aria-label": title },
        h("h2", icon(symbol), title),
        entries.length ? h("ul.ruled", entries.map(entry)) : h("p.quiet", empty));
    }));
  }

  return { element: h("div.cards.journal", h("div.wide", picker.element), cards), update };
}
