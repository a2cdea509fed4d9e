// What a person has established, supposes and knows.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { personPicker } from "./parts.js";
import { t } from "./texts.js";

/** A thing's description is for those who have examined it. */
function entry({ name, text, kind, section, examined, seen, sourceName: teller }) {
  const isIdea = section !== "known" || kind === "subject";
  const how = examined ? t("IS_EXAMINED") : seen ? t("IS_SEEN") : t("IS_HEARD_OF");
  return h(
    "li",
    h("div.entry", h("strong", name), section === "known" && h("small", how)),
    (isIdea || examined) && text && h("p.flavour", text),
    teller && h("p.why", icon("story"), h("span", t("TOLD_BY", { name: teller }))),
  );
}

export function journal() {
  const picker = personPicker();
  const cards = h("div.contents");
  const sections = [
    ["established", t("ESTABLISHED"), "seal", t("NOTHING_ESTABLISHED")],
    ["supposed", t("SUPPOSED"), "question", t("NOTHING_SUPPOSED")],
    ["known", t("KNOWN"), "eye", t("NOTHING_KNOWN")],
  ];

  function update(view) {
    picker.update(view);
    fill(
      cards,
      sections.map(([id, title, symbol, none]) => {
        const entries = view.shown.entries.filter((item) => item.section === id);
        return h(
          "section.card",
          { class: id, "aria-label": title },
          h("h2", icon(symbol), title),
          entries.length ? h("ul.ruled", entries.map(entry)) : h("p.quiet", none),
        );
      }),
    );
  }

  picker.element.classList.add("wide");
  return { element: h("div.cards.journal", picker.element, cards), update };
}
