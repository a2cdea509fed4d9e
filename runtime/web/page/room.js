// The room: who is there, its exits, and the things in it. A thing unfolds to show what can be tried on it.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { dotted, face, list, tintOf } from "./parts.js";
import { t } from "./texts.js";

let unfolded = null;

/** What is worth offering, with its label. Whether it works is for the game to say. */
function verbsFor(thing) {
  return [
    ["examine", t("EXAMINE")],
    thing.kind !== "person" && ["search", t("SEARCH")],
    thing.openable && (thing.open ? ["close", t("CLOSE")] : ["open", t("OPEN")]),
    thing.key && !thing.open && (thing.locked ? ["unlock", t("UNLOCK")] : ["lock", t("LOCK")]),
    thing.in === "player" ? ["drop", t("DROP")] : thing.portable && ["take", t("TAKE")],
  ].filter(Boolean);
}

function whereabouts(thing, things) {
  const holder = things.find((other) => other.id === (thing.partOf ?? thing.in));
  if (!holder) return null;
  if (thing.partOf) return t("PART_OF", holder);
  return { supporter: t("ON_THING", holder), person: t("WITH_PERSON", holder) }[holder.kind] ?? t("IN_THING", holder);
}

function row(thing, things, person) {
  const lid = thing.locked ? t("IS_LOCKED") : thing.openable && (thing.open ? t("IS_OPEN") : t("IS_CLOSED"));
  function ontoggle({ target }) {
    if (target.open) unfolded = thing.id;
    else if (unfolded === thing.id) unfolded = null;
  }
  const offer = ([verb, label]) =>
    button(label, { do: "use", verb, thing: thing.id }, { name: t("VERB_ON", { verb: label, name: thing.name }) });
  return h(
    "details.thing",
    { name: "thing", open: unfolded === thing.id, ontoggle, class: person && "person" },
    h(
      "summary",
      { "data-key": `thing ${thing.id}` },
      tintOf(thing.id),
      person && face(person.name, person.portrait),
      h("bdi", thing.name),
      " ",
      h("small", dotted(lid, thing.lit && t("IS_LIT"), whereabouts(thing, things))),
    ),
    h("div.buttons", verbsFor(thing).map(offer)),
  );
}

export function room({ room: { name, text, dark, exits, things }, wayNames, present, morePresent }) {
  const exit = (each, place) =>
    button(
      [icon("arrow"), h("span", h("bdi", each.name), each.way !== each.room && [" ", h("small", wayNames[place])])],
      { do: "go", way: each.way },
      { name: t("GO_TO", each), key: `go ${each.way}` },
    );
  const show = (thing) =>
    row(
      thing,
      things,
      present.find(({ id }) => id === thing.id),
    );
  const people = things.filter((thing) => thing.kind === "person");
  const objects = things.filter((thing) => thing.kind !== "person");
  const carried = objects.filter((thing) => thing.in === "player");
  const lying = objects.filter((thing) => thing.in !== "player");
  return h(
    "section.room",
    { "aria-label": t("THE_ROOM") },
    h("div.entry", h("h2", name), dark && h("span.tag", t("DARK")), button(t("LOOK"), { do: "go" })),
    text && !dark && h("p.flavour", text),
    exits.length > 0 && h("div.buttons", exits.map(exit)),
    list(t("HERE_NOW"), people, show),
    morePresent > 0 && h("p.quiet", t("MORE_PRESENT", { n: morePresent })),
    list(t("THINGS_HERE"), lying, show),
    list(t("CARRIED"), carried, show),
  );
}
