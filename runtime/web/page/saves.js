// Saved games, a new game, and the mods with their scenes.

import { fill, h } from "./dom.js";
import { send } from "./game.js";
import { button, input, list, section } from "./parts.js";

const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function keeping(view) {
  const name = input("name", { type: "text", maxlength: 50, placeholder: "Name", "aria-label": "Name of the copy" });
  const command = () => ({ do: "save", name: name.value || view.clock.replace(":", "h") });
  name.addEventListener("keydown", (event) => event.key === "Enter" && send(command()));
  return h("article.card",
    h("h2", "This game"),
    h("p.quiet", "Every step is saved to ", h("code", view.file)),
    section("Keep a copy to come back to", h("div.buttons", name, button("Save a copy", command, { kind: "primary", key: "save" }))),
    section("Start again", h("p.quiet", "This game is kept with your saved games."), h("div.buttons", button("New game", { do: "restart" }))));
}

function kept({ name, time }) {
  return h("div.entry", h("span", name, h("small", when(time))), button("Load", { do: "load", name }, { name: `Load ${name}` }));
}

export function saves() {
  const element = h("div.cards");
  const scene = h("select", { "aria-label": "Scene", "data-key": "scene" });
  const actor = h("select", { "aria-label": "The other party", "data-key": "actor" });

  function offer(select, options) {
    const before = select.value;
    fill(select, options.map(([id, name]) => h("option", name, { "data-id": id })));
    select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === before));
  }

  function update(view) {
    const picked = (select) => select.selectedOptions[0].dataset.id;
    offer(scene, view.scenes.map((id) => [id, id]));
    offer(actor, [[null, "With no one in particular"], ...view.people.slice(1)]);
    fill(element,
      keeping(view),
      h("article.card", h("h2", "Saved games"), list("Newest first", view.kept, kept) || h("p.quiet", "None yet.")),
      h("article.card",
        h("h2", "Mods"),
        h("p.quiet", "Save a mod's file and it is loaded here at once."),
        list("In load order", view.mods, ([name, version, enabled]) => h("div.entry", h("span", name), h("small", enabled ? version : "off"))),
        view.scenes.length > 0 && section("Try a scene", h("div.buttons", scene, actor, button("Play the scene", () => ({ do: "scene", id: picked(scene), actor: picked(actor) }), { key: "play" })))));
  }

  return { element, update };
}
