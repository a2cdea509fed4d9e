// A person's stats, their potential and affinity, and the guilds that teach technique.

import { fill, h, number } from "./dom.js";
import { button, graded, list, meter, nodeLink, personPicker, reason, section } from "./parts.js";

/** Potential and affinity, each as a number and a word, and what the affinity is made of. */
export function pace(standing) {
  const signed = ({ name, points }) => `${name} ${points > 0 ? "+" : ""}${number(points)}`;
  return [
    h("div.entry", "Potential", graded(standing.potentialColour, `${number(standing.potential)}% · ${standing.potentialWord}`)),
    h("div.entry", "Affinity", graded(standing.affinityColour, `${number(standing.affinity)} · ${standing.affinityWord}`)),
    standing.parts.length > 0 && h("p", h("small", standing.parts.map(signed).join(", "))),
    standing.nutrition !== null && h("div.entry", "Nutrition", h("span", number(standing.nutrition))),
  ];
}

function subject(standing) {
  return h("article.card.subject",
    h("div.entry",
      h("h2", standing.kind === "skill" ? nodeLink(standing.id, standing.name) : standing.name),
      standing.rusty && h("span.tag", "Rusty"),
      h("b", number(standing.score))),
    standing.kind === "skill" && meter(standing.score / 100),
    h("p.flavour", standing.sentence),
    h("div.part", pace(standing)));
}

function guild({ id, name, tier, cannotRise, lessons }, isPlayer) {
  const verb = tier ? "advance" : "join";
  const offer = (label, command, why) => h("div", button(label, { do: "guild", id, ...command }, { why, name: `${label}: ${name}` }), reason(why));
  return h("article.card",
    h("div.entry", h("h2", name), tier ? h("span.tag", tier) : h("small", "Not a member")),
    isPlayer && tier && lessons.map(([skill, skillName, why]) => offer(`Take a lesson in ${skillName}`, { verb: "lesson", skill }, why)),
    isPlayer && offer(tier ? "Advance" : "Join", { verb }, cannotRise));
}

function stat({ name, value, min, max }) {
  return h("div", h("div.entry", h("span", name), h("b", number(value))), min !== null && max > min && meter((value - min) / (max - min)));
}

export function growth() {
  const picker = personPicker();
  const cards = h("div.contents");

  function update(view) {
    const group = (title, items) => items.length > 0 && [h("div.wide", section(title)), items];
    const subjects = (kind) => view.growth.filter((standing) => standing.kind === kind).map(subject);
    picker.update(view);
    fill(cards,
      h("div.card.wide.stats", section("Stats", h("div.columns", view.stats.map(stat))), list("Cravings", view.cravings, (food) => food)),
      group("Skills", subjects("skill")),
      group("Attributes", subjects("attribute")),
      group("Guilds", view.guilds.map((each) => guild(each, view.person === "player"))));
  }

  return { element: h("div.cards", h("div.wide", picker.element), cards), update };
}
