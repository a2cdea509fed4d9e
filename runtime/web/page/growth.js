// A person's stats, their potential and affinity, and the guilds that teach technique.

import { button, reason } from "./controls.js";
import { fill, h } from "./dom.js";
import { dotted, gauge, graded, list, meter, nodeLink, personPicker, section } from "./parts.js";
import { number, signed, t } from "./texts.js";

/** Potential and affinity, each as a number and a word, and what the affinity is made of. */
export function pace(standing) {
  const part = ({ name, points }) => [name, " ", h("span", { dir: "ltr" }, signed(points))];
  return [
    h(
      "div.entry",
      t("POTENTIAL"),
      graded(standing.potentialColour, t("PERCENT", { n: standing.potential }), standing.potentialWord),
    ),
    h("div.entry", t("AFFINITY"), graded(standing.affinityColour, number(standing.affinity), standing.affinityWord)),
    standing.parts.length > 0 && h("p", h("small", dotted(...standing.parts.map(part)))),
    standing.nutrition !== null && h("div.entry", t("NUTRITION"), h("span", number(standing.nutrition))),
  ];
}

function subject(standing) {
  return h(
    "article.card.subject",
    h(
      "div.entry",
      h("h2", standing.kind === "skill" ? nodeLink(standing.id, standing.name) : standing.name),
      standing.rusty && h("span.tag", t("RUSTY")),
      h("b", number(standing.score)),
    ),
    standing.kind === "skill" && meter(standing.score / 100),
    h("p.flavour", standing.sentence),
    h("div.part", pace(standing)),
  );
}

function guild({ id, name, tier, cannotRise, lessons }, { person, lock }) {
  const offer = (deed, command, why) =>
    h(
      "div",
      button(deed, { do: "guild", id, ...command }, { why: lock ?? why, name: t("DEED_AT", { deed, name }) }),
      reason(lock ?? why),
    );
  return h(
    "article.card",
    h("div.entry", h("h2", name), tier ? h("span.tag", tier) : h("small", t("NOT_A_MEMBER"))),
    person === "player" && [
      tier &&
        lessons.map(([skill, skillName, why]) =>
          offer(t("TAKE_LESSON", { skill: skillName }), { verb: "lesson", skill }, why),
        ),
      tier ? offer(t("ADVANCE"), { verb: "advance" }, cannotRise) : offer(t("JOIN"), { verb: "join" }, cannotRise),
    ],
  );
}

const stat = (each) => h("div", h("div.entry", h("span", each.name), h("b", number(each.value))), gauge(each));

export function growth() {
  const picker = personPicker();
  const cards = h("div.contents");

  function update(view) {
    const { stats, cravings, subjects, guilds } = view.shown;
    const group = (title, items) => items.length > 0 && [h("div.wide", section(title)), items];
    const ofKind = (kind) => subjects.filter((standing) => standing.kind === kind).map(subject);
    picker.update(view);
    fill(
      cards,
      h(
        "div.card.wide.stats",
        section(t("STATS"), h("div.columns", stats.map(stat))),
        list(t("CRAVINGS"), cravings, (food) => food),
      ),
      group(t("SKILLS"), ofKind("skill")),
      group(t("ATTRIBUTES"), ofKind("attribute")),
      group(
        t("GUILDS"),
        guilds.map((each) => guild(each, view)),
      ),
    );
  }

  picker.element.classList.add("wide");
  return { element: h("div.cards", picker.element, cards), update };
}
