// The people whom the player knows: where they usually are, and how they feel.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { dotted, empty, face, gauge, list, personSearch, tintOf } from "./parts.js";
import { number, t, timeOfDay, weekdays } from "./texts.js";

const SYMBOLS = { home: "home", work: "work", habit: "clock" };

function haunt({ name, kind, days, from: start, to: end }) {
  const when =
    start === null
      ? t("AT_HOME")
      : dotted(weekdays(days), h("span", { dir: "ltr" }, `${timeOfDay(start)}–${timeOfDay(end)}`));
  return h("div.haunt", icon(SYMBOLS[kind]), h("div", h("p", name), h("small", when)));
}

const relation = (each) =>
  h("div", h("div.entry", h("span", each.name), h("b", { dir: "ltr" }, number(each.value))), gauge(each));

function card({ id, name, text, portrait, jobName, isHere, haunts, relations }) {
  return h(
    "article.card.acquaintance",
    tintOf(id),
    { "aria-label": name },
    h(
      "header",
      face(name, portrait),
      h("div", h("h2", name), jobName && h("p.quiet", jobName)),
      isHere && h("span.tag.green", t("HERE_NOW")),
    ),
    text && h("p.flavour", text),
    list(t("USUALLY"), haunts, haunt),
    list(t("TOWARD_YOU"), relations, relation),
  );
}

export function people() {
  const cards = h("div.contents");
  const search = h("div.wide.picker", personSearch());

  function update({ shown }) {
    search.hidden = !shown.isPartial;
    fill(
      cards,
      shown.people.map(card),
      !shown.people.length && !shown.isPartial && empty("people", h("p", t("NOBODY_YET"))),
    );
  }

  return { element: h("div.cards", search, cards), update };
}
