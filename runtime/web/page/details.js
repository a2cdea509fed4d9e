// The chosen node in words: where it stands, what to do next, what it needs and what it opens.

import { offer } from "./actions.js";
import { reason } from "./controls.js";
import { h } from "./dom.js";
import { pace } from "./growth.js";
import { fieldIcon, icon } from "./icons.js";
import { dotted, list, meter, need, nodeLink, section } from "./parts.js";
import { signed, t } from "./texts.js";

function qualification({ node, why, offers }) {
  const isHeld = node.score > 0;
  return h(
    "div.standing",
    h("p.score.held", icon(isHeld ? "seal" : "question"), h("b", isHeld ? t("HELD") : t("NOT_HELD"))),
    !isHeld && reason(why),
    !isHeld && !offers.length && h("p.quiet", t("EARNED_IN_STORY")),
  );
}

function standing({ node, why, fadingText }) {
  return h(
    "div.standing",
    h("p.score", dotted([h("b", node.score), " / 100"], node.bandName)),
    meter(node.score / 100),
    h(
      "ol.bands",
      { "aria-hidden": "true" },
      node.bands.map((name, index) => h("li", { class: index < node.band && "reached" }, name)),
    ),
    node.next && h("p.next", t("NEXT_BAND", { band: node.next.name, score: node.next.at })),
    why ? reason(why) : node.toNext && h("p.quiet", node.toNext),
    fadingText && h("p.fading", icon("fading"), h("span", fadingText)),
  );
}

function opening({ name, ranks }) {
  return h(
    "a.opening",
    { href: "#work" },
    icon("work"),
    h("span", dotted(name, h("span.quiet", ranks.map((rank) => rank.name).join(", ")))),
  );
}

function measure({ measureText, teaches, practisedAt }) {
  const gains = teaches.map(({ name, amount }) => `${name} ${signed(amount)}`).join(", ");
  const jobs = practisedAt.map(({ name }) => name).join(", ");
  return h(
    "p.quiet",
    measureText,
    gains && [" ", t("EACH_BAND_GIVES", { gains })],
    jobs && [" ", t("PRACTISED_AT", { jobs })],
  );
}

/** `wanted` is the action that the player came here for, if any. */
export function nodeDetailsPanel(chosen, panel, lock, wanted) {
  const { node, growth } = chosen;
  const isAwarded = node.kind === "qualification";
  const offers = isAwarded && node.score > 0 ? [] : chosen.offers;
  const first = offers.find(({ action }) => action.id === wanted) ?? offers.find(({ action }) => !action.why);
  const ordered = first ? [first, ...offers.filter((each) => each !== first)] : offers;
  return h(
    "div.tinted",
    { "--field": panel.colour },
    h(
      "header",
      h("span.crest", fieldIcon(panel.field.icon)),
      h("div", h("p.kicker", dotted(panel.field.name, t("TIER", { tier: node.tier }))), h("h2", node.name)),
    ),
    node.text && h("p.flavour", node.text),
    isAwarded ? qualification(chosen) : standing(chosen),
    list(t("PREREQUISITES"), chosen.prerequisites, need),
    list(isAwarded ? t("HOW_EARNED") : t("WORK_ON_IT"), ordered, (each) =>
      offer(each, { target: node.id, lock, kind: each === first ? "primary" : null }),
    ),
    growth && section(t("GROWTH"), h("p.flavour", growth.sentence), pace(growth)),
    list(t("OPENS"), chosen.opens, opening),
    section(t("HOW_MEASURED"), measure(chosen)),
    list(t("LEADS_TO"), chosen.leadsTo, ({ id, name, amount }) =>
      h(
        "div.need",
        nodeLink(id, icon("arrow"), h("span", name), !isAwarded && h("small", t("AT_SCORE", { score: amount }))),
      ),
    ),
  );
}
