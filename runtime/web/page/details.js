// The chosen node in words: where it stands, what to do next, what it needs and what it opens.

import { count, h, number } from "./dom.js";
import { pace } from "./growth.js";
import { fieldIcon, icon } from "./icons.js";
import { action, list, meter, need, nodeLink, reason, section } from "./parts.js";

function measure(node) {
  if (node.kind === "stat") return `Follows the stat ${node.statName}.`;
  if (node.kind === "qualification") return "A qualification: 100 while it is held. It is awarded, not studied.";
  return `Learned by study and practice: ${count(node.study, "hour")} to 75, and as many again to 100.`;
}

function fading(node) {
  if (node.kind !== "study") return null;
  if (node.fadesOn !== null) return `Without practice it fades on day ${node.fadesOn}, in ${count(node.fadesOn - node.today, "day")}.`;
  if (!node.decay) return "It never fades.";
  return node.score > 0 ? "It will fade no further." : `Once learned, it fades after ${count(node.grace, "day")} without practice.`;
}

function standing(node) {
  return h("div.standing",
    h("p.score", h("b", node.score), ` / 100 · ${node.bandName}`),
    meter(node.score / 100),
    node.kind !== "qualification" && h("ol.bands", { "aria-hidden": "true" }, node.bands.map((name, index) => h("li", { class: index < node.band && "reached" }, name))),
    node.next && h("p.next", `Next: ${node.next.name} at ${node.next.at}`),
    node.lock ? reason(`Locked. ${node.lock}`) : node.kind !== "qualification" && node.toNext && h("p.quiet", node.toNext),
    fading(node) && h("p.fading", icon("fading"), h("span", fading(node))));
}

function opening([job, ranks]) {
  return h("a.opening", { href: "#work" }, icon("work"), h("span", job, h("span.quiet", ` · ${ranks.join(", ")}`)));
}

export function nodeDetailsPanel(node, panel, isPlayer) {
  const teaches = node.teaches.map(([stat, amount]) => `${stat} ${amount > 0 ? "+" : ""}${number(amount)}`).join(", ");
  const facts = [measure(node), teaches && `Each band gives ${teaches}.`, node.practisedAt.length > 0 && `Practised at work: ${node.practisedAt.join(", ")}.`];
  const first = node.actions.find((info) => !info.why);
  return h("div.tinted", { "--field": panel.colour },
    h("header",
      h("span.crest", fieldIcon(panel.field.icon)),
      h("div", h("p.kicker", `${panel.field.name} · Tier ${node.tier}`), h("h2", node.name))),
    node.text && h("p.flavour", node.text),
    standing(node),
    list("Prerequisites", node.prerequisites, need),
    isPlayer && list("Work on it", node.actions, (info) => action(info, node.id, info === first && "primary")),
    node.growth && section("Growth", h("p.flavour", node.growth.sentence), pace(node.growth)),
    list("Opens", node.opens, opening),
    section("How it is measured", h("p.quiet", facts.filter(Boolean).join(" "))),
    list("Leads to", node.leadsTo, ([id, name, score]) => h("div.need", nodeLink(id, icon("arrow"), h("span", name), h("small", `at ${score}`)))));
}
