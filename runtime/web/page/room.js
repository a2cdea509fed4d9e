// The room, its exits, and the things in it. A thing unfolds to show what can be tried on it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, list } from "./parts.js";

let unfolded = null;

/** What is worth offering. Whether it works is for the game to say. */
function verbsFor(thing) {
  return [
    "Examine",
    thing.kind !== "person" && "Search",
    thing.openable && (thing.open ? "Close" : "Open"),
    thing.key && !thing.open && (thing.locked ? "Unlock" : "Lock"),
    thing.in === "player" ? "Drop" : thing.portable && "Take",
  ].filter(Boolean);
}

function row(thing, things) {
  const holder = things.find((other) => other.id === (thing.partOf ?? thing.in));
  const relation = thing.partOf ? "part of" : { supporter: "on", person: "with" }[holder?.kind] ?? "in";
  const notes = [thing.locked ? "locked" : thing.openable && (thing.open ? "open" : "closed"), thing.lit && "lit", holder && `${relation} ${holder.name}`];
  const ontoggle = ({ target }) => (unfolded = target.open ? thing.id : unfolded === thing.id ? null : unfolded);
  const offer = (verb) => button(verb, { do: "use", verb: verb.toLowerCase(), thing: thing.id }, { name: `${verb} ${thing.name}` });
  return h("details.thing", { name: "thing", open: unfolded === thing.id, ontoggle },
    h("summary", { "data-key": `thing ${thing.id}` }, thing.name, " ", h("small", notes.filter(Boolean).join(", "))),
    h("div.buttons", verbsFor(thing).map(offer)));
}

export function room({ name, text, dark, exits, things }) {
  const exit = ({ way, name }) => button([icon("arrow"), h("span", name, " ", h("small", way))], { do: "go", way }, { name: `Go ${way}: ${name}` });
  const show = (thing) => row(thing, things);
  return h("section.room", { "aria-label": "The room" },
    h("div.entry", h("h2", name), dark && h("span.tag", "Dark"), button("Look", { do: "look" })),
    text && !dark && h("p.flavour", text),
    exits.length > 0 && h("div.buttons", exits.map(exit)),
    list("Here", things.filter((thing) => thing.in !== "player"), show),
    list("Carried", things.filter((thing) => thing.in === "player"), show));
}
